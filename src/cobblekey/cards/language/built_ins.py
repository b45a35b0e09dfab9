"""The built-in functions. Each takes the machine first, and otherwise has Python's signature."""

import ast
import operator
from bisect import insort
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from cobblekey.cards.language import operators
from cobblekey.cards.language.machine import MAX_WIDTH, UNSET, BudgetExceeded, Machine, RunError
from cobblekey.cards.language.sets import make_set
from cobblekey.cards.language.text import convert, format_value, stable
from cobblekey.cards.language.values import (
    SCALARS,
    Lazy,
    Routine,
    Set,
    Unordered,
    bounded,
    call,
    charge,
    collect,
    collect_any_order,
    indistinguishable,
    without_effects,
)

# These give the same answer for every order of their items, or notice when they would not.
IGNORE_ORDER = frozenset(["all", "any", "len", "max", "min", "set", "sorted", "sum"])
TYPES: dict[str, type] = {
    **{kind.__name__: kind for kind in (bool, dict, float, int, list, range, str, tuple)},
    "set": Set,
}
# The built-ins that are classes in Python, though cards treat only TYPES as such.
_CLASSES = frozenset([*TYPES, "enumerate", "filter", "map", "reversed", "type", "zip"])
# The longest range that a 32-bit Python can measure.
_MAX_RANGE = 2**31 - 1


class BuiltIn(Routine):
    __slots__ = ("work",)

    def __init__(self, name: str, work: Callable[..., Any]) -> None:
        self.name = name
        self.work = work

    def call(self, machine: Machine, args: list[Any], keywords: dict[str, Any]) -> Any:
        return self.work(machine, *args, **keywords)

    def __or__(self, other: object) -> Any:
        """Python makes a union of ``int | str``, so it is no type error."""
        is_class = other is None or (type(other) is BuiltIn and other.name in _CLASSES)
        if self.name in _CLASSES and is_class:
            raise RunError("unsupported")
        return NotImplemented

    __ror__ = __or__


def _on_scalars(plain: Callable[..., Any]) -> Callable[..., Any]:
    def work(machine: Machine, /, *args: Any, **keywords: Any) -> Any:
        for value in (*args, *keywords.values()):
            if type(value) not in SCALARS:
                raise RunError("type")
            charge(machine, value)
        return bounded(machine, plain(*args, **keywords))

    return work


_plain_int = _on_scalars(int)


def _int(machine: Machine, /, *args: Any, **keywords: Any) -> Any:
    # Python's own limit on digits can be set as low as this.
    if args and type(args[0]) is str and len(args[0]) > 640:
        raise BudgetExceeded("size")
    if args and type(args[0]) not in SCALARS:
        int(0, *args[1:], **keywords)  # a bad base is reported before a bad value
    return _plain_int(machine, *args, **keywords)


def _chr(number: int, /) -> str:
    if not 0 <= operator.index(number) <= 0x10FFFF:
        raise RunError("value" if -(2**31) <= number < 2**31 else "overflow")
    return stable(chr(number))


def _round(machine: Machine, /, number: Any, ndigits: Any = None) -> Any:
    if isinstance(ndigits, int):
        if abs(ndigits) > MAX_WIDTH:
            raise BudgetExceeded("size")
        machine.spend(10 + abs(ndigits))
    return bounded(machine, round(number, ndigits))


def _pow(machine: Machine, /, base: Any, exp: Any, mod: Any = None) -> Any:
    if mod is None:
        return operators.power(machine, base, exp)
    if isinstance(exp, int) and isinstance(mod, int):
        machine.spend((exp.bit_length() + mod.bit_length()) * (1 + (mod.bit_length() >> 6)))
    return pow(base, exp, mod)


def _range(machine: Machine, /, *args: Any) -> range:
    numbers = range(*args)
    # Sliced, because len() overflows on a very long range.
    if numbers[_MAX_RANGE:]:
        raise BudgetExceeded("size")
    return numbers


