"""The work that the referee may do for one whole play, or one whole list of moves."""

from collections import defaultdict

from cobblekey.cards.decision_tree import TICKET, DecisionTree, Node, cards_of, steps_of
from cobblekey.cards.standard import STANDARD_ASTERISKS
from cobblekey.core.errors import TooComplex

WORK = 4_500_000
"""One share: under a second of short runs, when nothing is remembered."""
REFEREES_SHARES = 10
"""Ordinary code, such as a sum, can need this many when a hand holds several Asterisks."""
COST_OF_A_RUN = 60
COST_OF_A_CARD = 15
COST_OF_A_LOOK = 8
PLAIN_STEPS = 120
COST_OF_A_LATER_STEP = 33
"""Code that runs long is runaway code, and at this price it is cut off within a second."""


def is_free(judge: DecisionTree, asterisks: int) -> bool:
    """Whatever the standard deck can ask is quick, so it is never counted and never refused."""
    return judge.is_standard and asterisks <= STANDARD_ASTERISKS


class Budget:
    """Counts what a judge that remembered nothing would do, so a refusal is the same anywhere."""

    __slots__ = ("_left", "_paid")

    def __init__(self, share: float = REFEREES_SHARES) -> None:
        self._left = int(WORK * share)
        self._paid: defaultdict[DecisionTree, set[int]] = defaultdict(set)

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise TooComplex("too_complex")

    def reach(self, judge: DecisionTree, node: Node) -> None:
        """Pay to look at a node, and once for the run of the code that found it."""
        ticket, paid = node[TICKET] if type(node) is list else abs(node), self._paid[judge]
        if ticket in paid:
            self.spend(COST_OF_A_LOOK)
        else:
            paid.add(ticket)
            self.run(judge, steps_of(ticket), cards_of(ticket))

    def run(self, judge: DecisionTree, steps: int, cards: int) -> None:
        """Pay for one run of the code."""
        if steps > PLAIN_STEPS and not judge.is_standard:
            steps = PLAIN_STEPS + COST_OF_A_LATER_STEP * (steps - PLAIN_STEPS)
        self.spend(COST_OF_A_RUN + COST_OF_A_CARD * cards + steps)
