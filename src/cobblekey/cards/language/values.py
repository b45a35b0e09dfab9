"""The values that card code computes with, and the steps charged for traversing one.

Numbers, text, lists, tuples, dicts and ranges are Python's own. The rest are defined here, because
Python's would show a memory address or an order that changes with the hash seed.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from cobblekey.cards.language.machine import (
    MAX_BITS,
    MAX_FRAMES,
    MAX_ITEMS,
    MAX_NESTING,
    MAX_STEPS,
    BudgetExceeded,
    Machine,
    RunError,
)
from cobblekey.cards.numbers import Face

ATTRIBUTES = {"value": 0, "colour": 1}
SCALARS = frozenset([int, bool, float, str, type(None)])
SEQUENCES = frozenset([list, tuple, str])
SET_VIEWS: frozenset[type] = frozenset([type({}.keys()), type({}.items())])
VIEWS: frozenset[type] = SET_VIEWS | {type({}.values())}
# Integers smaller than this have distinct hashes on every platform.
_SMALL = 2**30


class Card:
    """A card of the run. Each place has its own object, so Python's identity shortcuts in ``in``
    and ``==`` apply only when a place is compared with itself, which reveals nothing.
    """

    __slots__ = ("face", "index", "machine")

    def __init__(self, machine: Machine, index: int, face: Face) -> None:
        self.machine = machine
        self.index = index
        self.face = face

    def read(self, attribute: int) -> int | str:
        self.machine.reads[self.index, attribute] = None
        self.machine.last_card = self.index
        return self.face[attribute]

    def _compared(self, attribute: int) -> int | str:
        # How often a dict compares its keys depends on the hash seed, so only a first read may
        # move last_card.
        if (self.index, attribute) not in self.machine.reads:
            self.machine.last_card = self.index
        self.machine.reads[self.index, attribute] = None
        return self.face[attribute]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Card):
            return False
        return self._compared(0) == other._compared(0) and self._compared(1) == other._compared(1)

    def __hash__(self) -> int:
        return hash((self.read(0), self.read(1)))

    def __repr__(self) -> str:
        return f"Card(value={self.read(0)}, colour={self.read(1)!r})"


class Set:
    """A set that keeps its members in the order of arrival, and never shows that order."""

    __slots__ = ("members",)

    def __init__(self, members: Iterable[Any] = ()) -> None:
        self.members = dict.fromkeys(members)

    def __len__(self) -> int:
        return len(self.members)

    def __iter__(self) -> Iterator[Any]:
        if len(self.members) > 1:
            raise RunError("set_order")
        return iter(self.members)

    def __contains__(self, item: object) -> bool:
        return not isinstance(item, Set) and item in self.members

    def __eq__(self, other: object) -> bool:
        return bool(self.members.keys() == _keys(other))

    def __le__(self, other: object) -> Any:
        return self.members.keys() <= _keys(other)

    def __lt__(self, other: object) -> Any:
        return self.members.keys() < _keys(other)

    def __ge__(self, other: object) -> Any:
        return self.members.keys() >= _keys(other)

    def __gt__(self, other: object) -> Any:
        return self.members.keys() > _keys(other)

    def __repr__(self) -> str:
        return f"{{{next(iter(self))!r}}}" if self.members else "set()"


def _keys(value: Any) -> Any:
    return value.members.keys() if isinstance(value, Set) else value


class Unordered(list[Any]):
    """A set's items as a list. It is passed only to built-ins that ignore order."""


class Opaque:
    """A value that Python would print with its address."""

    __slots__ = ()

    def __repr__(self) -> str:
        raise RunError("unsupported")


class Placeholder(Opaque):
    """Stands for any value or colour. Code can pass it around, but using it stops the run."""

    __slots__ = ()

    def __bool__(self) -> bool:
        raise RunError("unsupported")

    def __eq__(self, other: object) -> bool:
        raise RunError("unsupported")

    def __hash__(self) -> int:
        raise RunError("unsupported")


class Routine(Opaque):
    """Anything that card code can call."""

    __slots__ = ("name",)
    name: str

    def call(self, machine: Machine, args: list[Any], keywords: dict[str, Any]) -> Any:
        raise NotImplementedError