def _adds_exactly(number: Any) -> bool:
    """Whether sums of such numbers never round, so that their order does not matter."""
    return isinstance(number, int | float) and abs(number) < 2**30 and number * 1024 % 1 == 0


def _sum(machine: Machine, items: Any, /, start: Any = 0) -> Any:
    if type(start) is str:
        raise RunError("type")
    if type(items) is range:
        machine.spend(len(items))
    elif type(items) is not Lazy:
        items = collect_any_order(machine, items)
    if type(items) is Unordered and len(items) > 1:
        numbers = [start, *items]
        if not all(isinstance(n, int) for n in numbers) and not all(map(_adds_exactly, numbers)):
            raise RunError("set_order")
    # Left to right: Python's own sum rounds floats differently from 3.12 on.
    total = start
    for item in items:
        total = total + item if type(item) is int else operators.add(machine, total, item)
    return bounded(machine, total)


def _keys(machine: Machine, items: list[Any], key: Any) -> list[Any]:
    def work() -> list[Any]:
        return [call(machine, key, item) for item in items]

    if type(items) is not Unordered:
        return items if key is None else work()
    charge(machine, items)
    return items if key is None else list(without_effects(machine, work))


def sort(machine: Machine, items: Any, /, *, key: Any = None, reverse: Any = False) -> list[Any]:
    found = collect_any_order(machine, items)
    backwards = bool(operator.index(reverse))
    keys = _keys(machine, found, key)
    machine.spend(charge(machine, keys) * (1 + (len(keys).bit_length() >> 1)))
    places = range(len(keys))
    if type(found) is not Unordered and set(map(type, keys)) in ({int}, {str}):
        return [found[place] for place in sorted(places, key=keys.__getitem__, reverse=backwards)]
    # Which pairs Python's sort compares, and so which cards it reads, changes with its version.
    order: list[int] = []
    for place in reversed(places) if backwards else places:
        insort(order, place, key=keys.__getitem__)
    for low, high in pairwise(order):
        if keys[low] < keys[high]:
            continue
        if type(found) is Unordered and not indistinguishable(found[low], found[high]):
            raise RunError("set_order")
        if keys[low] != keys[high]:  # sets and NaN have no full order
            raise RunError("unsupported")
    return [found[place] for place in (reversed(order) if backwards else order)]


def _extreme(kind: type[ast.cmpop]) -> Callable[..., Any]:
    beats = operators.COMPARISONS[kind]

    def work(machine: Machine, /, *args: Any, key: Any = None, default: Any = UNSET) -> Any:
        if not args or (len(args) > 1 and default is not UNSET):
            raise RunError("type")
        items = args[0] if len(args) == 1 else args
        if type(items) is Set:
            items = collect_any_order(machine, items)
        keys = _keys(machine, items, key) if type(items) is Unordered else None
        best, best_key = default, UNSET
        for place, item in enumerate(items):
            machine.spend(2)
            if keys:
                score = keys[place]
            elif key is None:
                score = item
            else:
                score = call(machine, key, item)
            if best_key is UNSET or beats(machine, score, best_key):
                best, best_key = item, score
        if best is UNSET:
            raise RunError("empty")
        if keys:
            # Among a set's members, a tie would be settled by their order.
            for item, score in zip(items, keys, strict=True):
                if not (
                    beats(machine, best_key, score) or item is best or indistinguishable(item, best)
                ):
                    raise RunError("set_order")
        return best

    return work


def _truth(plain: Callable[[Any], bool]) -> Callable[..., bool]:
    def work(machine: Machine, items: Any, /) -> bool:
        return plain(items if type(items) is Lazy else collect_any_order(machine, items))

    return work


def _dict(machine: Machine, items: Any = (), /, **named: Any) -> dict[Any, Any]:
    table: dict[Any, Any] = {}
    operators.update(machine, table, items, **named)
    return table


def _enumerate(machine: Machine, /, iterable: Any, start: Any = 0) -> Lazy:
    return Lazy(machine, enumerate(iterable, start))


