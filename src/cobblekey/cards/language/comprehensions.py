"""Comprehensions and generator expressions, and when they may iterate over a set."""

import ast
from collections.abc import Callable, Iterator
from typing import Any

from cobblekey.cards.language import sets
from cobblekey.cards.language.machine import (
    FAILURES,
    MACHINE,
    MAX_ITEMS,
    UNSET,
    BudgetExceeded,
    Evaluate,
    Frame,
    Machine,
    RunError,
)
from cobblekey.cards.language.operators import set_key
from cobblekey.cards.language.scopes import Scope, bound_names, cost, frames
from cobblekey.cards.language.source import bad_code
from cobblekey.cards.language.targets import target
from cobblekey.cards.language.values import Lazy, Set, Unordered, without_effects

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
# Takes the comprehension's frame, its clause's iterable, and whether that may be a set.
Loop = Callable[[Frame, Any, bool], Iterator[Any]]


def refuse_set(node: ast.expr, scope: Scope) -> None:
    """Refuse, at compile time, an expression that must be a set where its order would show."""
    if _is_set(node, scope):
        raise bad_code("set_order", node)


def _is_set(node: ast.expr, scope: Scope) -> bool:
    match node:
        case ast.Set() | ast.SetComp():
            return True
        case ast.Call(func):
            return scope.built_in(func) == "set"
        case ast.BinOp(left, ast.BitAnd() | ast.BitOr() | ast.BitXor() | ast.Sub(), right):
            return _is_set(left, scope) or _is_set(right, scope)
    return False


def _element(node: Comprehension, scope: Scope) -> Evaluate:
    if not isinstance(node, ast.DictComp):
        return scope.step(node.elt)
    key, value = scope.build(node.key), scope.step(node.value)
    return lambda frame: (key(frame), value(frame))


def _loop(node: Comprehension, place: int, scope: Scope, any_order: bool) -> Loop:
    clause = node.generators[place]
    store = target(clause.target, scope)
    tests = [scope.step(test) for test in clause.ifs]
    following: Loop | None = None
    if place + 1 < len(node.generators):
        source = node.generators[place + 1].iter
        if not any_order:
            refuse_set(source, scope)
        evaluate = scope.build(source)
        following = _loop(node, place + 1, scope, any_order)
        steps = cost(clause.target, *clause.ifs, source) + 2
    else:
        evaluate = _element(node, scope)
        made = (node.key, node.value) if isinstance(node, ast.DictComp) else (node.elt,)
        steps = cost(clause.target, *clause.ifs, *made)

    def loop(frame: Frame, items: Any, allows_set: bool) -> Iterator[Any]:
        spend = frame[MACHINE].spend
        if allows_set and type(items) is Set:
            items = items.members
        for item in items:
            spend(steps)
            store(frame, item)
            for test in tests:
                if not test(frame):
                    break
            else:
                if following:
                    yield from following(frame, evaluate(frame), allows_set)
                else:
                    yield evaluate(frame)

    return loop


def _as_list(machine: Machine, items: Iterator[Any]) -> list[Any]:
    found = []
    for item in items:
        found.append(item)
        if len(found) > MAX_ITEMS:
            raise BudgetExceeded("size")
    return found


def _as_set(machine: Machine, items: Iterator[Any]) -> Set:
    group = Set()
    for item in items:
        sets.add(machine, group, item)
    return group


def _as_dict(machine: Machine, pairs: Iterator[Any]) -> dict[Any, Any]:
    table: dict[Any, Any] = {}
    for key, value in pairs:
        set_key(machine, table, key, value)
    return table


def _on_line(line: int, machine: Machine, items: Iterator[Any]) -> Iterator[Any]:
    """A generator may be resumed from any line, but an error in it belongs to its own."""
    while True:
        caller = machine.line
        machine.line = line
        item = next(items, UNSET)
        machine.line = caller
        if item is UNSET:
            return
        yield item


def comprehension(node: Comprehension, scope: Scope, consumer: str | None = None) -> Evaluate:
    """``consumer`` is the built-in that takes the result, if it is one that ignores order."""
    makes_set = isinstance(node, ast.SetComp)
    any_order = bool(consumer) or makes_set
    stops_early = consumer in ("any", "all") and isinstance(node, ast.GeneratorExp)
    if not any_order:
        refuse_set(node.generators[0].iter, scope)
    source = scope.build(node.generators[0].iter)
    inner = scope.inner(bound_names(each.target for each in node.generators), is_function=False)
    loop = _loop(node, 0, inner, any_order)
    unset_slots = [UNSET] * len(inner.slots)
    depth = frames(node)

    def as_generator(machine: Machine, items: Iterator[Any]) -> Lazy:
        return Lazy(machine, items if consumer else _on_line(node.lineno, machine, items), depth)

    finishers: dict[type, Callable[[Machine, Iterator[Any]], Any]] = {
        ast.ListComp: _as_list,
        ast.SetComp: _as_set,
        ast.DictComp: _as_dict,
        ast.GeneratorExp: as_generator,
    }
    finish = finishers[type(node)]

    def evaluate(outer: Frame) -> Any:
        machine = outer[MACHINE]
        machine.spend(4)
        items = source(outer)
        frame = [machine, outer, None, *unset_slots]
        if not (any_order and type(items) is Set and len(items) > 1):
            return finish(machine, loop(frame, iter(items), False))
        try:
            found = Unordered(
                without_effects(machine, lambda: _as_list(machine, loop(frame, items, True)))
            )
        except (BudgetExceeded, RecursionError):
            raise
        except FAILURES:
            if stops_early:  # another order might have found its answer before this error
                raise RunError("set_order") from None
            raise
        return sets.make_set(machine, found) if makes_set else found

    return evaluate
