"""Decision diagrams: a value that depends on the cards of a run, for every run at once.

A diagram asks for the colour of card 0, then its value, then the colour of card 1, and so on. It
skips any question that makes no difference, and ends at a leaf that holds an ordinary value. Equal
diagrams are one object, so prefixes that lead to the same total share all that follows.

A *condition* is a diagram whose leaves are ``TRUE`` and ``FALSE``. It stands for a set of runs.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from cobblekey.cards.language.machine import FAILURES, Machine
from cobblekey.cards.numbers import COLOURS, VALUES
from cobblekey.core import time_slice

LEAF = 1_000_000
"""The level of a leaf. Level ``2 * i`` asks for card i's colour, and the next for its value."""
WIDTHS = (len(COLOURS), len(VALUES))

# The bits of ``Diagram.kinds``. Each card, collection or function has a higher one of its own.
INT, TEXT, BOOL, OTHER, FIRST_OBJECT = (1 << bit for bit in range(5))

_WORK_PER_CHECK = 500
_MAX_BITS = 64
_MAX_TEXT = 56
_MAX_OBJECTS = 2000


class Unsupported(Exception):
    """The code cannot be run on every run at once, so it is left to the plain interpreter."""


class Diagram:
    """A question with a branch for each answer, or a leaf. ``kinds`` sums up the leaves below."""

    __slots__ = ("branches", "kinds", "level", "value")

    def __init__(
        self, level: int, branches: tuple["Diagram", ...], kinds: int, value: Any = None
    ) -> None:
        self.level = level
        self.branches = branches
        self.kinds = kinds
        self.value = value

    @property
    def is_scalar(self) -> bool:
        """Whether no leaf is a card, a collection or a function."""
        return self.kinds < FIRST_OBJECT


TRUE = Diagram(LEAF, (), BOOL, True)
FALSE = Diagram(LEAF, (), BOOL, False)
NONE = Diagram(LEAF, (), OTHER)
ERROR = Diagram(LEAF, (), OTHER)
"""The result of an operation that failed. Such runs go no further, so nothing reads it."""


class Diagrams:
    """Makes the diagrams of one execution, and counts the work that they take."""

    def __init__(self, max_work: int) -> None:
        self.work = 0
        self._max_work = max_work
        self._next_check = 0
        self._nodes: defaultdict[int, dict[tuple[Diagram, ...], Diagram]] = defaultdict(dict)
        self._leaves: dict[tuple[type, object], Diagram] = {
            (type(leaf.value), leaf.value): leaf for leaf in (TRUE, FALSE, NONE)
        }
        self._objects: list[Diagram] = []
        self._operations: dict[Callable[..., Any], Operation] = {}
        self._choices = _Choices(self)

    def count_work(self, work: int = 1) -> None:
        self.work += work
        if self.work > self._next_check:
            if self.work > self._max_work:
                raise Unsupported("work")
            time_slice.check()
            self._next_check = min(self.work + _WORK_PER_CHECK, self._max_work)

    def release(self) -> None:
        """Free the tables now. They are in reference cycles, which would wait for a collection."""
        for table in (self._nodes, self._operations, self._choices):
            table.clear()

    def scalar(self, value: Any) -> Diagram:
        kind = type(value)
        # 0.0 equals -0.0, and all empty ranges are equal, but code can tell them apart.
        key = kind, repr(value) if kind is float or kind is range else value
        if kind not in _SCALAR_KINDS:
            raise Unsupported("type")
        if (leaf := self._leaves.get(key)) is None:
            if not _is_small(value):
                raise Unsupported("size")
            leaf = self._leaves[key] = Diagram(LEAF, (), _SCALAR_KINDS[kind], value)
        return leaf

    def reference(self, target: object) -> Diagram:
        """A leaf that refers to a new card, collection or function."""
        if len(self._objects) >= _MAX_OBJECTS:
            raise Unsupported("size")
        self._objects.append(Diagram(LEAF, (), FIRST_OBJECT << len(self._objects), target))
        return self._objects[-1]

    def references(self, diagram: Diagram) -> list[Diagram]:
        """The leaves of a diagram that are no scalars, oldest first."""
        found = []
        bits = diagram.kinds // FIRST_OBJECT
        while bits:
            index = bits.bit_length() - 1
            found.append(self._objects[index])
            bits -= 1 << index
        self.count_work(len(found))
        return found[::-1]

    def node(self, level: int, branches: tuple[Diagram, ...]) -> Diagram:
        self.work += 1
        if self.work > self._next_check:
            self.count_work(0)
        if branches.count(branches[0]) == len(branches):
            return branches[0]
        nodes = self._nodes[level]
        if (node := nodes.get(branches)) is None:
            kinds = 0
            for branch in branches:
                kinds |= branch.kinds
            node = nodes[branches] = Diagram(level, branches, kinds)
        return node

    def operation(self, function: Callable[..., Any]) -> "Operation":
        if function not in self._operations:
            self._operations[function] = Operation(self, function)
        return self._operations[function]

    def choose(self, condition: Diagram, yes: Diagram, no: Diagram) -> Diagram:
        return yes if condition is TRUE else self._choices[condition, yes, no]

    def both(self, one: Diagram, other: Diagram) -> Diagram:
        return one if one is other else self._choices[one, other, FALSE]

    def either(self, one: Diagram, other: Diagram) -> Diagram:
        return one if other is FALSE else self._choices[one, TRUE, other]

    def without(self, one: Diagram, other: Diagram) -> Diagram:
        return FALSE if one is other else self._choices[other, FALSE, one]

    def negation(self, condition: Diagram) -> Diagram:
        return self._choices[condition, FALSE, TRUE]


