"""What an Action Card accepts, as numbers found by running its code on every short run."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from cobblekey.adapters.encoders.base import Vector
from cobblekey.cards.budget import Budget
from cobblekey.cards.decision_tree import BY_COLOUR, FIRST_ANSWER, DecisionTree, Node
from cobblekey.cards.numbers import COLOURS, VALUES
from cobblekey.core.errors import TooComplex

MAX_RUN = 3
_COLOURS, _VALUES = len(COLOURS), len(VALUES)
_PLACES = sum(range(1, MAX_RUN + 1))
SHAPES = {
    "accepts": (_PLACES, _COLOURS, _VALUES),
    "next_colour": (_COLOURS, _COLOURS),
    "next_value": (_VALUES, _VALUES),
}

_Reads = dict[tuple[int, bool], int]
"""What the code has read of each place in a run: its colour if True, and else its value."""


@lru_cache(maxsize=2048)
def accepted(tree: DecisionTree) -> dict[str, Vector]:
    """The parts in ``SHAPES``. Code too slow to finish keeps what was found by then."""
    found = {name: np.zeros(shape, np.float32) for name, shape in SHAPES.items()}
    any_one = slice(None)
    for length in range(1, MAX_RUN + 1):
        first = sum(range(length))
        for reads in _solving(tree, length):
            colours = [reads.get((at, True), any_one) for at in range(length)]
            values = [reads.get((at, False), any_one) for at in range(length)]
            for at in range(length):
                found["accepts"][first + at, colours[at], values[at]] = 1
            for at in range(1, length):
                found["next_colour"][colours[at - 1], colours[at]] = 1
                found["next_value"][values[at - 1], values[at]] = 1
    return found


def _solving(tree: DecisionTree, length: int) -> Iterator[_Reads]:
    """Walk the decision tree, and yield what each accepting path has read."""
    budget = Budget()
    open_nodes: list[tuple[Node, _Reads]] = [(tree.root(length), {})]
    while open_nodes:
        node, reads = open_nodes.pop()
        if type(node) is not list:
            if node > 0:
                yield reads
            continue
        read = node[0], node[1] is BY_COLOUR
        for branch in range(FIRST_ANSWER, len(node)):
            after = node[branch] or tree.grow(node, branch)
            try:
                budget.reach(tree, after)
            except TooComplex:
                return
            open_nodes.append((after, reads | {read: branch - FIRST_ANSWER}))
