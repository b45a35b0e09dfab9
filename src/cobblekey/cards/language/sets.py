"""Building sets, and their operators and methods."""

from collections.abc import Callable, Iterator
from typing import Any

from cobblekey.cards.language.machine import MAX_ITEMS, BudgetExceeded, Machine, RunError
from cobblekey.cards.language.values import (
    Lazy,
    Set,
    Unordered,
    charge,
    charge_lookup,
    collect_any_order,
    indistinguishable,
)


def add(machine: Machine, group: Set, item: Any, /) -> None:
    charge_lookup(machine, item, len(group.members))
    group.members[item] = None
    if len(group.members) > MAX_ITEMS:
        raise BudgetExceeded("size")


def _update(machine: Machine, group: Set, /, *others: Any) -> None:
    for other in others:
        for item in _one_by_one(machine, other):
            add(machine, group, item)
        if type(other) is Unordered:
            # Of equal items a set keeps the first, so they must be alike in every way.
            charge(machine, group)
            kept = {member: member for member in group.members}
            if not all(kept[item] is item or indistinguishable(kept[item], item) for item in other):
                raise RunError("set_order")


def _one_by_one(machine: Machine, items: Any) -> Any:
    return items if type(items) is Lazy else collect_any_order(machine, items)


def make_set(machine: Machine, items: Any = (), /) -> Set:
    group = Set()
    _update(machine, group, items)
    return group


def _has(machine: Machine, group: Set, item: Any) -> bool:
    machine.spend(1)
    charge_lookup(machine, item, len(group))
    return item in group


def _membership(machine: Machine, group: Set, items: Any) -> Iterator[bool]:
    for item in _one_by_one(machine, items):
        if type(item) is Set:
            raise RunError("type")
        yield _has(machine, group, item)


def union(machine: Machine, group: Set, /, *others: Any) -> Set:
    result = make_set(machine, group)
    _update(machine, result, *others)
    return result


def intersection(machine: Machine, group: Set, /, *others: Any) -> Set:
    result = make_set(machine, group)
    for other in others:
        # Python keeps the smaller set's members, which matters when 1 meets True or 1.0.
        source = make_set(machine, other)
        if type(other) is Set and len(source) > len(result):
            source, result = result, source
        result = Set([item for item in source.members if _has(machine, result, item)])
    return result


def difference(machine: Machine, group: Set, /, *others: Any) -> Set:
    result = make_set(machine, group)
    for other in others:
        for item in make_set(machine, other).members:
            discard(machine, result, item)
    return result


def symmetric_difference(machine: Machine, group: Set, other: Any, /) -> Set:
    second = make_set(machine, other)
    return union(machine, difference(machine, group, second), difference(machine, second, group))


def discard(machine: Machine, group: Set, item: Any, /) -> None:
    if _has(machine, group, item):
        del group.members[item]


def _remove(machine: Machine, group: Set, item: Any, /) -> None:
    if not _has(machine, group, item):
        raise RunError("key")
    del group.members[item]


def _pop(machine: Machine, group: Set, /) -> Any:
    if len(group) > 1:
        raise RunError("set_order")
    return group.members.popitem()[0]


def _updating(combine: Callable[..., Set]) -> Callable[..., None]:
    def update(machine: Machine, group: Set, /, *others: Any) -> None:
        refill(group, combine(machine, group, *others))

    return update


def refill(group: Set, source: Set) -> None:
    # In place, so that a loop over the set notices that it has changed.
    group.members.clear()
    group.members.update(source.members)


METHODS: dict[str, Callable[..., Any]] = {
    "add": add,
    "clear": lambda machine, group, /: group.members.clear(),
    "copy": lambda machine, group, /: make_set(machine, group),
    "difference": difference,
    "difference_update": _updating(difference),
    "discard": discard,
    "intersection": intersection,
    "intersection_update": _updating(intersection),
    "isdisjoint": lambda machine, group, other, /: not any(_membership(machine, group, other)),
    "issubset": lambda machine, group, other, /: not difference(machine, group, other),
    "issuperset": lambda machine, group, other, /: all(_membership(machine, group, other)),
    "pop": _pop,
    "remove": _remove,
    "symmetric_difference": symmetric_difference,
    "symmetric_difference_update": _updating(symmetric_difference),
    "union": union,
    "update": _update,
}
