"""Comprehensions, and expressions that are iterated over where they are written.

A generator or an iterator such as ``zip`` is supported only there, so none is ever half used.
"""

import ast
from functools import partial

from cobblekey.cards.language.scopes import bound_names
from cobblekey.cards.symbolic import aggregates, containers, iteration, subscripts
from cobblekey.cards.symbolic.diagrams import BOOL, INT, TEXT, Diagram, Unsupported
from cobblekey.cards.symbolic.execution import cost, frames
from cobblekey.cards.symbolic.expressions import Evaluator, Handler
from cobblekey.cards.symbolic.iteration import Body, Items, Stream

Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
_ITERATOR_FRAMES = 12


def items_in(evaluator: Evaluator, node: ast.expr) -> Items:
    execution = evaluator.execution
    match node:
        case ast.Call(ast.Attribute(owner, "keys" | "values" | "items" as view), [], []):
            return iteration.dict_view(execution, evaluator.value(owner), view)
        case ast.Call(function, args, []) if name := evaluator.built_in(function):
            with execution.nested(_ITERATOR_FRAMES):
                if (items := _iterator(evaluator, name, args)) is not None:
                    execution.spend(4 * len(items.entries))
                    return items
    return iteration.items_of(execution, evaluator.value(node))


def _iterator(evaluator: Evaluator, name: str, args: list[ast.expr]) -> Items | None:
    execution = evaluator.execution
    match name, args:
        case "enumerate", [source] | [source, _]:
            items = items_in(evaluator, source).ordered()
            start = evaluator.value(args[1]) if args[1:] else execution.scalar(0)
            return iteration.enumerated(execution, items, start)
        case "zip", [_, *_]:
            return iteration.zipped(execution, [items_in(evaluator, arg).ordered() for arg in args])
        case "reversed", [source]:
            items = iteration.items_of(execution, evaluator.value(source)).ordered()
            return Items(items.entries[::-1], items.sources)
    return None


def stream_in(evaluator: Evaluator, node: ast.expr) -> Stream:
    if isinstance(node, ast.GeneratorExp):
        return _generated(evaluator, node, items_in(evaluator, node.generators[0].iter).ordered())
    return partial(iteration.for_each, evaluator.execution, items_in(evaluator, node).ordered())


def stream_in_any_order(evaluator: Evaluator, node: ast.expr) -> tuple[Stream, bool]:
    """The argument of a built-in that ignores order, and whether its items come from a set."""
    execution = evaluator.execution
    match node:
        case ast.Call(function, [inner], []) if evaluator.built_in(function) in ("list", "tuple"):
            stream, is_set = stream_in_any_order(evaluator, inner)
            items = Items(iteration.collect(execution, stream), (), is_set)
        case ast.ListComp() | ast.GeneratorExp():
            source = items_in(evaluator, node.generators[0].iter)
            stream = _generated(evaluator, node, source)
            if isinstance(node, ast.GeneratorExp) and not source.is_set:
                return stream, False
            if source.is_set and len(node.generators) > 1:
                raise Unsupported("set order")
            side_effects = execution.side_effects
            items = Items(iteration.collect(execution, stream), (), source.is_set)
            if source.is_set and execution.side_effects != side_effects:
                raise Unsupported("set order")
        case _:
            items = items_in(evaluator, node)
    # Order could show through floats, or through equal values of different types.
    if items.is_set and {each.item.kinds for each in items.entries} not in _UNIFORM:
        raise Unsupported("set order")
    return partial(iteration.for_each, execution, items), items.is_set


_UNIFORM: tuple[set[int], ...] = (set(), {INT}, {TEXT}, {BOOL})


def _generated(outer: Evaluator, node: Comprehension, source: Items) -> Stream:
    """A comprehension's elements. Those of a dict are (key, value) tuples."""
    execution = outer.execution
    evaluator = outer.inner(bound_names(clause.target for clause in node.generators))
    steps = 4 + cost(node)

    def element() -> Diagram:
        if isinstance(node, ast.DictComp):
            return containers.create_of(
                execution, tuple, map(evaluator.value, (node.key, node.value))
            )
        return evaluator.value(node.elt)

    def take(body: Body, place: int, item: Diagram) -> None:
        execution.spend(steps)
        clause = node.generators[place]
        evaluator.assign(clause.target, item)
        skipped = []
        for test in clause.ifs:
            holds = evaluator.test(test)
            skipped.append(execution.without(execution.active, holds))
            execution.require(holds)
        if place + 1 == len(node.generators):
            body(element())
        else:
            following = stream_in(evaluator, node.generators[place + 1].iter)
            following(partial(take, body, place + 1))
        execution.active = execution.union([execution.active, *skipped])

    def stream(body: Body) -> None:
        execution.spend(steps)
        with execution.nested(frames(node) + 4 * len(node.generators)):
            iteration.for_each(execution, source, partial(take, body, 0))

    return stream


def _comprehension(evaluator: Evaluator, node: Comprehension) -> Diagram:
    execution = evaluator.execution
    stream = _generated(evaluator, node, items_in(evaluator, node.generators[0].iter).ordered())
    if isinstance(node, ast.ListComp):
        return containers.create(execution, list, iteration.collect(execution, stream))
    if isinstance(node, ast.SetComp):
        return aggregates.set_of(execution, stream)
    table = containers.create(execution, dict, [])

    def put(pair: Diagram) -> None:
        key, value = pair.value.entries
        subscripts.put(execution, table.value, key.item, value.item)

    stream(put)
    return table


HANDLERS: dict[type, Handler] = dict.fromkeys(
    (ast.ListComp, ast.SetComp, ast.DictComp), _comprehension
)
