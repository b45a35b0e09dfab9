"""The legal moves that place no card: exchanges, the pass and draws. ``plays`` has the rest."""

from collections.abc import Iterator, Sequence

from cobblekey.cards.budget import Budget
from cobblekey.cards.completions import solving_runs
from cobblekey.cards.decision_tree import without_automata
from cobblekey.cards.deck import Deck
from cobblekey.cards.hands import FULL_HAND, PILES, Cards, split
from cobblekey.core.move import PASS, Move
from cobblekey.games.cobble.grid import Layout
from cobblekey.games.cobble.plays import Plays


def can_start(deck: Deck, hand: Cards) -> bool:
    """Whether a hand has a kickoff. One too complex for the referee to find does not count."""
    return any(Plays(deck, Layout({}), hand, correct=True))


def might_start(deck: Deck, hand: Cards, budget: Budget) -> bool:
    """Whether a hand that was just dealt has a kickoff, or else the budget runs out.

    So few cards are searched sooner than automata are compiled, and all that work is counted.
    """
    numbers, actions = split(hand)
    trees = (without_automata(deck.trees[action]) for action in actions)
    return any(solving_runs(tree, numbers, budget) or budget.cut_off for tree in trees)


def other_moves(deck: Deck, layout: Layout, hand: Cards, piles: Sequence[int]) -> Iterator[Move]:
    """The exchanges and the pass."""
    if layout.table:
        open_piles = [pile for pile, size in zip(PILES, piles, strict=True) if size]
        for card in dict.fromkeys(hand):
            yield from (Move("exchange", (card, pile)) for pile in open_piles)
    if layout.table or not can_start(deck, hand):
        yield PASS


def draws(hand: Cards, piles: Sequence[int]) -> list[Move]:
    """Each way to refill the hand from the two piles."""
    numbers, actions = piles
    total = min(FULL_HAND - len(hand), numbers + actions)
    if total <= 0:
        return []
    counts = range(max(total - actions, 0), min(total, numbers) + 1)
    return [Move("draw", (count, total - count)) for count in counts]
