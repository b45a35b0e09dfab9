"""Arithmetic, comparison and indexing. Each checks what its result will cost before making it."""

import ast
import operator
from collections.abc import Callable
from itertools import chain
from typing import Any

from cobblekey.cards.language import sets
from cobblekey.cards.language.machine import (
    MAX_BITS,
    MAX_ITEMS,
    BudgetExceeded,
    Machine,
    RunError,
    error_code,
)
from cobblekey.cards.language.text import percent
from cobblekey.cards.language.values import (
    SCALARS,
    SEQUENCES,
    SET_VIEWS,
    Card,
    Lazy,
    Routine,
    Set,
    bounded,
    charge,
    charge_lookup,
    collect,
)

Operation = Callable[[Machine, Any, Any], Any]
_ITEMS: type = type({}.items())
# Python lets these take an index, as in list[int], and makes a type hint of it.
_GENERIC = frozenset(["dict", "enumerate", "list", "set", "tuple", "type"])


def add(machine: Machine, left: Any, right: Any) -> Any:
    return bounded(machine, left + right)


def _multiply(machine: Machine, left: Any, right: Any) -> Any:
    if type(left) in SEQUENCES and isinstance(right, int):
        machine.allocate(max(len(left), 1) * right)
        return left * max(right, 0)
    if type(right) in SEQUENCES and isinstance(left, int):
        return _multiply(machine, right, left)
    return bounded(machine, left * right)


def power(machine: Machine, base: Any, exponent: Any) -> Any:
    if isinstance(base, int) and isinstance(exponent, int):
        if (base.bit_length() - 1) * exponent > MAX_BITS and abs(base) > 1:
            raise BudgetExceeded("size")
        machine.spend(exponent.bit_length())
    result = base**exponent
    if isinstance(result, complex):
        raise RunError("unsupported")
    return bounded(machine, result)


def _shift_left(machine: Machine, number: Any, places: Any) -> Any:
    if isinstance(number, int) and isinstance(places, int) and places > MAX_BITS:
        raise BudgetExceeded("size")
    return bounded(machine, number << places)


def _remainder(machine: Machine, left: Any, right: Any) -> Any:
    return percent(machine, left, right) if type(left) is str else left % right


def _on_views(machine: Machine, combine: Operation, left: Any, right: Any) -> Any:
    try:
        return combine(machine, sets.make_set(machine, left), right)
    except (RunError, TypeError) as failure:
        # Python hashes only some of the items here, so an unhashable one may not be an error.
        if error_code(failure) == "type" and _ITEMS in (type(left), type(right)):
            raise RunError("unsupported") from None
        raise


def _or_on_sets(plain: Callable[[Any, Any], Any], combine: Operation) -> Operation:
    def operate(machine: Machine, left: Any, right: Any) -> Any:
        if type(left) is Set and type(right) is Set:
            return combine(machine, left, right)
        if type(left) in SET_VIEWS or type(right) in SET_VIEWS:
            return _on_views(machine, combine, left, right)
        if type(left) is dict and type(right) is dict:
            machine.spend(charge(machine, right.keys()) * (len(left) >> 4))
            charge(machine, left.keys())
        return bounded(machine, plain(left, right))

    return operate


