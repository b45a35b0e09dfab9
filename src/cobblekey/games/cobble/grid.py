"""The table: cells, and the runs that cards in them make."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from cobblekey.cards.hands import Cards
from cobblekey.cards.numbers import NUMBER_PILE_CARDS
from cobblekey.cards.position import Run

# A cell is the integer x * RIGHT + y, so a step is an addition and cells sort by x and then y.
# RIGHT exceeds the range of y that the notation allows, and is odd so that cells hash well.
RIGHT = 40_000_000_019
DOWN = 1
STEPS = (RIGHT, DOWN, -RIGHT, -DOWN)
ORIGIN = 0

Table = Mapping[int, str]
RunKey = tuple[int, int]
"""A run's Action Card and first cell, which stay the same as it grows."""

_CELL = re.compile(r"\s*([+-]?\d{1,10})\s*,\s*([+-]?\d{1,10})\s*", re.ASCII)


class Layout(NamedTuple):
    """The table, its wrong runs that went unchallenged, and the count of deals before a kickoff."""

    table: Table
    ignored: frozenset[RunKey] = frozenset()
    deals: int = 1


@lru_cache(maxsize=1024)
def read_cell(text: str) -> int | None:
    match = _CELL.fullmatch(text)
    return int(match[1]) * RIGHT + int(match[2]) if match else None


@lru_cache(maxsize=2048)
def cell_name(cell: int) -> str:
    return "{},{}".format(*coordinates(cell))


def coordinates(cell: int) -> tuple[int, int]:
    x = (cell + RIGHT // 2) // RIGHT
    return x, cell - x * RIGHT


def key_of(run: Run) -> RunKey:
    return run.home, run.places[0]


def arm(table: Table, cell: int, step: int) -> tuple[Cards, str | None]:
    """The Number Cards in line from beside a cell, and the Action Card that ends them, if any."""
    cards: Cards = ()
    cell += step
    while (card := table.get(cell)) in NUMBER_PILE_CARDS:
        cards += (card,)
        cell += step
    return cards, card


def run_from(table: Table, home: int, step: int) -> Run:
    cards, _ = arm(table, home, step)
    places = tuple(range(home + step, home + step * (len(cards) + 1), step))
    return Run(table[home], cards, home, places)


def runs_at(table: Table, cell: int) -> list[Run]:
    """The runs that the card in a cell starts, or lies in."""
    if table[cell] not in NUMBER_PILE_CARDS:
        starts = (step for step in STEPS if table.get(cell + step) in NUMBER_PILE_CARDS)
        return [run_from(table, cell, step) for step in starts]
    runs = []
    for step in STEPS:
        home = cell - step
        while (card := table.get(home)) in NUMBER_PILE_CARDS:
            home -= step
        if card is not None:
            runs.append(run_from(table, home, step))
    return runs


def runs_changed_by(table: Table, cells: Iterable[int]) -> tuple[Run, ...]:
    return tuple(dict.fromkeys(run for cell in cells for run in runs_at(table, cell)))


def all_runs(table: Table) -> tuple[Run, ...]:
    homes = (cell for cell in sorted(table) if table[cell] not in NUMBER_PILE_CARDS)
    return runs_changed_by(table, homes)