def _zip(machine: Machine, /, *sources: Any, strict: Any = False) -> Lazy:
    rows = zip(*sources, strict=strict)
    return Lazy(machine, map(lambda row: bounded(machine, row), rows))  # noqa: C417


def _map(machine: Machine, routine: Any, first: Any, /, *others: Any) -> Lazy:
    def apply(*items: Any) -> Any:
        machine.spend(len(items))
        return call(machine, routine, *items)

    return Lazy(machine, map(apply, first, *others), frames=12)


def _filter(machine: Machine, routine: Any, items: Any, /) -> Lazy:
    def keep(item: Any) -> Any:
        machine.spend(1)
        return item if routine is None else call(machine, routine, item)

    return Lazy(machine, filter(keep, items), frames=12)


def _iter(machine: Machine, items: Any, last: Any = UNSET, /) -> Lazy:
    if last is not UNSET:
        raise RunError("unsupported")
    return items if type(items) is Lazy else Lazy(machine, iter(items))


def _next(machine: Machine, items: Any, default: Any = UNSET, /) -> Any:
    return next(items) if default is UNSET else next(items, default)


def _isinstance(machine: Machine, value: Any, kinds: Any, /) -> bool:
    charge(machine, kinds)
    if type(kinds) is tuple:
        return any(_isinstance(machine, value, kind) for kind in kinds)
    if type(kinds) is not BuiltIn or kinds.name not in _CLASSES:
        raise RunError("type")
    if kinds.name not in TYPES:
        raise RunError("unsupported")
    return isinstance(value, TYPES[kinds.name])


def _str(
    machine: Machine, /, object: Any = UNSET, encoding: Any = UNSET, errors: Any = UNSET
) -> str:
    if encoding is not UNSET or errors is not UNSET:
        raise RunError("unsupported")
    return convert(machine, "" if object is UNSET else object, "s")


def _type(machine: Machine, value: Any, /, *more: Any) -> BuiltIn:
    if more:  # with three arguments, Python makes a class
        raise RunError("unsupported" if len(more) == 2 else "type")
    for name, kind in TYPES.items():
        if type(value) is kind:
            return BUILT_INS[name]
    raise RunError("unsupported")


def _print(
    machine: Machine,
    /,
    *values: Any,
    sep: Any = None,
    end: Any = None,
    file: Any = None,
    flush: Any = False,
) -> None:
    if file is not None:
        raise RunError("unsupported")
    if not isinstance(sep, str | None) or not isinstance(end, str | None):
        raise RunError("type")
    texts = [convert(machine, value, "s") for value in values]
    machine.write(texts, " " if sep is None else sep, "\n" if end is None else end)


_WORK: dict[str, Callable[..., Any]] = {
    **{plain.__name__: _on_scalars(plain) for plain in (abs, bin, divmod, hex, oct, ord)},
    "all": _truth(all),
    "any": _truth(any),
    "bool": lambda machine, value=False, /: bool(value),
    "chr": _on_scalars(_chr),
    "dict": _dict,
    "enumerate": _enumerate,
    "filter": _filter,
    "float": _on_scalars(float),
    "format": format_value,
    "int": _int,
    "isinstance": _isinstance,
    "iter": _iter,
    "len": lambda machine, items, /: len(items),
    "list": lambda machine, items=(), /: collect(machine, items),
    "map": _map,
    "max": _extreme(ast.Gt),
    "min": _extreme(ast.Lt),
    "next": _next,
    "pow": _pow,
    "print": _print,
    "range": _range,
    "repr": lambda machine, value, /: convert(machine, value, "r"),
    "reversed": lambda machine, items, /: Lazy(machine, reversed(items)),
    "round": _round,
    "set": make_set,
    "sorted": sort,
    "str": _str,
    "sum": _sum,
    "tuple": lambda machine, items=(), /: tuple(collect(machine, items)),
    "type": _type,
    "zip": _zip,
}
BUILT_INS = {name: BuiltIn(name, work) for name, work in _WORK.items()}
