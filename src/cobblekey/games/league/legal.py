"""What a League hand can solve, and how many cards it must give or discard."""

from collections.abc import Iterable, Iterator

from cobblekey.cards.budget import Budget
from cobblekey.cards.completions import all_completions, solving_runs
from cobblekey.cards.deck import Deck
from cobblekey.cards.hands import FULL_HAND, Cards
from cobblekey.core.move import Move

GIFT = 2
"""The extra cards that a solver draws, and then gives to the teammate."""


def solve_moves(
    deck: Deck, actions: Cards, hand: Cards, *, correct: bool, budget: Budget | None = None
) -> Iterator[Move]:
    """Every solve of these Action Cards that has the right shape, or only the correct ones."""
    points_of = deck.points.__getitem__
    budget = budget or Budget()
    for action in actions:
        tree = deck.trees[action]
        runs: Iterable[Cards]
        if correct:
            runs = solving_runs(tree, hand, budget)
        else:
            longest = 1 if tree.takes_one else len(hand)
            patterns = ((None,) * length for length in range(1, longest + 1))
            runs = (run for gaps in patterns for run in all_completions(gaps, hand))
        for run in runs:
            parts = (action, *run)
            yield Move("solve", parts, sum(map(points_of, parts)))


def to_part_with(phase: str, held: int) -> int:
    """How many cards a hand of this size must give or discard."""
    return min(GIFT, held - FULL_HAND) if phase == "give" else held - FULL_HAND
