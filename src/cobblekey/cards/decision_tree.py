"""Verdicts on runs, without running an Action Card's code twice for the same reason.

Code reads a run one value or colour at a time, and what it has read decides what it reads next.
So all its runs of one length form a decision tree, which is grown only where it is asked about.
An Asterisk branches when it is read, and a card that fails early cuts off all that could follow.
"""

from functools import lru_cache
from typing import Any, ClassVar
from weakref import WeakSet

from cobblekey.cards.language import compile_card
from cobblekey.cards.numbers import COLOURS, FACES, VALUES
from cobblekey.cards.standard import standard_codes

Node = Any
"""A question, ``[index, branch_of, ticket, *answers]``, or a ticket, negative if not solved.

A ticket names the run of the code that found the node: its cards, and below them its steps. Facts
that were not read on the way are those of blue 0, so a node is the same whoever grows it. An
answer that nobody has needed yet is None. Plain lists and numbers keep the walks quick.
"""

TICKET, FIRST_ANSWER = 2, 3
BY_VALUE = {card: FIRST_ANSWER + face.value for card, face in FACES.items()}
BY_COLOUR = {card: FIRST_ANSWER + COLOURS.index(face.colour) for card, face in FACES.items()}
MAX_REMEMBERED = 100_000

_QUICK = 2000
_STEP_BITS = 20
_VALUE_BITS, _CARD_BITS = 3, 5
_NUMBERED = tuple(FACES.values())
_NUMBER_MASK = len(_NUMBERED) - 1
_OPEN_VALUES, _OPEN_COLOURS = [None] * len(VALUES), [None] * len(COLOURS)


class DecisionTree:
    """One Action Card's code, and what has been learned by running it."""

    _all: ClassVar[WeakSet["DecisionTree"]] = WeakSet()
    _remembered = 0

    def __init__(self, code: str, takes_one: bool) -> None:
        self.program = compile_card(code, takes_one)
        self.code = code
        self.takes_one = takes_one
        self.is_standard = code in standard_codes()
        self.trees: dict[int, Node] = {}
        self.verdicts: dict[tuple[str, ...], bool] = {}
        self.fitting: dict[tuple[str | None, ...], frozenset[str]] = {}
        DecisionTree._all.add(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return decision_tree_for, (self.code, self.takes_one)

    def tree(self, length: int) -> Node:
        if (node := self.trees.get(length)) is None:
            node = self.trees[length] = self._root(length)
        return node

    def _root(self, length: int) -> Node:
        if self.takes_one and length > 1:
            return -1
        # A leading 1 marks the length.
        node = self._branch(1 << _CARD_BITS * length, None)
        is_quick = type(node) is list and steps_of(node[TICKET]) < _QUICK
        if is_quick and not self.is_standard and self.program.fails_unseen(length):
            return -node[TICKET]
        return node

    def grow(self, question: Node, branch: int) -> Node:
        """What follows one answer to a question."""
        index, is_colour = question[0], question[1] is BY_COLOUR
        fact = branch - FIRST_ANSWER << _CARD_BITS * index + _VALUE_BITS * is_colour
        question[branch] = self._branch(question[TICKET] >> _STEP_BITS | fact, (index, is_colour))
        return question[branch]

    def _branch(self, run: int, after: tuple[int, int] | None) -> Node:
        places = range(0, run.bit_length() - 1, _CARD_BITS)
        verdict = self.program.run([_NUMBERED[run >> at & _NUMBER_MASK] for at in places])
        ticket = run << _STEP_BITS | verdict.steps
        node: Node = ticket if verdict.solved else -ticket
        made = 1
        for read in reversed(verdict.reads):
            if read == after:
                break
            branch_of, answers = (BY_COLOUR, _OPEN_COLOURS) if read[1] else (BY_VALUE, _OPEN_VALUES)
            question: Node = [read[0], branch_of, ticket, *answers]
            question[FIRST_ANSWER] = node
            node, made = question, made + 1
        DecisionTree.remember(made)
        return node

    @classmethod
    def remember(cls, count: int) -> None:
        """Count what is kept, and forget it all when there is too much. No verdict changes."""
        cls._remembered += count
        if cls._remembered > MAX_REMEMBERED:
            cls._remembered = 0
            for judge in list(cls._all):
                judge.trees, judge.verdicts, judge.fitting = {}, {}, {}


def steps_of(ticket: int) -> int:
    return ticket & (1 << _STEP_BITS) - 1


def cards_of(ticket: int) -> int:
    """How many cards a ticket's run has."""
    return max(ticket.bit_length() - _STEP_BITS, 0) // _CARD_BITS


@lru_cache(maxsize=2048)
def decision_tree_for(code: str, takes_one: bool) -> DecisionTree:
    """The one judge of this code. Raises ``BadCode``."""
    return DecisionTree(code, takes_one)
