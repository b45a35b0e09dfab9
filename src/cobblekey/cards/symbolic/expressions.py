"""Each kind of expression, other than calls and comprehensions, and the targets of assignments."""

import ast
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from cobblekey.cards.language.machine import Machine
from cobblekey.cards.language.operators import UNARY
from cobblekey.cards.language.values import ATTRIBUTES
from cobblekey.cards.symbolic import containers, iteration, operators, subscripts
from cobblekey.cards.symbolic.containers import Entry
from cobblekey.cards.symbolic.diagrams import FALSE, NONE, TRUE, Diagram, Unsupported
from cobblekey.cards.symbolic.execution import Card, Execution, Frame
from cobblekey.cards.symbolic.operators import truth

Handler = Callable[["Evaluator", Any], Diagram]


class Evaluator:
    """Evaluates expressions in one frame."""

    def __init__(self, execution: Execution, frame: Frame, handlers: dict[type, Handler]) -> None:
        self.execution = execution
        self.frame = frame
        self._handlers = handlers

    def inner(self, names: Sequence[str]) -> "Evaluator":
        return Evaluator(self.execution, Frame(names, self.frame), self._handlers)

    def value(self, node: ast.expr | None) -> Diagram:
        if node is None or self.execution.active is FALSE:
            return NONE
        if type(node) not in self._handlers:
            raise Unsupported("expression")
        self.execution.count_work()
        return self._handlers[type(node)](self, node)

    def test(self, node: ast.expr) -> Diagram:
        return truth(self.execution, self.value(node))

    def built_in(self, node: ast.expr) -> str | None:
        """The built-in that a node names, unless the card has given that name to something else."""
        if isinstance(node, ast.Name) and self.frame.find(node.id) is None:
            return node.id
        return None

    def assign(self, target: ast.expr, value: Diagram) -> None:
        execution = self.execution
        match target:
            case ast.Name(name):
                execution.store(self.frame, name, value)
            case ast.Subscript(owner, place):
                subscripts.set_item(execution, self.value(owner), self.value(place), value)
            case ast.Tuple(parts) | ast.List(parts):
                entries = iteration.items_of(execution, value).ordered().entries
                for star, part in enumerate(parts):
                    if isinstance(part, ast.Starred):
                        entries = _gathered(execution, entries, star, len(parts))
                length = containers.length(execution, entries)
                execution.require(operators.equal(execution, length, execution.scalar(len(parts))))
                for part, entry in zip(parts, containers.packed(execution, entries), strict=False):
                    self.assign(part, entry.item)
            case ast.Starred(inner):
                self.assign(inner, value)
            case _:
                raise Unsupported("target")


def _gathered(execution: Execution, entries: list[Entry], star: int, places: int) -> list[Entry]:
    """One entry for each target, with the rest as a list at the star."""
    if any(entry.present is not TRUE for entry in entries):
        raise Unsupported("target")
    execution.spend(2 * len(entries))
    end = len(entries) - (places - star - 1)
    if end < star:
        return []
    rest = containers.create(execution, list, entries[star:end])
    return [*entries[:star], Entry(TRUE, rest), *entries[end:]]


def _name(evaluator: Evaluator, node: ast.Name) -> Diagram:
    assignments = evaluator.frame.find(node.id)
    if assignments is None:
        raise Unsupported("a built-in as a value")
    return evaluator.execution.load(assignments)


def _attribute(evaluator: Evaluator, node: ast.Attribute) -> Diagram:
    execution, owner = evaluator.execution, evaluator.value(node.value)
    if node.attr not in ATTRIBUTES:
        raise Unsupported("a method as a value")

    def read(part: Diagram) -> Diagram:
        if type(part.value) is not Card:
            execution.require(FALSE)
            return NONE
        return part.value.attribute(node.attr)

    return execution.for_parts(owner, read)


