"""``cobblekey balance``."""

import json
from pathlib import Path
from typing import Annotated

import typer

from cobblekey.cli import lab
from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.core.messages import DEFAULT_LANGUAGE, languages, say
from cobblekey.lab.balance.json_types import BalanceJson
from cobblekey.lab.extras import require
from cobblekey.lab.job import DEFAULT_TIMEOUT, plan


def balance(
    game: lab.Game,
    output: Annotated[Path, typer.Option("--output", "-o", help=say("cli.balance.output"))] = Path(
        "balance.html"
    ),
    bot: Annotated[str, typer.Option(help=say("cli.balance.bot"))] = "medium",
    games: lab.Games = 400,
    seed: lab.Seed = 0,
    players: lab.Players = None,
    deck: lab.Deck = None,
    option: lab.Options = None,
    against: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help=say("cli.balance.against"))
    ] = None,
    against_deck: Annotated[Path | None, typer.Option(help=say("cli.balance.against_deck"))] = None,
    effort: lab.Effort = None,
    seconds: lab.Seconds = None,
    timeout: lab.Timeout = DEFAULT_TIMEOUT,
    workers: lab.Workers = None,
    cluster: lab.Cluster = None,
    language: Annotated[str, typer.Option(help=say("cli.balance.language"))] = DEFAULT_LANGUAGE,
    as_json: lab.AsJson = False,
) -> None:
    require("matplotlib", "plots")
    from cobblekey.lab.balance.measures import differences, measure
    from cobblekey.lab.balance.report import Report

    language = validate.choice(language.lower(), "language", languages())
    _check_output(output)
    options = {"A": lab.read_options(game, option, deck)}
    settings = {"A": _setting_names(deck, option)}
    if against or against_deck:
        options["B"] = options["A"] | lab.read_options(game, against, against_deck)
        changes = _setting_names(against_deck, against)
        settings["B"] = [say("balance.changed", {"changes": changes}, language)]
    jobs = {
        letter: plan(
            game,
            [bot],
            players=players,
            options=given,
            seed=seed,
            seconds=seconds,
            effort=effort,
            timeout=timeout,
        )
        for letter, given in options.items()
    }
    with lab.progress(games * len(jobs)) as advance:
        found = {
            letter: measure(job, games, workers, cluster, advance) for letter, job in jobs.items()
        }
    figures: BalanceJson = {
        "game": game,
        "players": jobs["A"].players,
        "sides": [list(side) for side in jobs["A"].sides],
        "bot": bot,
        "seed": seed,
        "setups": {
            letter: {"settings": settings[letter], **measures.summary(language)}
            for letter, measures in found.items()
        },
        "differences": differences(found["A"], found["B"]) if "B" in found else None,
    }
    name = excerpt(str(output), 200)
    try:
        output.write_text(Report(figures, language).html(), encoding="utf-8", errors="replace")
    except OSError as error:
        raise BadSetup("lab_unwritable", file=name, reason=error.strerror) from None
    print(json.dumps(figures) if as_json else say("cli.balance.written", {"file": name}))


def _setting_names(deck: Path | None, options: list[str] | None) -> list[str]:
    names = [deck.name] if deck else []
    return names + (options or [])


def _check_output(output: Path) -> None:
    """Fail before the games, which may take hours. Requiring .html also protects deck files."""
    name = excerpt(str(output), 200)
    if output.suffix.lower() not in (".html", ".htm"):
        raise BadSetup("lab_not_html", file=name)
    try:
        new = not output.exists()
        output.open("ab").close()
        if new:
            output.unlink()
    except OSError as error:
        raise BadSetup("lab_unwritable", file=name, reason=error.strerror) from None