class Lazy(Opaque):
    """An iterator that charges steps for each item, and counts its frames against the depth."""

    __slots__ = ("created_at", "frames", "items", "machine")

    def __init__(self, machine: Machine, items: Iterator[Any], frames: int = 8) -> None:
        self.machine = machine
        self.items = items
        self.frames = frames
        self.created_at = machine.steps

    def __iter__(self) -> "Lazy":
        return self

    def __next__(self) -> Any:
        machine = self.machine
        frames, calls = machine.frames, machine.calls
        machine.frames += self.frames
        machine.steps += 2
        if machine.steps > MAX_STEPS:
            raise BudgetExceeded("steps")
        if machine.frames > MAX_FRAMES:
            raise BudgetExceeded("depth")
        if self.created_at < machine.set_loop_start:
            raise RunError("set_order")
        try:
            return next(self.items)
        finally:
            machine.frames, machine.calls = frames, calls


def call(machine: Machine, routine: Any, *args: Any) -> Any:
    if not isinstance(routine, Routine):
        raise RunError("type")
    machine.spend(2)
    return routine.call(machine, list(args), {})


def without_effects(machine: Machine, work: Callable[[], Any]) -> Any:
    """Run ``work`` on a set's members, refusing side effects and iterators made before it."""
    machine.spend(1)
    outer = machine.set_loop_start
    machine.set_loop_start = machine.steps
    try:
        return work()
    finally:
        machine.set_loop_start = outer


def charge(machine: Machine, value: Any, nesting: int = 0) -> int:
    """Charge for comparing, hashing or printing all of a value, and return the steps charged.

    A part is charged each time that it appears, as Python would visit it each time.
    """
    start = machine.steps
    kind = type(value)
    parts: Iterable[Any]
    if kind is list or kind is tuple or kind is Unordered or kind in VIEWS:
        parts = value
    elif kind is Set:
        parts = value.members
    elif kind is dict:
        parts = [*value, *value.values()]
    else:
        parts = (value,)
    if nesting >= MAX_NESTING:
        raise BudgetExceeded("size")
    steps = 1
    for part in parts:
        inner = type(part)
        if inner is int:
            steps += 1 + (part.bit_length() >> 5)
        elif inner is str:
            steps += 1 + (len(part) >> 3)
        elif inner is Card:
            steps += 8
        elif inner is range:
            steps += 4 + ((abs(part.start) + abs(part.stop) + abs(part.step)).bit_length() >> 3)
        elif inner in SCALARS or isinstance(part, Opaque):
            steps += 2
        else:
            steps += 2
            charge(machine, part, nesting + 1)
    machine.spend(steps)
    if kind is Set or kind is dict or kind in SET_VIEWS:
        # Keys can be chosen to share a hash, and then each is compared with all the others.
        machine.spend((machine.steps - start) * (len(value) >> 5))
    return machine.steps - start


def charge_lookup(machine: Machine, key: Any, among: int) -> None:
    """Charge for finding a key in a dict or set that has ``among`` entries."""
    kind = type(key)
    if kind is int:
        if among >= 64 or not -_SMALL < key < _SMALL:
            machine.spend(among >> 5)
    elif kind is not str:
        machine.spend(charge(machine, key) * (among >> 4))


def collect(machine: Machine, items: Any) -> list[Any]:
    """The items in order, as a new list."""
    if type(items) is not Lazy:
        machine.allocate(len(items))
        machine.spend(len(items))
        return list(items)
    found = []
    for item in items:
        found.append(item)
        if len(found) > MAX_ITEMS:
            raise BudgetExceeded("size")
    return found


def collect_any_order(machine: Machine, items: Any) -> list[Any]:
    """The items as a new list, which is ``Unordered`` when they have no order of their own."""
    if type(items) is Set and len(items) > 1:
        return Unordered(collect(machine, items.members))
    return items if type(items) is Unordered else collect(machine, items)


def indistinguishable(first: Any, second: Any) -> bool:
    """Whether no code could tell two values apart, as it can 1 and 1.0. Charge for them first."""
    kind = type(first)
    if kind is not type(second):
        return False
    if kind is tuple:
        return len(first) == len(second) and all(map(indistinguishable, first, second))
    if kind is float:
        return repr(first) == repr(second)
    return (kind in SCALARS or kind is Card) and bool(first == second)


def bounded(machine: Machine, value: Any) -> Any:
    """Return a new value, or raise if it is over the limits on size."""
    kind = type(value)
    if kind is int:
        if value.bit_length() > MAX_BITS:
            raise BudgetExceeded("size")
    elif kind in SEQUENCES or kind is dict or kind is Set:
        machine.allocate(len(value))
    return value
