"""The exact number of switches and flips from any arrangement of four tiles to a key.

Other players' tiles never get in the way, so only the 29,120 arrangements of one element matter.
A key is as far from an arrangement as from its turned and mirrored images, which leaves an eighth
of them to search.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from cobblekey.games.codinca.actions import SWITCHES
from cobblekey.games.codinca.board import EVERY_CELL
from cobblekey.games.codinca.keys import arrangements

_UNREACHED = 255


class _Graph(NamedTuple):
    """The graph of single actions. Symmetric arrangements share a node, called their place."""

    place: dict[int, int]
    neighbours: list[set[int]]


def distance(arrangement: int, key: str) -> int:
    return _distances(key)[arrangement_graph().place[arrangement]]


@cache
def _distances(key: str) -> bytes:
    place, neighbours = arrangement_graph()
    table = bytearray([_UNREACHED]) * len(neighbours)
    frontier = {place[found] for found in arrangements(key)}
    steps = 0
    while frontier:
        for here in frontier:
            table[here] = steps
        reached = set[int]().union(*(neighbours[here] for here in frontier))
        frontier = {there for there in reached if table[there] == _UNREACHED}
        steps += 1
    return bytes(table)


@cache
def arrangement_graph() -> _Graph:
    symmetries = list(_symmetries())
    place: dict[int, int] = {}
    examples = [0b1111]

    def add(found: int) -> int:
        a, b, c, d = found.to_bytes(4, "little")
        number = len(examples) - 1
        for low, high in symmetries:
            place[low[a] | high[b] | ((low[c] | high[d]) << 16)] = number
        return number

    add(examples[0])
    neighbours = []
    for example in examples:
        near = set()
        for found in _one_action_from(example):
            if found not in place:
                examples.append(found)
                add(found)
            near.add(place[found])
        neighbours.append(near)
    return _Graph(place, neighbours)


def _one_action_from(found: int) -> Iterator[int]:
    own = found & EVERY_CELL
    for cell in range(16):
        if (own >> cell) & 1:
            yield found ^ (1 << (16 + cell))
    for switch in SWITCHES:
        if switch.cells & own:
            yield switch.on(found)


def _symmetries() -> Iterator[tuple[list[int], list[int]]]:
    """For each turn and mirror of the board, where it takes a mask's low byte and high byte."""
    cells = list(range(16))
    for step in range(8):
        halves = [0], [0]
        for cell, image in enumerate(cells):
            half = halves[cell // 8]
            half.extend([mask | (1 << image) for mask in half])
        yield halves
        # Two mirrors 45 degrees apart, taken in turn, give all eight.
        if step % 2:
            cells = [cell ^ 3 for cell in cells]
        else:
            cells = [(cell % 4) * 4 + cell // 4 for cell in cells]
