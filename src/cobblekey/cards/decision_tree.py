"""A cache of verdicts on runs, as a lazily built decision tree for each Action Card's code.

Code reads a run one value or colour at a time, and what it has read decides what it reads next.
So all its runs of one length form a decision tree, which grows only where it is queried.
An Asterisk tries every branch, and a card that fails early prunes all that could follow.

This works for any code, but a tree never merges, so searching it needs a ``Budget``. Most cards
have an automaton too, which is used instead.
"""

from functools import lru_cache
from typing import Any, ClassVar
from weakref import WeakSet

from cobblekey.cards.automaton import DEAD, MAX_LENGTH, Automata
from cobblekey.cards.language import Program
from cobblekey.cards.numbers import COLOURS, FACES, VALUES
from cobblekey.cards.symbolic.diagrams import FALSE, TRUE, Diagram

Node = Any
"""An inner node, ``[index, branch_of, run_id, *answers]``, or a leaf: a run id, < 0 if unsolved.

An inner node asks for the value or the colour of the card at ``index``. ``branch_of`` is
``BY_VALUE`` or ``BY_COLOUR``, and gives the place in the list of each card's child node. A child
that has not been needed yet is None.

A run id packs the run of the code that found the node into one integer. From the high end: a 1 that
marks the length, five bits for each card, and the count of steps. Values and colours that were not
read on the way default to blue 0, so a node does not depend on the order of queries.

Where there is an automaton, the nodes are a copy of its diagram: complete, shared between paths,
and all with the run id 1.
"""

RUN_ID = 2
FIRST_ANSWER = 3
BY_VALUE = {card: FIRST_ANSWER + face.value for card, face in FACES.items()}
BY_COLOUR = {card: FIRST_ANSWER + COLOURS.index(face.colour) for card, face in FACES.items()}
MAX_CACHED = 100_000

_QUICK_STEPS = 2000
_STEP_BITS = 20
_VALUE_BITS = 3
_CARD_BITS = 5
_NUMBERED = tuple(FACES.values())
_NUMBER_MASK = len(_NUMBERED) - 1
_OPEN_VALUES = [None] * len(VALUES)
_OPEN_COLOURS = [None] * len(COLOURS)


class DecisionTree:
    """One Action Card's code, with its caches. ``roots`` has a tree for each length of run."""

    _all: ClassVar[WeakSet["DecisionTree"]] = WeakSet()
    _cached = 0

    def __init__(self, code: str, takes_one: bool, compiles: bool = True) -> None:
        self.code = code
        self.takes_one = takes_one
        self.automata = Automata(code, takes_one, MAX_LENGTH if compiles else 0)
        self.roots: dict[int, Node] = {}
        self.fitting: dict[tuple[str | None, ...], frozenset[str]] = {}
        DecisionTree._all.add(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return unchecked_tree, (self.code, self.takes_one)

    @property
    def program(self) -> Program:
        return self.automata.program

    def root(self, length: int) -> Node:
        if (node := self.roots.get(length)) is None:
            node = self.roots[length] = self._build_root(length)
        return node

    def _build_root(self, length: int) -> Node:
        if self.takes_one and length > 1:
            return -1
        if (start := self.automata[length]) is not None:
            diagram = FALSE if start is DEAD else next(iter(start.nodes))
            return _copy(diagram, {TRUE: 1, FALSE: -1})
        # A leading 1 marks the length.
        node = self._branch(1 << (_CARD_BITS * length), None)
        is_quick = type(node) is list and steps_of(node[RUN_ID]) < _QUICK_STEPS
        if is_quick and self.program.fails_unseen(length):
            return -node[RUN_ID]
        return node

    def grow(self, question: Node, branch: int) -> Node:
        """Build the child of an inner node for one answer."""
        index = question[0]
        is_colour = question[1] is BY_COLOUR
        fact = (branch - FIRST_ANSWER) << (_CARD_BITS * index + _VALUE_BITS * is_colour)
        question[branch] = self._branch((question[RUN_ID] >> _STEP_BITS) | fact, (index, is_colour))
        return question[branch]

    def _branch(self, run: int, after: tuple[int, int] | None) -> Node:
        """Run the code on packed cards, and make a chain of nodes for its reads since ``after``."""
        places = range(0, run.bit_length() - 1, _CARD_BITS)
        verdict = self.program.run([_NUMBERED[(run >> at) & _NUMBER_MASK] for at in places])
        run_id = (run << _STEP_BITS) | verdict.steps
        node: Node = run_id if verdict.solved else -run_id
        made = 1
        for read in reversed(verdict.reads):
            if read == after:
                break
            branch_of, answers = (BY_COLOUR, _OPEN_COLOURS) if read[1] else (BY_VALUE, _OPEN_VALUES)
            question: Node = [read[0], branch_of, run_id, *answers]
            question[FIRST_ANSWER] = node
            node = question
            made += 1
        DecisionTree.count_cached(made)
        return node

    @classmethod
    def count_cached(cls, count: int) -> None:
        """Count new cache entries, and clear every tree's caches once there are too many."""
        cls._cached += count
        if cls._cached > MAX_CACHED:
            cls._cached = 0
            for tree in list(cls._all):
                tree.roots = {}
                tree.fitting = {}


def _copy(diagram: Diagram, copies: dict[Diagram, Node]) -> Node:
    if diagram not in copies:
        index, is_value = divmod(diagram.level, 2)
        answers = [_copy(branch, copies) for branch in diagram.branches]
        copies[diagram] = [index, BY_VALUE if is_value else BY_COLOUR, 1, *answers]
    return copies[diagram]


def steps_of(run_id: int) -> int:
    return run_id & ((1 << _STEP_BITS) - 1)


def cards_of(run_id: int) -> int:
    """How many cards a run id holds."""
    return max(run_id.bit_length() - _STEP_BITS, 0) // _CARD_BITS


def decision_tree_for(code: str, takes_one: bool) -> DecisionTree:
    """The shared tree for this code. Raises ``BadCode``."""
    tree = unchecked_tree(code, takes_one)
    _ = tree.program
    return tree


@lru_cache(maxsize=2048)
def unchecked_tree(code: str, takes_one: bool) -> DecisionTree:
    """The same tree, for code that is known to be good. It is parsed when it is first run."""
    return DecisionTree(code, takes_one)


@lru_cache(maxsize=256)
def without_automata(tree: DecisionTree) -> DecisionTree:
    """The same card, judged by the plain interpreter alone."""
    plain = DecisionTree(tree.code, tree.takes_one, compiles=False)
    plain.automata.program = tree.program
    return plain
