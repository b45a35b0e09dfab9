"""A limit on the work spent on one play or one list of moves. It counts steps, not time."""

from collections import defaultdict

from cobblekey.cards.decision_tree import RUN_ID, DecisionTree, Node, cards_of, steps_of
from cobblekey.cards.standard import STANDARD_ASTERISKS
from cobblekey.core.errors import TooComplex

WORK_PER_SHARE = 4_500_000
"""One share: under a second of short runs, with empty caches."""
DEFAULT_SHARES = 10
"""Ordinary code, such as a sum, can need this many when a hand holds several Asterisks."""
RUN_COST = 60
CARD_COST = 15
LOOKUP_COST = 8
PLAIN_STEPS = 120
LATE_STEP_COST = 33
"""Steps past ``PLAIN_STEPS`` cost more, so that runaway code is cut off within a second."""


def is_unmetered(tree: DecisionTree, asterisks: int) -> bool:
    """Whether a search needs no budget. Any that the standard deck can cause is quick."""
    return tree.is_standard and asterisks <= STANDARD_ASTERISKS


class Budget:
    """Charges as if the caches were empty, so that ``TooComplex`` never depends on their state."""

    __slots__ = ("_left", "_paid")

    def __init__(self, share: float = DEFAULT_SHARES) -> None:
        self._left = int(WORK_PER_SHARE * share)
        self._paid: defaultdict[DecisionTree, set[int]] = defaultdict(set)

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise TooComplex("too_complex")

    def reach(self, tree: DecisionTree, node: Node) -> None:
        """Charge for reaching a node. The first time pays for the run of the code that found it."""
        run_id = node[RUN_ID] if type(node) is list else abs(node)
        paid = self._paid[tree]
        if run_id in paid:
            self.spend(LOOKUP_COST)
        else:
            paid.add(run_id)
            self.run(tree, steps_of(run_id), cards_of(run_id))

    def run(self, tree: DecisionTree, steps: int, cards: int) -> None:
        """Charge for one run of the code."""
        if steps > PLAIN_STEPS and not tree.is_standard:
            steps = PLAIN_STEPS + LATE_STEP_COST * (steps - PLAIN_STEPS)
        self.spend(RUN_COST + CARD_COST * cards + steps)