BINARY: dict[type[ast.operator], Operation] = {
    ast.Add: add,
    ast.Sub: _or_on_sets(operator.sub, sets.difference),
    ast.Mult: _multiply,
    ast.Div: lambda machine, left, right: left / right,
    ast.FloorDiv: lambda machine, left, right: left // right,
    ast.Mod: _remainder,
    ast.Pow: power,
    ast.LShift: _shift_left,
    ast.RShift: lambda machine, left, right: left >> right,
    ast.BitAnd: _or_on_sets(operator.and_, sets.intersection),
    ast.BitOr: _or_on_sets(operator.or_, sets.union),
    ast.BitXor: _or_on_sets(operator.xor, sets.symmetric_difference),
}
# Where both sides are whole numbers, these need no check beforehand.
ON_WHOLE_NUMBERS: dict[type[ast.operator], Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
UNARY: dict[type[ast.unaryop], Callable[[Any], Any]] = {
    ast.Not: operator.not_,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    # Python 3.12 warns about ~True.
    ast.Invert: lambda number: ~(int(number) if type(number) is bool else number),
}


def extend(machine: Machine, items: list[Any], more: Any, /) -> None:
    if type(more) is not Lazy:
        more = collect(machine, more)
    # One at a time, since a lazy source may be reading the list that it extends.
    for item in more:
        items.append(item)
        if len(items) > MAX_ITEMS:
            raise BudgetExceeded("size")


def update(machine: Machine, table: dict[Any, Any], more: Any = (), /, **named: Any) -> None:
    if type(more) is not Lazy:
        more = collect(machine, more.items() if type(more) is dict else more)
    for pair in chain(more, named.items()):
        key, value = collect(machine, pair)
        set_key(machine, table, key, value)


def in_place(machine: Machine, kind: type[ast.operator], left: Any, right: Any) -> Any:
    """``left += right`` and the like, which change a list, dict or set rather than copy it."""
    if type(left) not in (list, dict, Set):
        return BINARY[kind](machine, left, right)
    machine.allow_change()
    if type(left) is list and kind is ast.Add:
        extend(machine, left, right)
    elif type(left) is dict and kind is ast.BitOr:
        update(machine, left, right)
    elif type(left) is list and kind is ast.Mult:
        left[:] = _multiply(machine, left, right)
    elif type(left) is Set and type(right) is Set:
        sets.refill(left, BINARY[kind](machine, left, right))
    else:
        return BINARY[kind](machine, left, right)
    return left


def contains(machine: Machine, item: Any, group: Any) -> bool:
    kind = type(group)
    if kind is Set or kind is dict:
        charge_lookup(machine, item, len(group))
    elif kind is range:
        if not isinstance(item, int):
            machine.spend(len(group))
    elif kind is Lazy:
        return any(other is item or equal(machine, other, item) for other in group)
    elif kind is str:
        machine.spend(charge(machine, group) * charge(machine, item))
    else:
        charge(machine, item)
        charge(machine, group)
    return item in group


def _comparing(plain: Callable[[Any, Any], Any]) -> Operation:
    def compare(machine: Machine, left: Any, right: Any) -> Any:
        if type(left) not in SCALARS and type(right) not in SCALARS:
            charge(machine, left)
            charge(machine, right)
            if type(left) is Card and type(right) is Card:
                machine.last_card = right.index
        return plain(left, right)

    return compare


# Where either side is a scalar, these take no time worth counting.
ON_SCALARS: dict[type[ast.cmpop], Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
}
COMPARISONS: dict[type[ast.cmpop], Operation] = {
    **{kind: _comparing(plain) for kind, plain in ON_SCALARS.items()},
    ast.In: contains,
    ast.NotIn: lambda machine, item, group: not contains(machine, item, group),
}
equal = COMPARISONS[ast.Eq]


def _check_key(machine: Machine, table: dict[Any, Any], key: Any) -> None:
    if type(key) is slice:  # hashable from Python 3.12 only
        raise RunError("type")
    charge_lookup(machine, key, len(table))


def get_item(machine: Machine, group: Any, key: Any) -> Any:
    if type(group) is dict:
        _check_key(machine, group, key)
    elif isinstance(group, Routine) and group.name in _GENERIC:
        raise RunError("unsupported")
    elif type(key) is slice:
        part = group[key]
        if type(part) is range:
            bounded(machine, part.step)
        return bounded(machine, part)
    return group[key]


def set_key(machine: Machine, table: dict[Any, Any], key: Any, value: Any) -> None:
    _check_key(machine, table, key)
    table[key] = value
    if len(table) > MAX_ITEMS:
        raise BudgetExceeded("size")


def set_item(machine: Machine, group: Any, key: Any, value: Any) -> None:
    machine.allow_change()
    if type(group) is dict:
        set_key(machine, group, key, value)
    elif type(group) is list and type(key) is slice:
        key.indices(len(group))  # a bad slice is reported before a bad value
        group[key] = collect(machine, value)
        machine.allocate(len(group))
    else:
        group[key] = value


def delete_item(machine: Machine, group: Any, key: Any) -> None:
    machine.allow_change()
    if type(group) is dict:
        _check_key(machine, group, key)
    machine.allocate(len(group))
    del group[key]
