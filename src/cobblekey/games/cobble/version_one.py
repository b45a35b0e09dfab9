"""The two rulings of rules version 1 that depended on when its search gave up.

That version had no automata, and one budget for all cards. Its games must replay as they were
played, so these repeat its search.
"""

from collections.abc import Collection, Sequence
from copy import copy

from cobblekey.cards import hands
from cobblekey.cards.budget import Budget
from cobblekey.cards.completions import solving_completions
from cobblekey.cards.decision_tree import without_automata
from cobblekey.cards.deck import Deck
from cobblekey.cards.hands import Cards
from cobblekey.cards.position import Run
from cobblekey.cards.rules import Fault
from cobblekey.core.errors import TooComplex
from cobblekey.games.cobble import referee
from cobblekey.games.cobble.grid import RunKey, Table


def gave_up_on_kickoff(deck: Deck, hand: Cards) -> bool:
    """If so, the hand could pass, even though it had a kickoff."""
    numbers, actions = hands.split(hand)
    budget = Budget(slow_cards=1)
    try:
        for length in range(1, len(numbers) + 1):
            for action in actions:
                tree = without_automata(deck.trees[action])
                if length == 1 or not tree.takes_one:
                    solving_completions(tree, (None,) * length, numbers, budget)
    except TooComplex:
        return True
    return False


def fault(
    deck: Deck, table: Table, changed: Sequence[Run], ignored: Collection[RunKey]
) -> Fault | None:
    """Where this raises ``TooComplex``, later plays were not held to the runs' Asterisks."""
    plain = copy(deck)
    plain.trees = {
        card: without_automata(deck.trees[card]) for card in table.values() if card in deck.trees
    }
    return referee.fault(plain, table, changed, ignored, slow_cards=1)
