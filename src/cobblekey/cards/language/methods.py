"""The methods of lists, tuples, dicts, sets and text."""

import operator
from collections.abc import Callable
from typing import Any

from cobblekey.cards.language import operators, sets
from cobblekey.cards.language.built_ins import TYPES, BuiltIn, sort
from cobblekey.cards.language.characters import UNCOMMON, text_method
from cobblekey.cards.language.machine import MAX_ITEMS, BudgetExceeded, Machine, RunError
from cobblekey.cards.language.text import format_template, stable
from cobblekey.cards.language.values import (
    SET_VIEWS,
    Routine,
    Set,
    bounded,
    charge,
    charge_lookup,
    collect,
)

Work = Callable[..., Any]

_TEXT_METHODS = """
    capitalize casefold count endswith find index isalnum isalpha isdecimal isdigit islower
    isnumeric isspace istitle isupper lower lstrip partition removeprefix removesuffix rfind rindex
    rpartition rsplit rstrip split splitlines startswith strip swapcase title upper
"""
_CHANGES = """
    add append clear difference_update discard extend insert intersection_update pop popitem remove
    reverse setdefault sort symmetric_difference_update update
"""
_CHANGING = frozenset(_CHANGES.split())


def _on_text(name: str) -> Work:
    def work(machine: Machine, text: str, /, *args: Any, **keywords: Any) -> Any:
        machine.spend(charge(machine, text) * charge(machine, [*args, *keywords.values()]))
        if name == "splitlines":
            _check_keepends(*args, **keywords)
        result = bounded(machine, text_method(text, name)(*args, **keywords))
        return stable(result) if type(result) is str and not UNCOMMON.search(text) else result

    return work


def _check_keepends(keepends: Any = False) -> None:
    """Python 3.11 wants a C int here, and later versions take any value."""
    if not -(2**31) <= operator.index(keepends) < 2**31:
        raise RunError("overflow")


def _padding(name: str) -> Work:
    def work(machine: Machine, text: str, width: Any, /, *fill: Any) -> Any:
        machine.allocate(max(width, len(text)))
        return getattr(text, name)(max(width, 0), *fill)

    return work


def _replace(machine: Machine, text: str, old: Any, new: Any, count: Any = -1, /) -> Any:
    machine.spend(charge(machine, text) * charge(machine, old))
    times = text.count(old) if count < 0 else min(count, text.count(old))
    machine.allocate(len(text) + times * (len(new) - len(old)))
    return text.replace(old, new, count)


def _join(machine: Machine, glue: str, items: Any, /) -> str:
    parts = collect(machine, items)
    machine.allocate(sum(map(len, parts)) + len(glue) * (len(parts) - 1))
    return glue.join(parts)


def _count(machine: Machine, items: Any, item: Any, /) -> Any:
    charge(machine, item)
    charge(machine, items)
    return items.count(item)


def _index(
    machine: Machine, items: Any, item: Any, start: Any = 0, stop: Any = MAX_ITEMS, /
) -> int:
    if start is None or stop is None:
        raise RunError("type")
    # Python's own method would print the item, and so read its cards, to say that it is missing.
    for place in range(len(items))[start:stop]:
        machine.spend(1)
        if items[place] is item or operators.equal(machine, items[place], item):
            return place
    raise RunError("value")


def _append(machine: Machine, items: list[Any], item: Any, /) -> None:
    if len(items) >= MAX_ITEMS:
        raise BudgetExceeded("size")
    items.append(item)


def _on_list(name: str) -> Work:
    def work(machine: Machine, items: list[Any], /, *args: Any) -> Any:
        result = getattr(items, name)(*args)
        machine.allocate(len(items))
        return result

    return work


def _sort(machine: Machine, items: list[Any], /, **how: Any) -> None:
    # As in Python, the list looks empty to a key function, which must leave it so.
    taken = items.copy()
    items.clear()
    ordered = sort(machine, taken, **how)
    if items:
        raise RunError("value")
    items.extend(ordered)


