"""``cobblekey print``."""

import sys
import warnings
from pathlib import Path
from typing import Annotated

import typer

from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.core.messages import DEFAULT_LANGUAGE, say


def print_game(
    output: Annotated[Path, typer.Option("--output", "-o", help=say("cli.print.output"))],
    game: Annotated[str | None, typer.Argument(help=say("cli.print.game"))] = None,
    paper: Annotated[str, typer.Option(help=say("cli.print.paper"))] = "a4",
    low_ink: Annotated[bool, typer.Option("--low-ink", help=say("cli.print.low_ink"))] = False,
    code_only: Annotated[
        bool, typer.Option("--code-only", help=say("cli.print.code_only"))
    ] = False,
    backs: Annotated[bool, typer.Option(help=say("cli.print.backs"))] = True,
    deck: Annotated[
        Path | None, typer.Option("--deck", "--data", help=say("cli.print.deck"))
    ] = None,
    language: Annotated[str, typer.Option(help=say("cli.print.language"))] = DEFAULT_LANGUAGE,
    worksheets: Annotated[
        bool, typer.Option("--worksheets", help=say("cli.print.worksheets"))
    ] = False,
    puzzles: Annotated[int | None, typer.Option(help=say("cli.print.puzzles"))] = None,
    seed: Annotated[int | None, typer.Option(help=say("cli.print.seed"))] = None,
    level: Annotated[int | None, typer.Option(help=say("cli.print.level"))] = None,
    topic: Annotated[str | None, typer.Option(help=say("cli.puzzle.topic"))] = None,
    writing: Annotated[
        str | None, typer.Option(metavar="UNIT", help=say("cli.print.writing"))
    ] = None,
) -> None:
    from cobblekey import printing

    style = printing.Style(paper.lower(), low_ink, language.lower(), code_only)
    if writing is not None:
        if worksheets or (game, deck, level, topic) != (None, None, None, None):
            raise BadSetup("print_writing_alone")
        count = printing.EXERCISES if puzzles is None else puzzles
        pdf = printing.WritingSheets(writing.lower(), count, seed).pdf(style)
    elif game is None:
        raise BadSetup("print_needs_game", games=printing.printable_games())
    elif worksheets:
        if deck is not None:
            raise BadSetup("print_own_deck")
        count = printing.PUZZLES if puzzles is None else puzzles
        pdf = printing.Worksheets(game, count, seed, level, topic).pdf(style)
    elif (puzzles, seed, level, topic) != (None, None, None, None):
        raise BadSetup("print_needs_worksheets")
    else:
        pdf = printing.game_pdf(game, style, _read_material(game, deck), backs=backs)
    _write(pdf, output, deck)


def _read_material(game: str, deck: Path | None) -> object:
    if deck is None:
        return None
    from cobblekey.decks.loader import material_in

    with warnings.catch_warnings(record=True, action="always") as caught:
        material = material_in(deck, game)
    for warning in caught:
        print(say("cli.deck.warning", {"message": warning.message}), file=sys.stderr)
    return material


def _write(pdf: bytes, output: Path, deck: Path | None) -> None:
    name = excerpt(str(output), 200)
    try:
        if deck is not None and output.exists() and output.samefile(deck):
            raise BadSetup("print_over_deck", file=name)
        output.write_bytes(pdf)
    except OSError as error:
        raise BadSetup("print_unwritable", file=name, reason=error.strerror) from None
    print(say("cli.print.written", {"file": name}))
