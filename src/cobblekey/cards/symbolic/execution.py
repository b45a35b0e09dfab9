"""The state of a symbolic execution: which runs reach this line, and what their variables hold."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from typing import Any

from cobblekey.cards.language import scopes
from cobblekey.cards.language.machine import MAX_FRAMES, MAX_STEPS, Machine
from cobblekey.cards.symbolic.diagrams import (
    ERROR,
    FALSE,
    LEAF,
    NONE,
    TRUE,
    Diagram,
    Diagrams,
    Unsupported,
)

# Cached, because the same code is executed for every length of run.
cost = lru_cache(maxsize=4096)(scopes.cost)
frames = lru_cache(maxsize=1024)(scopes.frames)

_MAX_MERGES = 40
# The frames here can be twice the plain interpreter's, and diagrams and merges need more on top.
_MAX_DEPTH = MAX_FRAMES // 3

Assignments = list[tuple[Diagram, Diagram]]
"""Each value that a variable was given, oldest first, after the runs in which it was given."""


class Card:
    """A card, which code can tell from another only by its colour and its value.

    Each is worked out when it is first read, since a sort merges many cards that never are.
    ``depth`` counts the merges that made this one.
    """

    def __init__(self, find: Callable[[str], Diagram], depth: int = 0) -> None:
        self.attribute = cache(find)
        self.depth = depth


class Loop:
    """The runs that have left a loop, and those that wait for its next round."""

    broken = FALSE
    continued = FALSE


class Frame:
    """The variables of one call or comprehension."""

    def __init__(self, names: Iterable[str], outer: "Frame | None") -> None:
        self.variables: dict[str, Assignments] = {name: [] for name in names}
        self.outer = outer
        self.returned: Assignments = []
        self.loops: list[Loop] = []

    def find(self, name: str) -> Assignments | None:
        frame: Frame | None = self
        while frame:
            if name in frame.variables:
                return frame.variables[name]
            frame = frame.outer
        return None


class Execution(Diagrams):
    """``active`` is the condition that a run reaches this point. A value means nothing elsewhere.

    Card code cannot catch an error, so a run that fails just stops being active. A run must not
    be one that the plain interpreter would cut off, so steps and depth are over-estimated here,
    and code that comes near either limit is unsupported.
    """

    def __init__(self, max_work: int) -> None:
        super().__init__(max_work)
        self.active = TRUE
        self.side_effects = 0
        self._steps = 0
        self._frames = 0

    def spend(self, steps: int) -> None:
        self.count_work()
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise Unsupported("steps")

    @contextmanager
    def nested(self, depth: int) -> Iterator[None]:
        self._frames += depth
        if self._frames > _MAX_DEPTH:
            raise Unsupported("depth")
        yield
        self._frames -= depth

    def choose(self, condition: Diagram, yes: Diagram, no: Diagram) -> Diagram:
        """A choice between two cards is one new card, which keeps its diagrams small."""
        one, other = yes.value, no.value
        if type(one) is Card and type(other) is Card and condition.level != LEAF and yes is not no:
            depth = 1 + max(one.depth, other.depth)
            if depth <= _MAX_MERGES:

                def find(name: str) -> Diagram:
                    return self.choose(condition, one.attribute(name), other.attribute(name))

                return self.reference(Card(find, depth))
        return super().choose(condition, yes, no)

    def require(self, condition: Diagram) -> None:
        """Fail the runs in which a condition does not hold."""
        self.active = self.both(self.active, condition)

    def simplified(self, condition: Diagram) -> Diagram:
        """A constant, if the active runs agree on the condition."""
        if condition is TRUE:
            return TRUE
        within = self.both(self.active, condition)
        if within is FALSE:
            return FALSE
        return TRUE if within is self.active else condition

    def compute(self, function: Callable[..., Any], *operands: Diagram) -> Diagram:
        """Apply an operation of the plain interpreter, and fail the runs in which it fails."""
        operation = self.operation(function)
        result = operation[operands]
        self.spend(operation.max_steps)
        if operation.has_failed:
            self.active = self.without(self.active, self.holds(result, ERROR))
        return result

    def holds(self, value: Diagram, leaf: Diagram) -> Diagram:
        """The condition that a value ends at this leaf."""
        found: dict[Diagram, Diagram] = {leaf: TRUE}

        def visit(node: Diagram) -> Diagram:
            if node not in found:
                if node.level == LEAF or not node.kinds & leaf.kinds:
                    return FALSE
                found[node] = self.node(node.level, tuple(map(visit, node.branches)))
            return found[node]

        return visit(value)

    def parts(self, value: Diagram) -> list[tuple[Diagram, Diagram]]:
        """A value split into its scalars and each object, after the condition for each part."""
        if value.is_scalar or value.level == LEAF:
            return [(TRUE, value)]
        parts = [(self.holds(value, leaf), leaf) for leaf in self.references(value)]
        is_scalar = self.operation(_is_scalar)[value,]
        if is_scalar is not FALSE:
            parts.append((is_scalar, self.choose(is_scalar, value, NONE)))
        return parts

    def cases(self, cases: Iterable[tuple[Diagram, Callable[[], Diagram | None]]]) -> Diagram:
        """Do each piece of work for the active runs that meet its condition, and merge the results.

        Every run must meet exactly one of the conditions.
        """
        before = self.active
        result = None
        remaining = []
        any_left = False
        for condition, work in cases:
            self.active = entered = self.both(before, condition)
            if entered is not FALSE:
                value = work() or NONE
                any_left = any_left or self.active is not entered
                if self.active is not FALSE:
                    remaining.append(self.active)
                    result = self.choose(condition, value, result or value)
        self.active = self.union(remaining) if any_left else before
        return result or NONE

    def branch(
        self,
        condition: Diagram,
        yes: Callable[[], Diagram | None],
        no: Callable[[], Diagram | None] = lambda: None,
    ) -> Diagram:
        if condition.level == LEAF and self.active is not FALSE:
            return (yes() if condition is TRUE else no()) or NONE
        return self.cases([(condition, yes), (self.negation(condition), no)])

    def for_parts(self, value: Diagram, work: Callable[[Diagram], Diagram | None]) -> Diagram:
        """Do some work on each of a value's ``parts``."""
        return self.cases([(where, partial(work, part)) for where, part in self.parts(value)])

    def for_leaves(self, value: Diagram, work: Callable[[Diagram], None]) -> None:
        """Do some work for each constant that a value can be."""
        seen = {value: None}
        unvisited = [value]
        while unvisited:
            self.count_work()
            for branch in unvisited.pop().branches:
                if branch not in seen:
                    seen[branch] = None
                    unvisited.append(branch)
        leaves = [node for node in seen if node.level == LEAF]
        self.cases((self.holds(value, leaf), partial(work, leaf)) for leaf in leaves)

    def union(self, conditions: Iterable[Diagram]) -> Diagram:
        found = FALSE
        for condition in conditions:
            found = self.either(found, condition)
        return found

    def load(self, assignments: Assignments) -> Diagram:
        """The newest value in each active run. A run that has given it none fails."""
        needed = []
        unset = self.active
        for where, value in reversed(assignments):
            self.count_work()
            still_unset = self.without(unset, where)
            if still_unset is not unset:
                needed.append((where, value))
            unset = still_unset
            if unset is FALSE:
                break
        self.active = self.without(self.active, unset)
        result = needed.pop()[1] if needed else NONE
        for where, value in reversed(needed):
            result = self.choose(where, value, result)
        return result

    def store(self, frame: Frame, name: str, value: Diagram) -> None:
        assignments = frame.find(name)
        assert assignments is not None, "every name that is given a value is declared"
        assignments.append((self.active, value))
        if name not in frame.variables:
            self.side_effects += 1


def _is_scalar(machine: Machine, value: object) -> bool:
    return value is None or isinstance(value, int | float | str | range)
