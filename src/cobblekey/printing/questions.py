"""Turns a puzzle's ``WorksheetQuestion`` into the data that ``templates/worksheets.typ`` sets."""

from collections.abc import Mapping
from typing import assert_never
from urllib.parse import urlencode

from typing_extensions import TypedDict

from cobblekey.art import Drawing, scenes
from cobblekey.art.drawing import INK
from cobblekey.learning.puzzles import Puzzle
from cobblekey.learning.puzzles.worksheet import (
    ActionDefinition,
    CardGrid,
    CardRow,
    Figure,
    KeyCard,
    Picture,
    SpiritCard,
    TileBoard,
    TileFaces,
)
from cobblekey.printing import pieces
from cobblekey.printing.listing import Listing, whole
from cobblekey.printing.style import Style

_CODE_SIZE = 8.5
_OUTLINE = (
    f'<rect x="-5" y="-5" width="110" height="116" rx="19" fill="none" stroke="{INK}" '
    'stroke-width="6" stroke-dasharray="13 8"/>'
)

Actions = Mapping[str, ActionDefinition]


class PrintedCode(TypedDict):
    name: str
    listing: Listing


class PrintedFigure(TypedDict):
    drawing: Drawing
    width: float
    label: str
    tick: bool


# The functional form, because the template's key ``answer-figures`` is no Python name.
PrintedQuestion = TypedDict(
    "PrintedQuestion",
    {
        "question": str,
        "level": str,
        "how": str,
        "code": list[PrintedCode],
        "figures": list[PrintedFigure],
        "beside": bool,
        "ticks": list[str],
        "blanks": list[str],
        "answer": list[str],
        "answer-figures": list[PrintedFigure],
        "address": str,
    },
)


def printed_question(puzzle: Puzzle, style: Style) -> PrintedQuestion:
    """Cards' titles and faces are left off, so that the pupil has to read the code."""
    sheet = puzzle.definition.worksheet(puzzle, style.language)
    return {
        "question": puzzle.question(style.language),
        "level": style.say("puzzle.level", level=puzzle.level),
        "how": sheet.instructions,
        "code": [
            {
                "name": style.say("sheet.work.card", id=name, count=action["points"]),
                "listing": whole(action["code"], _CODE_SIZE),
            }
            for name, action in sheet.actions.items()
        ],
        "figures": [_figure(figure, sheet.actions, style) for figure in sheet.figures],
        "beside": sheet.figures_beside_code,
        "ticks": list(sheet.tick_boxes),
        "blanks": list(sheet.blanks),
        "answer": list(sheet.answer),
        "answer-figures": [_figure(each, sheet.actions, style) for each in sheet.answer_figures],
        "address": _address(puzzle),
    }


def _address(puzzle: Puzzle) -> str:
    """The puzzle's page, from the root of the app. Paper does not know where that is served."""
    query = {"level": str(puzzle.level)}
    if puzzle.topic:
        query["topic"] = puzzle.topic
    return f"/puzzles/{puzzle.kind}/{puzzle.seed}?{urlencode(query)}"


def _figure(figure: Figure, actions: Actions, style: Style) -> PrintedFigure:
    drawing = _draw(figure.picture, actions, style.low_ink)
    return {
        "drawing": drawing,
        "width": drawing.width * figure.cell_mm / pieces.PITCH,
        "label": figure.label,
        "tick": figure.tick_box,
    }


def _draw(picture: Picture, actions: Actions, low_ink: bool) -> Drawing:
    match picture:
        case CardRow(cards):
            return scenes.row([_card(card, actions, low_ink) for card in cards])
        case CardGrid():
            return _grid(picture, actions, low_ink)
        case TileBoard(rows):
            return pieces.board(rows, low_ink)
        case TileFaces(element):
            return scenes.row([pieces.tile(element, face, low_ink) for face in ("gold", "stone")])
        case KeyCard(key):
            return pieces.key(key, low_ink)
        case SpiritCard(trap):
            return pieces.trap(trap, low_ink)
        case _:
            assert_never(picture)


def _card(card: str, actions: Actions, low_ink: bool) -> Drawing:
    if card in actions:
        return pieces.action(card, actions[card]["kind"], actions[card]["points"], low_ink)
    return pieces.number(card, low_ink)


def _grid(grid: CardGrid, actions: Actions, low_ink: bool) -> Drawing:
    drawn = {cell: _card(card, actions, low_ink) for cell, card in grid.cards.items()}
    for cell in grid.outlined:
        drawn[cell] = Drawing(100, 106, drawn[cell].body + _OUTLINE)
    table = scenes.grid(drawn, [cell for cell, card in grid.cards.items() if card in actions])
    if not grid.margin:
        return table
    ground = _empty_cells(grid)
    inset = grid.margin * pieces.PITCH
    return Drawing(ground.width, ground.height, ground.body + table.at(inset, inset))


def _empty_cells(grid: CardGrid) -> Drawing:
    """Empty cells under the whole of a grid and its margin."""
    xs = [x for x, _ in grid.cards]
    ys = [y for _, y in grid.cards]
    empty = Drawing(100, 106, pieces.frame(106, "#CFC8D3", "none", 2))
    cells = {
        (x, y): empty
        for x in range(min(xs) - grid.margin, max(xs) + grid.margin + 1)
        for y in range(min(ys) - grid.margin, max(ys) + grid.margin + 1)
    }
    return scenes.grid(cells)
