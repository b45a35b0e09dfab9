"""Verdicts on runs, without running an Action Card's code twice for the same reason.

Code reads a run one value or colour at a time, and what it has read decides what it reads next.
So all its runs of one length form a decision tree, which is grown only where it is asked about.
An Asterisk branches when it is read, and a card that fails early cuts off all that could follow.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, ClassVar
from weakref import WeakSet

from cobblekey.cards.language import compile_card
from cobblekey.cards.numbers import COLOURS, FACES, VALUES

Node = Any
"""A question, ``[index, branch_of, *answers]``, or a verdict: its cost, negative if not solved.

An answer that nobody has needed yet is None. Plain lists and numbers keep the walks quick.
"""

FIRST_ANSWER = 2
BY_VALUE = {card: FIRST_ANSWER + face.value for card, face in FACES.items()}
BY_COLOUR = {card: FIRST_ANSWER + COLOURS.index(face.colour) for card, face in FACES.items()}
ANY_CARD = "b0"
"""Stands in for a card that the code has not read yet."""

SEARCH_BUDGET = 10_000_000
"""Steps of code that one search over Asterisks may count, whether or not they were remembered."""
COST_OF_A_RUN = 20
MOST_REMEMBERED = 400_000

_OTHER_VALUES = {card: tuple(f"{card[0]}{value}" for value in VALUES) for card in FACES}
_OTHER_COLOURS = {card: tuple(f"{colour[0]}{card[1]}" for colour in COLOURS) for card in FACES}


class Judge:
    """One Action Card's code, and what has been learned by running it."""

    _all: ClassVar[WeakSet["Judge"]] = WeakSet()
    _remembered = 0

    def __init__(self, code: str, takes_one: bool) -> None:
        self.program = compile_card(code, takes_one)
        self.code = code
        self.takes_one = takes_one
        self._trees: dict[int, Node] = {}
        self.with_asterisks: dict[tuple[str, ...], bool] = {}
        Judge._all.add(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return judge_for, (self.code, self.takes_one)

    def tree(self, length: int) -> Node:
        node = self._trees.get(length)
        if node is None:
            too_long = self.takes_one and length > 1
            node = -COST_OF_A_RUN if too_long else self._branch([ANY_CARD] * length, None)
            self._trees[length] = node
        return node

    def grow(self, question: Node, cards: Sequence[str]) -> Node:
        """What follows a question, for Number Cards that lead to it."""
        index, branch_of = question[:FIRST_ANSWER]
        answer = self._branch(cards, (index, branch_of is BY_COLOUR))
        question[branch_of[cards[index]]] = answer
        return answer

    def _branch(self, cards: Sequence[str], after: tuple[int, int] | None) -> Node:
        verdict = self.program.run([FACES[card] for card in cards])
        node: Node = (COST_OF_A_RUN + verdict.steps) * (1 if verdict.solved else -1)
        made = 1
        for read in reversed(verdict.reads):
            if read == after:
                break
            index, is_colour = read
            branch_of, answers = (BY_COLOUR, COLOURS) if is_colour else (BY_VALUE, VALUES)
            question: Node = [index, branch_of] + [None] * len(answers)
            question[branch_of[cards[index]]] = node
            node, made = question, made + 1
        Judge.remember(made)
        return node

    @classmethod
    def remember(cls, count: int) -> None:
        """Count what is kept, and forget it all when there is too much. No verdict changes."""
        cls._remembered += count
        if cls._remembered > MOST_REMEMBERED:
            cls._remembered = 0
            for judge in list(cls._all):
                judge._trees, judge.with_asterisks = {}, {}


@lru_cache(maxsize=2048)
def judge_for(code: str, takes_one: bool) -> Judge:
    """The one judge of this code. Raises ``BadCode``."""
    return Judge(code, takes_one)


def guesses(question: Node, card: str) -> tuple[str, ...]:
    """One stand-in for each answer to a question, alike in whatever it does not ask."""
    return (_OTHER_VALUES if question[1] is BY_VALUE else _OTHER_COLOURS)[card]
