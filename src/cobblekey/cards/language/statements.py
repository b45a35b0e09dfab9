"""Each kind of statement, as a closure that returns None or the way in which it leaves a block."""

import ast
from collections.abc import Callable
from typing import Any

from cobblekey.cards.language import operators
from cobblekey.cards.language.allow_list import is_docstring
from cobblekey.cards.language.comprehensions import refuse_set
from cobblekey.cards.language.functions import function
from cobblekey.cards.language.machine import (
    MACHINE,
    MAX_STEPS,
    RETURNED,
    BudgetExceeded,
    Evaluate,
    Frame,
    RunError,
)
from cobblekey.cards.language.patterns import case
from cobblekey.cards.language.scopes import Scope, cost
from cobblekey.cards.language.source import elif_of
from cobblekey.cards.language.targets import deletion, target

BREAK, CONTINUE, RETURN = 1, 2, 3


def block(nodes: list[ast.stmt], scope: Scope) -> Evaluate:
    statements = [
        (node.lineno, cost(node), _statement(node, scope))
        for node in nodes
        if not is_docstring(node) and not isinstance(node, ast.Nonlocal)
    ]

    def run(frame: Frame) -> Any:
        machine = frame[MACHINE]
        for line, steps, statement in statements:
            machine.line = line
            machine.steps += steps
            if machine.steps > MAX_STEPS:
                raise BudgetExceeded("steps")
            if leaving := statement(frame):
                return leaving
        return None

    return run


def _statement(node: ast.stmt, scope: Scope) -> Evaluate:
    if build := _COMPOUND.get(type(node)):
        return build(node, scope)
    return scope.hooks.step(node, scope, _SIMPLE[type(node)](node, scope))


def _if(node: ast.If, scope: Scope) -> Evaluate:
    chain = [node]
    while following := elif_of(chain[-1]):
        chain.append(following)
    test, body = scope.step(node.test), block(node.body, scope)
    branches = [
        (link.lineno, cost(link), scope.step(link.test), block(link.body, scope))
        for link in chain[1:]
    ]
    otherwise = block(chain[-1].orelse, scope) if chain[-1].orelse else None

    def run(frame: Frame) -> Any:
        if test(frame):
            return body(frame)
        for line, steps, holds, branch in branches:
            frame[MACHINE].line = line
            frame[MACHINE].spend(steps)
            if holds(frame):
                return branch(frame)
        return otherwise(frame) if otherwise else None

    return run


def _while(node: ast.While, scope: Scope) -> Evaluate:
    test, body = scope.step(node.test), block(node.body, scope)
    otherwise = block(node.orelse, scope)
    line, steps = node.lineno, cost(node)

    def run(frame: Frame) -> Any:
        machine = frame[MACHINE]
        while test(frame):
            leaving = body(frame)
            if leaving and leaving != CONTINUE:
                return None if leaving == BREAK else leaving
            machine.line = line
            machine.spend(steps)
        return otherwise(frame)

    return run


def _for(node: ast.For, scope: Scope) -> Evaluate:
    refuse_set(node.iter, scope)
    items = scope.hooks.step(node, scope, scope.build(node.iter))
    store = scope.hooks.step(node.target, scope, target(node.target, scope))
    body, otherwise = block(node.body, scope), block(node.orelse, scope)
    line, steps = node.lineno, 1 + cost(node.target)

    def run(frame: Frame) -> Any:
        machine = frame[MACHINE]
        for item in items(frame):
            machine.spend(steps)
            store(frame, item)
            leaving = body(frame)
            if leaving and leaving != CONTINUE:
                return None if leaving == BREAK else leaving
            machine.line = line
        return otherwise(frame)

    return run


def _match(node: ast.Match, scope: Scope) -> Evaluate:
    subject = scope.hooks.step(node, scope, scope.build(node.subject))
    cases = [
        (each.pattern.lineno, case(each, scope), block(each.body, scope)) for each in node.cases
    ]

    def run(frame: Frame) -> Any:
        value = subject(frame)
        for line, takes, body in cases:
            frame[MACHINE].line = line
            if takes(frame, value):
                return body(frame)
        return None

    return run


def _return(node: ast.Return, scope: Scope) -> Evaluate:
    value = scope.build(node.value or ast.Constant(None))

    def run(frame: Frame) -> int:
        frame[RETURNED] = value(frame)
        return RETURN

    return run


def _assign(node: ast.Assign | ast.AnnAssign, scope: Scope) -> Evaluate:
    # Type hints are never evaluated.
    if node.value is None:
        return lambda frame: None
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    if any(isinstance(each, ast.Tuple | ast.List) for each in targets):
        refuse_set(node.value, scope)
    source, stores = scope.build(node.value), [target(each, scope) for each in targets]

    def run(frame: Frame) -> None:
        value = source(frame)
        for store in stores:
            store(frame, value)

    return run


def _augment(node: ast.AugAssign, scope: Scope) -> Evaluate:
    kind, source = type(node.op), scope.build(node.value)
    if isinstance(node.target, ast.Name):
        load, store = scope.load(node.target), scope.store(node.target.id)
        return lambda frame: store(
            frame, operators.in_place(frame[MACHINE], kind, load(frame), source(frame))
        )
    assert isinstance(node.target, ast.Subscript)
    owner, place = scope.build(node.target.value), scope.build(node.target.slice)

    def run(frame: Frame) -> None:
        machine, group, key = frame[MACHINE], owner(frame), place(frame)
        old = operators.get_item(machine, group, key)
        new = operators.in_place(machine, kind, old, source(frame))
        operators.set_item(machine, group, key, new)

    return run


def _for_effect(parts: list[Evaluate]) -> Evaluate:
    def run(frame: Frame) -> None:
        for part in parts:
            part(frame)

    return run


def _assert(node: ast.Assert, scope: Scope) -> Evaluate:
    test, message = scope.build(node.test), scope.build(node.msg or ast.Constant(None))

    def run(frame: Frame) -> None:
        if not test(frame):
            message(frame)
            raise RunError("assert")

    return run


def _define(node: ast.FunctionDef, scope: Scope) -> Evaluate:
    def build_body(inner: Scope) -> Evaluate:
        return inner.hooks.step(node.args, inner, block(node.body, inner))

    make, store = function(node, scope, build_body), scope.store(node.name)
    return lambda frame: store(frame, make(frame))


_COMPOUND: dict[type, Callable[[Any, Scope], Evaluate]] = {
    ast.For: _for,
    ast.If: _if,
    ast.Match: _match,
    ast.While: _while,
}
_SIMPLE: dict[type, Callable[[Any, Scope], Evaluate]] = {
    ast.AnnAssign: _assign,
    ast.Assert: _assert,
    ast.Assign: _assign,
    ast.AugAssign: _augment,
    ast.Break: lambda node, scope: lambda frame: BREAK,
    ast.Continue: lambda node, scope: lambda frame: CONTINUE,
    ast.Delete: lambda node, scope: _for_effect([deletion(each, scope) for each in node.targets]),
    ast.Expr: lambda node, scope: _for_effect([scope.build(node.value)]),
    ast.FunctionDef: _define,
    ast.Pass: lambda node, scope: lambda frame: None,
    ast.Return: _return,
}
