"""A limit on the search behind one play or one list of moves. It counts steps, not time."""

from collections import defaultdict

from cobblekey.cards.decision_tree import RUN_ID, DecisionTree, Node, cards_of, steps_of
from cobblekey.core import time_slice
from cobblekey.core.errors import TooComplex

WORK_PER_SHARE = 4_500_000
"""One share: under a second of short runs, with empty caches."""
DEFAULT_SHARES = 10
SLOW_CARDS = 3
"""How many cards can each use up their shares before nothing is left for the others."""
RUN_COST = 60
CARD_COST = 15
LOOKUP_COST = 8
PLAIN_STEPS = 120
LATE_STEP_COST = 33
"""Steps past ``PLAIN_STEPS`` cost more, so that runaway code is cut off within a second."""


class Budget:
    """Charges as if the caches were empty, so that ``TooComplex`` never depends on their state.

    Each card has its own shares, so a slow one does not cost the others their plays.
    ``cut_off`` has the cards whose search has been stopped.
    """

    __slots__ = ("_left", "_paid", "_per_card", "_spent", "cut_off")

    def __init__(self, share: float = DEFAULT_SHARES, slow_cards: int = SLOW_CARDS) -> None:
        self._per_card = int(WORK_PER_SHARE * share)
        self._left = self._per_card * slow_cards
        self._spent: defaultdict[DecisionTree, int] = defaultdict(int)
        self._paid: defaultdict[DecisionTree, set[int]] = defaultdict(set)
        self.cut_off: set[DecisionTree] = set()

    def spend(self, tree: DecisionTree, work: int) -> None:
        self.check(tree)
        self._left -= min(work, self._per_card - self._spent[tree])
        self._spent[tree] += work
        if self._spent[tree] > self._per_card or self._left < 0:
            self.stop(tree)

    def check(self, tree: DecisionTree) -> None:
        """Refuse to start on work that cannot be paid for."""
        time_slice.check()
        if tree in self.cut_off or self._left < 0:
            self.stop(tree)

    def stop(self, tree: DecisionTree) -> None:
        self.cut_off.add(tree)
        raise TooComplex("too_complex")

    def root(self, tree: DecisionTree, length: int) -> Node:
        """The root of a card's tree for one length, paid for."""
        self.check(tree)
        node = tree.root(length)
        self.reach(tree, node)
        return node

    def reach(self, tree: DecisionTree, node: Node) -> None:
        """Charge for reaching a node. The first time pays for the run of the code that found it."""
        run_id = node[RUN_ID] if type(node) is list else abs(node)
        paid = self._paid[tree]
        if run_id in paid:
            self.spend(tree, LOOKUP_COST)
        else:
            paid.add(run_id)
            self.run(tree, steps_of(run_id), cards_of(run_id))

    def run(self, tree: DecisionTree, steps: int, cards: int) -> None:
        """Charge for one run of the code."""
        if steps > PLAIN_STEPS:
            steps = PLAIN_STEPS + LATE_STEP_COST * (steps - PLAIN_STEPS)
        self.spend(tree, RUN_COST + CARD_COST * cards + steps)
