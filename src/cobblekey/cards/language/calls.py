"""Calls, and the ``*`` and ``**`` that spread a collection into one."""

import ast
from collections.abc import Callable
from typing import Any

from cobblekey.cards.language.built_ins import BUILT_INS, IGNORE_ORDER
from cobblekey.cards.language.comprehensions import comprehension, refuse_set
from cobblekey.cards.language.machine import MACHINE, Evaluate, Frame, RunError
from cobblekey.cards.language.operators import extend
from cobblekey.cards.language.scopes import Scope
from cobblekey.cards.language.values import Routine, collect_any_order

_KEEP_ORDER = frozenset(
    ["dict", "enumerate", "filter", "list", "map", "repr", "reversed", "str", "tuple", "zip"]
)


def spread(
    nodes: list[ast.expr], scope: Scope, any_order: bool = False
) -> Callable[[Frame], list[Any]]:
    """The values of a list of expressions, some of which may be starred."""
    starred = [isinstance(node, ast.Starred) for node in nodes]
    parts = []
    for node in nodes:
        if isinstance(node, ast.Starred) and not any_order:
            refuse_set(node.value, scope)
        parts.append(scope.build(node.value if isinstance(node, ast.Starred) else node))

    def unstarred(frame: Frame) -> list[Any]:
        # On Python 3.11 a comprehension would take the stack frame that is budgeted for tracing.
        items = []
        for part in parts:
            items.append(part(frame))
        return items

    def evaluate(frame: Frame) -> list[Any]:
        machine = frame[MACHINE]
        items: list[Any] = []
        for part, star in zip(parts, starred, strict=True):
            more = part(frame) if star else [part(frame)]
            extend(machine, items, list(collect_any_order(machine, more)) if any_order else more)
        return items

    return evaluate if any(starred) else unstarred


def _keywords(nodes: list[ast.keyword], scope: Scope) -> Callable[[Frame], dict[str, Any]]:
    parts = [(node.arg, scope.build(node.value)) for node in nodes]

    def evaluate(frame: Frame) -> dict[str, Any]:
        keywords: dict[str, Any] = {}
        for name, part in parts:
            more = {name: part(frame)} if name else part(frame)
            if type(more) is not dict:
                raise RunError("type")
            frame[MACHINE].spend(4 + 2 * len(more))
            if any(type(key) is not str or key in keywords for key in more):
                raise RunError("arguments")
            keywords.update(more)
        frame[MACHINE].allocate(len(keywords))
        return keywords

    return evaluate


def _in_any_order(node: ast.expr, scope: Scope, consumer: str) -> Evaluate:
    """The argument of a built-in that ignores order, as in ``sorted(list(set(values)))``."""
    match node:
        case ast.ListComp():
            return comprehension(node, scope, consumer)
        case ast.GeneratorExp() if consumer != "len":
            return comprehension(node, scope, consumer)
        case ast.Call(func, [inner], []) if scope.built_in(func) in ("list", "tuple"):
            if not isinstance(inner, ast.Starred):
                items = _in_any_order(inner, scope, "list")
                return lambda frame: collect_any_order(frame[MACHINE], items(frame))
    return scope.build(node)


def call(node: ast.Call, scope: Scope) -> Evaluate:
    name = scope.built_in(node.func)
    if name in _KEEP_ORDER or (isinstance(node.func, ast.Attribute) and node.func.attr == "join"):
        for argument in node.args:
            refuse_set(argument, scope)
    if name and len(node.args) == 1 and not isinstance(node.args[0], ast.Starred):
        work = BUILT_INS[name].work
        first = node.args[0]
        only = _in_any_order(first, scope, name) if name in IGNORE_ORDER else scope.build(first)
        if node.keywords:
            named = _keywords(node.keywords, scope)
            return lambda frame: work(frame[MACHINE], only(frame), **named(frame))
        if name == "len":
            return lambda frame: len(only(frame))
        return lambda frame: work(frame[MACHINE], only(frame))
    callee = scope.build(node.func)
    args = spread(node.args, scope)
    keywords = _keywords(node.keywords, scope) if node.keywords else None

    def evaluate(frame: Frame) -> Any:
        routine = callee(frame)
        values = args(frame)
        named = keywords(frame) if keywords else {}
        if not isinstance(routine, Routine):
            raise RunError("type")
        frame[MACHINE].steps += 2
        return routine.call(frame[MACHINE], values, named)

    return evaluate
