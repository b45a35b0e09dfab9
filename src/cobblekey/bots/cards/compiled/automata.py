"""A deck as arrays: the engine's automata, with all the lengths of a card merged into one.

A card is a number. The Asterisk is 0, then come the Number Cards, and then the Action Cards.
"""

import time
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cobblekey.bots.jit import Array, ints
from cobblekey.cards.automaton import DEAD, State
from cobblekey.cards.decision_tree import DecisionTree
from cobblekey.cards.deck import Deck
from cobblekey.cards.numbers import NUMBER_PILE_CARDS

SYMBOLS = tuple(sorted(NUMBER_PILE_CARDS))
WILD = 0
FIRST_ACTION = len(SYMBOLS)

# A state's row has the next state for each symbol, and then these. State 0 is the dead one.
SOLVED = FIRST_ACTION
"""1 if the cards read so far solve the Action Card."""
GOES_ON = SOLVED + 1
"""A bit for each symbol that leads to a live state."""
ENDS = GOES_ON + 1
"""A bit for each symbol that leads to a solved state."""
WIDTH = ENDS + 1

# A card's row.
POINTS, START = range(2)

MAX_STATES = 1000
"""For one card."""
MAX_WORK = 2_000_000
"""For one deck: several seconds. The cards after that count as too large."""
_WORK_PER_CARD = 2000
_WORK_PER_STATE = 50


class CompiledDeck(NamedTuple):
    """No run solves a card in ``too_large``."""

    numbers: dict[str, int]
    cards: Array
    states: Array
    too_large: frozenset[str]


def compiled_deck(deck: Deck, longest: int, deadline: float) -> CompiledDeck | None:
    """For runs up to a length. None if time ran out, but the next call goes on from there."""
    trees = []
    work = 0
    for tree in dict.fromkeys(deck.trees.values()):
        if time.monotonic() > deadline:
            return None
        trees.append(tree)
        work += _merged(tree, longest).work
        if work > MAX_WORK:
            break
    cards = tuple((card, deck.points[card], deck.trees.get(card)) for card in _names(deck))
    return _joined(cards, tuple(trees), longest)


def _names(deck: Deck) -> tuple[str, ...]:
    return (*SYMBOLS, *deck.actions)


@lru_cache(maxsize=16)
def _joined(
    cards: tuple[tuple[str, int, DecisionTree | None], ...],
    trees: tuple[DecisionTree, ...],
    longest: int,
) -> CompiledDeck:
    blocks = [np.zeros((1, WIDTH), np.int64)]
    starts: dict[DecisionTree | None, int] = {None: 0}
    size = 1
    for tree in trees:
        if (rows := _merged(tree, longest).rows) is not None:
            rows = rows.copy()
            following = rows[:, :FIRST_ACTION]
            following[following > 0] += size
            blocks.append(rows)
            starts[tree] = size
            size += len(rows)
    return CompiledDeck(
        {card: number for number, (card, _, _) in enumerate(cards)},
        ints([(points, starts.get(tree, 0)) for _, points, tree in cards]),
        np.concatenate(blocks),
        frozenset(card for card, _, tree in cards if tree not in starts),
    )


class _Merged(NamedTuple):
    """One card's states, counted from its start, or None if it is too large."""

    rows: Array | None
    work: int


@lru_cache(maxsize=2048)
def _merged(tree: DecisionTree, longest: int) -> _Merged:
    """The product construction. A state has one of the engine's for each length still possible."""
    work = _WORK_PER_CARD + tree.automata.work(longest)
    starts = [tree.automata[length] for length in range(1, longest + 1)]
    if None in starts:
        return _Merged(None, work)
    # The first of each tuple is for the length read so far, so it says whether the run solves.
    states: list[tuple[State, ...]] = [(DEAD, *(start for start in starts if start is not None))]
    numbers = {states[0]: 0}
    rows = []
    for state in states:
        if len(states) > MAX_STATES:
            return _Merged(None, work + _WORK_PER_STATE * MAX_STATES)
        row = [0] * WIDTH
        row[SOLVED] = state[0] is not DEAD
        for symbol, card in enumerate(SYMBOLS):
            after = tuple([each[card] for each in state[1:]])
            if any(each is not DEAD for each in after):
                if after not in numbers:
                    numbers[after] = len(states)
                    states.append(after)
                row[symbol] = numbers[after]
                row[GOES_ON] |= 1 << symbol
                row[ENDS] |= (after[0] is not DEAD) << symbol
        rows.append(row)
    return _Merged(ints(rows), work + _WORK_PER_STATE * len(rows))
