"""The parts of a card puzzle, as text for the command line and as figures for a worksheet."""

from collections.abc import Iterator
from textwrap import indent

from cobblekey.core.messages import say
from cobblekey.learning.puzzles.card_kind import CardPuzzle
from cobblekey.learning.puzzles.worksheet import CardGrid, Cell, Figure

_CELL_WIDTH = 4


def code_text(puzzle: CardPuzzle) -> Iterator[str]:
    for card, action in puzzle.position["actions"].items():
        heading = say("cli.puzzle.action", {"id": card, "count": action["points"]})
        yield f"{heading}\n{indent(action['code'], '    ')}"


def runs_text(puzzle: CardPuzzle) -> Iterator[str]:
    for run in puzzle.runs:
        yield say("cli.puzzle.run", {"id": run["action"], "cards": " ".join(run["cards"])})


def table_and_hand_text(puzzle: CardPuzzle) -> Iterator[str]:
    """The table has x along the top, y down the side, and a free cell all round."""
    table = table_cards(puzzle)
    if not table:
        return
    xs = range(min(x for x, _ in table) - 1, max(x for x, _ in table) + 2)
    ys = range(min(y for _, y in table) - 1, max(y for _, y in table) + 2)
    rows = [["", *map(str, xs)]]
    rows += [[str(y), *(table.get((x, y), ".") for x in xs)] for y in ys]
    yield "\n".join("".join(cell.rjust(_CELL_WIDTH) for cell in row) for row in rows)
    yield say("cli.puzzle.hand", {"cards": " ".join(puzzle.position["hands"][0])})


def choices_text(puzzle: CardPuzzle, separator: str = " ") -> str:
    return separator.join([say("cli.puzzle.choices"), *puzzle.choices])


def run_figures(puzzle: CardPuzzle) -> list[Figure]:
    figures = []
    for run in puzzle.runs:
        line = {(x, 0): card for x, card in enumerate((run["action"], *run["cards"]))}
        figures.append(Figure(CardGrid(line), 13))
    return figures


def table_after(puzzle: CardPuzzle, play: str) -> CardGrid:
    """The table with a play made on it, and that play's cards outlined."""
    laid = laid_cards(play)
    return CardGrid(table_cards(puzzle) | laid, outlined=list(laid))


def table_cards(puzzle: CardPuzzle) -> dict[Cell, str]:
    return {_cell(name): card for name, card in puzzle.position["table"].items()}


def laid_cards(play: str) -> dict[Cell, str]:
    """The cards of a play such as ``lay 0,1=C1 1,1=b3``."""
    placements = (part.split("=") for part in play.split()[1:])
    return {_cell(name): card for name, card in placements}


def _cell(name: str) -> Cell:
    x, y = name.split(",")
    return int(x), int(y)
