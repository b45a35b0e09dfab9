"""``cobblekey deck check`` and ``cobblekey deck convert``."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.core.messages import DEFAULT_LANGUAGE, say

if TYPE_CHECKING:
    from cobblekey.decks.reading import Reading

deck = typer.Typer(no_args_is_help=True, help=say("cli.deck.help"))

File = Annotated[Path, typer.Argument(help=say("cli.deck.file"))]


@deck.command(help=say("cli.deck.check"))
def check(
    file: File,
    as_json: Annotated[bool, typer.Option("--json", help=say("cli.deck.json"))] = False,
    odds: Annotated[bool, typer.Option("--odds", help=say("cli.deck.odds"))] = False,
) -> None:
    from cobblekey.decks import checking
    from cobblekey.decks.reading import read_file

    reading = checking.check(read_file(file))
    _tell(reading)
    material = {} if reading.faults else reading.sound()
    if odds and "actions" in material:
        material["actions"] = [
            card | checking.measure(card, material["numbers"]) for card in material["actions"]
        ]
    if as_json:
        findings = {
            name: [finding.to_json(DEFAULT_LANGUAGE) for finding in found]
            for name, found in (("faults", reading.faults), ("warnings", reading.warnings))
        }
        print(json.dumps(material | findings))
    elif material:
        print(_summary(material))
        if odds and "actions" in material:
            print(*map(_odds_line, material["actions"]), sep="\n")
    if reading.faults:
        raise typer.Exit(1)


@deck.command(help=say("cli.deck.convert"))
def convert(
    file: File,
    output: Annotated[Path, typer.Argument(help=say("cli.deck.output"))],
    force: Annotated[bool, typer.Option("--force", help=say("cli.deck.force"))] = False,
) -> None:
    from cobblekey.decks.reading import read_file
    from cobblekey.decks.writing import FORMATS, write

    form, name = output.suffix.lower().removeprefix("."), excerpt(str(output), 200)
    if form not in FORMATS:
        raise BadSetup("deck_output_format", file=name)
    reading = read_file(file)
    _tell(reading)
    if reading.faults:
        raise typer.Exit(1)
    content = write(reading.sound(), form)
    try:
        with output.open("wb" if force else "xb") as written:
            written.write(content)
    except FileExistsError:
        raise BadSetup("deck_output_exists", file=name) from None
    except OSError as error:
        raise BadSetup("deck_output_failed", file=name, reason=error.strerror) from None


def _tell(reading: "Reading") -> None:
    for fault in reading.faults:
        print(say("cli.deck.fault", {"message": fault.error()}), file=sys.stderr)
    for warning in reading.warnings:
        print(say("cli.deck.warning", {"message": warning.error()}), file=sys.stderr)


def _summary(material: dict[str, Any]) -> str:
    from cobblekey.decks.cards import pile_sizes

    if "actions" not in material:
        keys = sum(map(len, material["keys"].values()))
        return say("cli.deck.sound_codinca", {"keys": keys, "traps": len(material["traps"])})
    numbers, actions = pile_sizes(material)
    return say("cli.deck.sound", {"numbers": numbers, "actions": actions})


def _odds_line(card: dict[str, Any]) -> str:
    if card["chance"] is None:
        return say("cli.deck.unmeasured", card)
    if card["exact"]:
        return say("cli.deck.exact", card | {"chance": f"{card['chance']:.1%}"})
    return say("cli.deck.sampled", card | {"chance": f"{card['chance']:.0%}"})
