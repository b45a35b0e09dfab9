"""``cobblekey deck check`` and ``cobblekey deck convert``."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.core.messages import DEFAULT_LANGUAGE, say

if TYPE_CHECKING:
    from cobblekey.cards.deck import ActionCardJson
    from cobblekey.decks.checker import CardOdds
    from cobblekey.decks.drafts import ValidMaterial
    from cobblekey.decks.reader import ParsedDeck

deck = typer.Typer(no_args_is_help=True, help=say("cli.deck.help"))

File = Annotated[Path, typer.Argument(help=say("cli.deck.file"))]


@deck.command(help=say("cli.deck.check"))
def check(
    file: File,
    as_json: Annotated[bool, typer.Option("--json", help=say("cli.deck.json"))] = False,
    odds: Annotated[bool, typer.Option("--odds", help=say("cli.deck.odds"))] = False,
) -> None:
    from cobblekey.decks import checker
    from cobblekey.decks.reader import read_file

    parsed = checker.check(read_file(file))
    _print_diagnostics(parsed)
    material = None if parsed.faults else parsed.valid_material()
    measured = _measure_cards(material) if material and odds else []
    if as_json:
        report: dict[str, object] = dict(material or {})
        if measured:
            report["actions"] = [{**card, **card_odds} for card, card_odds in measured]
        report["faults"] = [fault.to_json(DEFAULT_LANGUAGE) for fault in parsed.faults]
        report["warnings"] = [warning.to_json(DEFAULT_LANGUAGE) for warning in parsed.warnings]
        print(json.dumps(report))
    elif material:
        print(_summary(material))
        for card, card_odds in measured:
            print(_odds_line(card, card_odds))
    if parsed.faults:
        raise typer.Exit(1)


@deck.command(help=say("cli.deck.convert"))
def convert(
    file: File,
    output: Annotated[Path, typer.Argument(help=say("cli.deck.output"))],
    force: Annotated[bool, typer.Option("--force", help=say("cli.deck.force"))] = False,
) -> None:
    from cobblekey.decks.reader import read_file
    from cobblekey.decks.writer import FORMATS, write

    file_format = output.suffix.lower().removeprefix(".")
    name = excerpt(str(output), 200)
    if file_format not in FORMATS:
        raise BadSetup("deck_output_format", file=name)
    parsed = read_file(file)
    _print_diagnostics(parsed)
    if parsed.faults:
        raise typer.Exit(1)
    content = write(parsed.valid_material(), file_format)
    try:
        with output.open("wb" if force else "xb") as written:
            written.write(content)
    except FileExistsError:
        raise BadSetup("deck_output_exists", file=name) from None
    except OSError as error:
        raise BadSetup("deck_output_failed", file=name, reason=error.strerror) from None


def _print_diagnostics(parsed: "ParsedDeck") -> None:
    for fault in parsed.faults:
        print(say("cli.deck.fault", {"message": fault.error()}), file=sys.stderr)
    for warning in parsed.warnings:
        print(say("cli.deck.warning", {"message": warning.error()}), file=sys.stderr)


def _measure_cards(material: "ValidMaterial") -> list[tuple["ActionCardJson", "CardOdds"]]:
    from cobblekey.decks.checker import measure
    from cobblekey.decks.drafts import is_codinca

    if is_codinca(material):
        return []
    return [(card, measure(card, material["numbers"])) for card in material["actions"]]


def _summary(material: "ValidMaterial") -> str:
    from cobblekey.decks.cards import pile_sizes
    from cobblekey.decks.drafts import is_codinca

    if is_codinca(material):
        keys = sum(map(len, material["keys"].values()))
        return say("cli.deck.valid_codinca", {"keys": keys, "traps": len(material["traps"])})
    numbers, actions = pile_sizes(material)
    return say("cli.deck.valid", {"numbers": numbers, "actions": actions})


def _odds_line(card: "ActionCardJson", card_odds: "CardOdds") -> str:
    facts = {**card, **card_odds}
    chance = card_odds["chance"]
    if chance is None:
        return say("cli.deck.unmeasured", facts)
    if card_odds["exact"]:
        return say("cli.deck.exact", facts | {"chance": f"{chance:.1%}"})
    return say("cli.deck.sampled", facts | {"chance": f"{chance:.0%}"})