class Operation(dict[tuple[Diagram, ...], Diagram]):
    """A memoised function of diagrams, from a function of a machine and of their leaves' values.

    ``max_steps`` is the most that it has charged. ``has_failed`` says if it ever gave ``ERROR``.
    """

    def __init__(self, diagrams: Diagrams, function: Callable[..., Any]) -> None:
        self._diagrams = diagrams
        self._function = function
        self._machine = Machine()
        self.max_steps = 0
        self.has_failed = False

    def __missing__(self, operands: tuple[Diagram, ...]) -> Diagram:
        level = LEAF
        for operand in operands:
            if operand.level < level:
                level = operand.level
        if level == LEAF:
            result = self._on_leaves(operands)
        else:
            width = WIDTHS[level % 2]
            columns = [
                each.branches if each.level == level else [each] * width for each in operands
            ]
            branches = tuple(map(self.__getitem__, zip(*columns)))  # noqa: B905
            result = self._diagrams.node(level, branches)
        self[operands] = result
        return result

    def _on_leaves(self, leaves: tuple[Diagram, ...]) -> Diagram:
        machine = self._machine
        machine.steps = 0
        try:
            value = self._function(machine, *[leaf.value for leaf in leaves])
        except RecursionError:
            raise
        except FAILURES:
            self.has_failed = True
            self._diagrams.count_work()
            return ERROR
        self.max_steps = max(self.max_steps, machine.steps)
        self._diagrams.count_work(1 + machine.steps // 16)
        return self._diagrams.scalar(value)


class _Choices(dict[tuple[Diagram, Diagram, Diagram], Diagram]):
    """Memoised if-then-else, from which all the logic on conditions is made."""

    def __init__(self, diagrams: Diagrams) -> None:
        self._diagrams = diagrams

    def __missing__(self, operands: tuple[Diagram, Diagram, Diagram]) -> Diagram:
        condition, yes, no = operands
        if condition is TRUE or yes is no:
            result = yes
        elif condition is FALSE:
            result = no
        elif (yes is TRUE or yes is condition) and (no is FALSE or no is condition):
            result = condition
        else:
            level = min(condition.level, yes.level, no.level)
            width = WIDTHS[level % 2]
            rows = zip(  # noqa: B905
                condition.branches if condition.level == level else [condition] * width,
                yes.branches if yes.level == level else [yes] * width,
                no.branches if no.level == level else [no] * width,
            )
            result = self._diagrams.node(level, tuple(map(self.__getitem__, rows)))
        self[operands] = result
        return result


_SCALAR_KINDS = {int: INT, str: TEXT, bool: BOOL, float: OTHER, range: OTHER, type(None): OTHER}


def _is_small(value: Any) -> bool:
    """Whether a scalar costs few steps to compare. NaN is left out, since it equals nothing."""
    if type(value) is int:
        return value.bit_length() <= _MAX_BITS
    if type(value) is str:
        return len(value) <= _MAX_TEXT
    if type(value) is range:
        return max(abs(value.start), abs(value.stop), abs(value.step)).bit_length() <= 32
    return bool(value == value)
