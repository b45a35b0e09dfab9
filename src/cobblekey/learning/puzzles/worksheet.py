"""A puzzle on paper, described as data. ``printing/questions.py`` draws and typesets it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from typing_extensions import TypedDict

from cobblekey.core.messages import say

MAX_ANSWERS_SHOWN = 6

Cell = tuple[int, int]


class ActionDefinition(TypedDict):
    """An Action Card as a written position defines it."""

    kind: str
    points: int
    title: str
    face: list[str]
    concept: str
    level: int
    code: str


class CardRow(NamedTuple):
    cards: Sequence[str]


class CardGrid(NamedTuple):
    """Cards on a Cobble table. Those in ``outlined`` get a dashed rim."""

    cards: Mapping[Cell, str]
    outlined: Sequence[Cell] = ()
    margin: int = 0
    """How many empty cells to draw on every side, for the pupil to write in."""


class TileBoard(NamedTuple):
    rows: Sequence[str]


class TileFaces(NamedTuple):
    """The gold and the stone face of an element's tile."""

    element: str


class KeyCard(NamedTuple):
    key: str


class SpiritCard(NamedTuple):
    trap: Sequence[str]


Picture = CardRow | CardGrid | TileBoard | TileFaces | KeyCard | SpiritCard


class Figure(NamedTuple):
    picture: Picture
    cell_mm: float
    """The printed width of one card or tile."""
    label: str = ""
    tick_box: bool = False


@dataclass(frozen=True)
class WorksheetQuestion:
    """Every text is in the reader's language already."""

    instructions: str
    answer: Sequence[str]
    """The lines of the answer key."""
    actions: Mapping[str, ActionDefinition] = field(default_factory=dict)
    """The Action Cards whose code is listed, and which the figures may show."""
    figures: Sequence[Figure] = ()
    figures_beside_code: bool = False
    tick_boxes: Sequence[str] = ()
    blanks: Sequence[str] = ()
    """The labels of lines to write on."""
    answer_figures: Sequence[Figure] = ()


def answer_count_line(count: int, language: str) -> str:
    """Says how many right answers there are, and how many of them the key shows."""
    if count > MAX_ANSWERS_SHOWN:
        return say("sheet.work.some_ways", {"count": count, "shown": MAX_ANSWERS_SHOWN}, language)
    return say("sheet.work.ways", {"count": count}, language)
