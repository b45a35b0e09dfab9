"""Each kind of statement, and the functions that a card defines."""

import ast
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

from cobblekey.cards.language.allow_list import is_docstring
from cobblekey.cards.language.functions import body_of, names_of
from cobblekey.cards.symbolic import calls, comprehensions, expressions, operators, subscripts
from cobblekey.cards.symbolic.diagrams import FALSE, NONE, Diagram, Unsupported
from cobblekey.cards.symbolic.execution import Loop, cost, frames
from cobblekey.cards.symbolic.expressions import Evaluator, Handler
from cobblekey.cards.symbolic.iteration import MAX_ROUNDS
from cobblekey.cards.symbolic.patterns import matches

_CALL_STEPS = 12
_CALL_FRAMES = 4
_BLOCK_FRAMES = 5

_names_of = lru_cache(maxsize=1024)(names_of)


def call_function(
    outer: Evaluator, node: ast.FunctionDef | ast.Lambda, args: Sequence[Diagram]
) -> Diagram:
    execution = outer.execution
    parameters = node.args
    if parameters.posonlyargs or parameters.kwonlyargs or parameters.vararg or parameters.kwarg:
        raise Unsupported("parameters")
    if len(args) != len(parameters.args):
        raise Unsupported("arguments")
    names = _names_of(node)
    evaluator = outer.inner(names)
    for parameter, value in zip(parameters.args, args, strict=True):
        execution.store(evaluator.frame, parameter.arg, value)
    execution.spend(_CALL_STEPS + len(names))
    with execution.nested(_CALL_FRAMES + max(map(frames, body_of(node)))):
        if isinstance(node, ast.Lambda):
            execution.spend(cost(node.body))
            return evaluator.value(node.body)
        _block(evaluator, node.body)
    returned = [(execution.active, NONE), *evaluator.frame.returned]
    execution.active = execution.union(where for where, _ in returned)
    return execution.load(returned)


def _function(evaluator: Evaluator, node: ast.FunctionDef | ast.Lambda) -> Diagram:
    if any(node.args.kw_defaults):
        raise Unsupported("parameters")
    defaults = [evaluator.value(default) for default in node.args.defaults]

    def call(args: Sequence[Diagram]) -> Diagram:
        missing = len(node.args.args) - len(args)
        return call_function(
            evaluator, node, [*args, *defaults[-missing:]] if missing > 0 else args
        )

    return evaluator.execution.reference(calls.Function(call))


def _block(evaluator: Evaluator, nodes: Sequence[ast.stmt]) -> None:
    execution = evaluator.execution
    for node in nodes:
        if execution.active is FALSE:
            return
        if type(node) not in _STATEMENTS:
            raise Unsupported("statement")
        if not is_docstring(node):
            execution.spend(cost(node))
            _STATEMENTS[type(node)](evaluator, node)


def _inner_block(evaluator: Evaluator, nodes: Sequence[ast.stmt]) -> None:
    if nodes:
        with evaluator.execution.nested(_BLOCK_FRAMES):
            _block(evaluator, nodes)


def _if(evaluator: Evaluator, node: ast.If) -> None:
    yes, no = (partial(_inner_block, evaluator, nodes) for nodes in (node.body, node.orelse))
    evaluator.execution.branch(evaluator.test(node.test), yes, no)


def _round(evaluator: Evaluator, node: ast.For | ast.While, loop: Loop) -> None:
    execution = evaluator.execution
    execution.spend(cost(node))
    evaluator.frame.loops.append(loop)
    _inner_block(evaluator, node.body)
    evaluator.frame.loops.pop()
    execution.active = execution.either(execution.active, loop.continued)
    loop.continued = FALSE


def _after_loop(evaluator: Evaluator, node: ast.For | ast.While, loop: Loop) -> None:
    _inner_block(evaluator, node.orelse)
    evaluator.execution.active = evaluator.execution.either(evaluator.execution.active, loop.broken)