def _subscript(evaluator: Evaluator, node: ast.Subscript) -> Diagram:
    owner, place = evaluator.value(node.value), node.slice
    if isinstance(place, ast.Slice):
        start, stop, step = map(evaluator.value, (place.lower, place.upper, place.step))
        return subscripts.get_slice(evaluator.execution, owner, start, stop, step)
    return subscripts.get_item(evaluator.execution, owner, evaluator.value(place))


def _binary(evaluator: Evaluator, node: ast.BinOp) -> Diagram:
    left, right = evaluator.value(node.left), evaluator.value(node.right)
    return operators.binary(evaluator.execution, type(node.op), left, right)


def _unary(evaluator: Evaluator, node: ast.UnaryOp) -> Diagram:
    if isinstance(node.op, ast.Not):
        return evaluator.execution.negation(evaluator.test(node.operand))
    return evaluator.execution.compute(_SIGNS[type(node.op)], evaluator.value(node.operand))


def _sign(operate: Callable[[Any], Any], machine: Machine, number: Any) -> Any:
    return operate(number)


_SIGNS = {kind: partial(_sign, operate) for kind, operate in UNARY.items()}


def _boolean(evaluator: Evaluator, node: ast.BoolOp) -> Diagram:
    execution = evaluator.execution
    result = evaluator.value(node.values[0])
    for part in node.values[1:]:
        goes_on = truth(execution, result)
        if isinstance(node.op, ast.Or):
            goes_on = execution.negation(goes_on)
        result = execution.branch(goes_on, partial(evaluator.value, part), partial(_same, result))
    return result


def _same(value: Diagram) -> Diagram:
    return value


def _compare(evaluator: Evaluator, node: ast.Compare) -> Diagram:
    execution = evaluator.execution
    left = evaluator.value(node.left)

    def link(kind: ast.cmpop, other: ast.expr) -> Diagram:
        nonlocal left
        first, left = left, evaluator.value(other)
        return operators.compare(execution, type(kind), first, left)

    result = link(node.ops[0], node.comparators[0])
    for kind, other in zip(node.ops[1:], node.comparators[1:], strict=True):
        result = execution.branch(result, partial(link, kind, other), lambda: FALSE)
        result = truth(execution, result)
    return result


def _choice(evaluator: Evaluator, node: ast.IfExp) -> Diagram:
    yes, no = partial(evaluator.value, node.body), partial(evaluator.value, node.orelse)
    return evaluator.execution.branch(evaluator.test(node.test), yes, no)


def _walrus(evaluator: Evaluator, node: ast.NamedExpr) -> Diagram:
    value = evaluator.value(node.value)
    evaluator.assign(node.target, value)
    return value


def _sequence(evaluator: Evaluator, node: ast.List | ast.Tuple) -> Diagram:
    kind = list if isinstance(node, ast.List) else tuple
    return containers.create_of(evaluator.execution, kind, map(evaluator.value, node.elts))


def _set(evaluator: Evaluator, node: ast.Set) -> Diagram:
    result = containers.create(evaluator.execution, set, [])
    for item in [evaluator.value(part) for part in node.elts]:
        subscripts.put(evaluator.execution, result.value, item)
    return result


def _dict(evaluator: Evaluator, node: ast.Dict) -> Diagram:
    result = containers.create(evaluator.execution, dict, [])
    for key, value in zip(node.keys, node.values, strict=True):
        if key is None:
            raise Unsupported("expression")
        subscripts.put(
            evaluator.execution, result.value, evaluator.value(key), evaluator.value(value)
        )
    return result


HANDLERS: dict[type, Handler] = {
    ast.Attribute: _attribute,
    ast.BinOp: _binary,
    ast.BoolOp: _boolean,
    ast.Compare: _compare,
    ast.Constant: lambda evaluator, node: evaluator.execution.scalar(node.value),
    ast.Dict: _dict,
    ast.IfExp: _choice,
    ast.List: _sequence,
    ast.Name: _name,
    ast.NamedExpr: _walrus,
    ast.Set: _set,
    ast.Subscript: _subscript,
    ast.Tuple: _sequence,
    ast.UnaryOp: _unary,
}
