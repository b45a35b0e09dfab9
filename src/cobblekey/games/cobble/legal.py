"""The legal moves that place no card: exchanges, the pass and draws. ``plays`` has the rest."""

from collections.abc import Iterator, Sequence

from cobblekey.cards.automaton import MAX_WORK
from cobblekey.cards.budget import Budget
from cobblekey.cards.decision_tree import DecisionTree
from cobblekey.cards.deck import Deck
from cobblekey.cards.hands import FULL_HAND, PILES, Cards, split
from cobblekey.core.move import PASS, Move
from cobblekey.games.cobble.grid import Layout
from cobblekey.games.cobble.plays import Plays


def can_start(deck: Deck, hand: Cards) -> bool:
    """Whether a hand has a kickoff. One too complex for the referee to find does not count."""
    return any(Plays(deck, Layout({}), hand, correct=True))


class KickoffTest:
    """Looks for a kickoff in many hands, with one limit on the work for them all."""

    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._budget = Budget(slow_cards=1)
        self._compiled: dict[DecisionTree, int] = {}

    def might_start(self, hand: Cards) -> bool:
        """Once the work runs out, every hand might."""
        if any(Plays(self._deck, Layout({}), hand, True, self._budget)):
            return True
        numbers, actions = split(hand)
        for tree in map(self._deck.trees.__getitem__, actions):
            self._compiled[tree] = tree.automata.work(len(numbers))
        return bool(self._budget.cut_off) or sum(self._compiled.values()) > MAX_WORK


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