def _remove(machine: Machine, items: list[Any], item: Any, /) -> None:
    del items[_index(machine, items, item)]


def _by_key(name: str) -> Work:
    def work(machine: Machine, table: dict[Any, Any], key: Any, /, *default: Any) -> Any:
        charge_lookup(machine, key, len(table))
        hash(key)  # an empty dict's pop skips this in some versions of Python
        result = getattr(table, name)(key, *default)
        if len(table) > MAX_ITEMS:
            raise BudgetExceeded("size")
        return result

    return work


def _without_arguments(name: str) -> Work:
    return lambda machine, table, /: getattr(table, name)()


def _from_keys(machine: Machine, keys: Any, value: Any = None, /) -> dict[Any, Any]:
    table: dict[Any, Any] = {}
    for key in collect(machine, keys):
        operators.set_key(machine, table, key, value)
    return table


def _copy_dict(machine: Machine, table: dict[Any, Any], /) -> dict[Any, Any]:
    charge(machine, table.keys())
    return table.copy()


def _each(make: Callable[[str], Work], *names: str) -> dict[str, Work]:
    return {name: make(name) for name in names}


_OF_TEXT: dict[str, Work] = {
    **_each(_on_text, *_TEXT_METHODS.split()),
    **_each(_padding, "center", "ljust", "rjust", "zfill"),
    "format": format_template,
    "join": _join,
    "replace": _replace,
}
_OF_LISTS: dict[str, Work] = {
    **_each(_on_list, "clear", "copy", "insert", "pop", "reverse"),
    "append": _append,
    "count": _count,
    "extend": operators.extend,
    "index": _index,
    "remove": _remove,
    "sort": _sort,
}
_OF_DICTS: dict[str, Work] = {
    **_each(_by_key, "get", "pop", "setdefault"),
    **_each(_without_arguments, "clear", "items", "keys", "popitem", "values"),
    "copy": _copy_dict,
    "fromkeys": lambda machine, table, /, *args: _from_keys(machine, *args),
    "update": operators.update,
}
_METHODS: dict[type, dict[str, Work]] = {
    str: _OF_TEXT,
    list: _OF_LISTS,
    tuple: {"count": _count, "index": _index},
    dict: _OF_DICTS,
    Set: sets.METHODS,
    int: _each(_without_arguments, "bit_count", "bit_length"),
    float: _each(_without_arguments, "is_integer"),
}
_METHODS[bool] = _METHODS[int]
METHOD_NAMES = frozenset(name for methods in _METHODS.values() for name in methods)


class Method(Routine):
    """A method and the value that it belongs to, as in ``key=counts.get``."""

    __slots__ = ("owner", "work")

    def __init__(self, owner: Any, name: str) -> None:
        kind = TYPES.get(owner.name) if type(owner) is BuiltIn else type(owner)
        if kind is None or name not in _METHODS.get(kind, ()):
            left_out = kind is range or (kind in SET_VIEWS and name == "isdisjoint")
            raise RunError("unsupported" if left_out else "method")
        self.name = name
        self.owner = owner
        self.work = _METHODS[kind][name]

    def call(self, machine: Machine, args: list[Any], keywords: dict[str, Any]) -> Any:
        if self.name in _CHANGING:
            machine.allow_change()
        if type(self.owner) is not BuiltIn or self.name == "fromkeys":
            return self.work(machine, self.owner, *args, **keywords)
        # Taken from the type, as in str.upper, so the value comes first.
        if not args or not isinstance(args[0], TYPES[self.owner.name]):
            raise RunError("type")
        return self.work(machine, *args, **keywords)

    def __eq__(self, other: object) -> bool:
        # Python compares the owners' addresses, and whether two equal texts share one can vary.
        if type(other) is Method:
            raise RunError("unsupported")
        return False

    def __hash__(self) -> int:
        raise RunError("unsupported")