def _for(evaluator: Evaluator, node: ast.For) -> None:
    loop = Loop()

    def take(item: Diagram) -> None:
        evaluator.assign(node.target, item)
        _round(evaluator, node, loop)

    comprehensions.stream_in(evaluator, node.iter)(take)
    _after_loop(evaluator, node, loop)


def _while(evaluator: Evaluator, node: ast.While) -> None:
    execution = evaluator.execution
    loop = Loop()
    finished = FALSE
    for _ in range(MAX_ROUNDS):
        holds = evaluator.test(node.test)
        finished = execution.either(finished, execution.without(execution.active, holds))
        execution.require(holds)
        if execution.active is FALSE:
            execution.active = finished
            _after_loop(evaluator, node, loop)
            return
        _round(evaluator, node, loop)
    raise Unsupported("steps")


def _break(evaluator: Evaluator, node: ast.Break | ast.Continue) -> None:
    execution, loop = evaluator.execution, evaluator.frame.loops[-1]
    if isinstance(node, ast.Break):
        loop.broken = execution.either(loop.broken, execution.active)
    else:
        loop.continued = execution.either(loop.continued, execution.active)
    execution.active = FALSE


def _return(evaluator: Evaluator, node: ast.Return) -> None:
    value = evaluator.value(node.value)
    evaluator.frame.returned.append((evaluator.execution.active, value))
    evaluator.execution.active = FALSE


def _match(evaluator: Evaluator, node: ast.Match) -> None:
    execution = evaluator.execution
    subject = evaluator.value(node.subject)
    finished = FALSE
    for case in node.cases:
        takes = matches(evaluator, case, subject)
        untaken = execution.without(execution.active, takes)
        execution.require(takes)
        _inner_block(evaluator, case.body)
        finished = execution.either(finished, execution.active)
        execution.active = untaken
    execution.active = execution.either(finished, execution.active)


def _assign(evaluator: Evaluator, node: ast.Assign | ast.AnnAssign) -> None:
    if node.value is not None:
        value = evaluator.value(node.value)
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            evaluator.assign(target, value)


def _augment(evaluator: Evaluator, node: ast.AugAssign) -> None:
    execution, target = evaluator.execution, node.target
    operate = partial(operators.in_place, execution, type(node.op))
    if isinstance(target, ast.Subscript):
        group, key = evaluator.value(target.value), evaluator.value(target.slice)

        def update(place: Diagram) -> None:
            old = subscripts.get_item(execution, group, place)
            subscripts.set_item(execution, group, place, operate(old, evaluator.value(node.value)))

        # One key at a time, as in totals[card.colour] += 1, so that the totals stay independent.
        execution.for_leaves(key, update)
    else:
        evaluator.assign(target, operate(evaluator.value(target), evaluator.value(node.value)))


def _define(evaluator: Evaluator, node: ast.FunctionDef) -> None:
    evaluator.execution.store(evaluator.frame, node.name, _function(evaluator, node))


_STATEMENTS: dict[type, Callable[[Evaluator, Any], object]] = {
    ast.AnnAssign: _assign,
    ast.Assert: lambda evaluator, node: evaluator.execution.require(evaluator.test(node.test)),
    ast.Assign: _assign,
    ast.AugAssign: _augment,
    ast.Break: _break,
    ast.Continue: _break,
    ast.Expr: lambda evaluator, node: evaluator.value(node.value),
    ast.For: _for,
    ast.FunctionDef: _define,
    ast.If: _if,
    ast.Match: _match,
    ast.Nonlocal: lambda evaluator, node: None,
    ast.Pass: lambda evaluator, node: None,
    ast.Return: _return,
    ast.While: _while,
}
HANDLERS: dict[type, Handler] = {
    **expressions.HANDLERS,
    **comprehensions.HANDLERS,
    ast.Call: calls.call,
    ast.Lambda: _function,
}
