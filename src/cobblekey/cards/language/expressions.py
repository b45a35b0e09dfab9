"""Each kind of expression, as a closure from a frame to a value."""

import ast
from collections.abc import Callable
from typing import Any

from cobblekey.cards.language import operators
from cobblekey.cards.language.calls import call, spread
from cobblekey.cards.language.comprehensions import comprehension, refuse_set
from cobblekey.cards.language.functions import function
from cobblekey.cards.language.machine import (
    MACHINE,
    MAX_BITS,
    RETURNED,
    BudgetExceeded,
    Evaluate,
    Frame,
    RunError,
)
from cobblekey.cards.language.methods import Method
from cobblekey.cards.language.scopes import Scope, cost
from cobblekey.cards.language.sets import make_set
from cobblekey.cards.language.source import bad_code
from cobblekey.cards.language.text import convert, format_value
from cobblekey.cards.language.values import ATTRIBUTES, SCALARS, Card, bounded


def _constant(node: ast.Constant, scope: Scope) -> Evaluate:
    value = node.value
    if value is ...:
        raise bad_code("not_allowed", node, word="...")
    return lambda frame: value


def _attribute(node: ast.Attribute, scope: Scope) -> Evaluate:
    owner, name = scope.build(node.value), node.attr
    if name not in ATTRIBUTES:
        return lambda frame: Method(owner(frame), name)
    attribute = ATTRIBUTES[name]

    def read(frame: Frame) -> Any:
        card = owner(frame)
        if type(card) is not Card:
            raise RunError("not_a_card")
        return card.read(attribute)

    return read


def _subscript(node: ast.Subscript, scope: Scope) -> Evaluate:
    owner, place = scope.build(node.value), scope.build(node.slice)

    def evaluate(frame: Frame) -> Any:
        group, key = owner(frame), place(frame)
        if type(group) is list and type(key) is int:
            return group[key]
        return operators.get_item(frame[MACHINE], group, key)

    return evaluate


def _slice(node: ast.Slice, scope: Scope) -> Evaluate:
    start, stop, step = (
        scope.build(part or ast.Constant(None)) for part in (node.lower, node.upper, node.step)
    )
    return lambda frame: slice(start(frame), stop(frame), step(frame))


def _binary(node: ast.BinOp, scope: Scope) -> Evaluate:
    first, second = scope.build(node.left), scope.build(node.right)
    checked = operators.BINARY[type(node.op)]
    quick = operators.ON_WHOLE_NUMBERS.get(type(node.op))

    def evaluate(frame: Frame) -> Any:
        left, right = first(frame), second(frame)
        if quick and type(left) is int and type(right) is int:
            number = quick(left, right)
            if number.bit_length() > MAX_BITS:
                raise BudgetExceeded("size")
            return number
        return checked(frame[MACHINE], left, right)

    return evaluate


def _unary(node: ast.UnaryOp, scope: Scope) -> Evaluate:
    operate, operand = operators.UNARY[type(node.op)], scope.build(node.operand)
    return lambda frame: operate(operand(frame))


def _boolean(node: ast.BoolOp, scope: Scope) -> Evaluate:
    parts = [scope.build(part) for part in node.values]
    is_and = isinstance(node.op, ast.And)

    def evaluate(frame: Frame) -> Any:
        for part in parts:
            value = part(frame)
            # ``and`` stops at a false value, and ``or`` at a true one.
            if (not value) is is_and:
                break
        return value

    return evaluate


def _is_literal(node: ast.expr) -> bool:
    if isinstance(node, ast.Tuple | ast.List):
        return all(map(_is_literal, node.elts))
    return isinstance(node, ast.Constant) and node.value is not ...


def _compare(node: ast.Compare, scope: Scope) -> Evaluate:
    first = scope.build(node.left)
    kind, other = type(node.ops[0]), node.comparators[0]
    if len(node.ops) == 1 and _is_literal(other):
        # A fast path for the commonest test. The literal bounds its cost, and is charged already.
        fixed = ast.literal_eval(other)
        if quick := operators.ON_SCALARS.get(kind):
            return lambda frame: quick(first(frame), fixed)
        if type(fixed) not in SCALARS:
            wanted = kind is ast.In
            return lambda frame: (first(frame) in fixed) is wanted
    links = [
        (operators.COMPARISONS[type(kind)], scope.build(part))
        for kind, part in zip(node.ops, node.comparators, strict=True)
    ]

    def evaluate(frame: Frame) -> bool:
        left = first(frame)
        for compare, part in links:
            right = part(frame)
            if not compare(frame[MACHINE], left, right):
                return False
            left = right
        return True

    return evaluate


def _choice(node: ast.IfExp, scope: Scope) -> Evaluate:
    test, yes, no = scope.build(node.test), scope.build(node.body), scope.build(node.orelse)
    return lambda frame: yes(frame) if test(frame) else no(frame)


def _walrus(node: ast.NamedExpr, scope: Scope) -> Evaluate:
    source, store = scope.build(node.value), scope.store(node.target.id)

    def evaluate(frame: Frame) -> Any:
        value = source(frame)
        store(frame, value)
        return value

    return evaluate


def _tuple(node: ast.Tuple, scope: Scope) -> Evaluate:
    if any(isinstance(part, ast.Slice) for part in node.elts):
        raise bad_code("not_allowed", node, word="[:, :]")
    items = spread(node.elts, scope)
    return lambda frame: tuple(items(frame))


def _set(node: ast.Set, scope: Scope) -> Evaluate:
    items = spread(node.elts, scope, any_order=True)
    return lambda frame: make_set(frame[MACHINE], items(frame))


def _dict(node: ast.Dict, scope: Scope) -> Evaluate:
    entries = [
        (scope.build(key) if key else None, scope.build(value))
        for key, value in zip(node.keys, node.values, strict=True)
    ]

    def evaluate(frame: Frame) -> dict[Any, Any]:
        table: dict[Any, Any] = {}
        for key, value in entries:
            if key:
                operators.set_key(frame[MACHINE], table, key(frame), value(frame))
            elif type(more := value(frame)) is dict:
                operators.update(frame[MACHINE], table, more)
            else:
                raise RunError("type")
        return table

    return evaluate


def _f_string(node: ast.JoinedStr, scope: Scope) -> Evaluate:
    parts = [scope.build(part) for part in node.values]
    return lambda frame: bounded(frame[MACHINE], "".join([part(frame) for part in parts]))


def _field(node: ast.FormattedValue, scope: Scope) -> Evaluate:
    refuse_set(node.value, scope)
    source, spec = scope.build(node.value), scope.build(node.format_spec or ast.Constant(""))
    conversion = chr(node.conversion) if node.conversion > 0 else None

    def evaluate(frame: Frame) -> str:
        value = source(frame)
        if conversion:
            value = convert(frame[MACHINE], value, conversion)
        return format_value(frame[MACHINE], value, spec(frame))

    return evaluate


def _lambda(node: ast.Lambda, scope: Scope) -> Evaluate:
    def build_body(inner: Scope) -> Evaluate:
        result, steps = inner.step(node.body), cost(node.body)
        line = node.body.lineno

        def body(frame: Frame) -> None:
            frame[MACHINE].line = line
            frame[MACHINE].spend(steps)
            frame[RETURNED] = result(frame)

        return body

    return function(node, scope, build_body)


def _misplaced_star(node: ast.Starred, scope: Scope) -> Evaluate:
    raise bad_code("not_allowed", node, word="*")


BUILDERS: dict[type, Callable[[Any, Scope], Evaluate]] = {
    ast.Attribute: _attribute,
    ast.BinOp: _binary,
    ast.BoolOp: _boolean,
    ast.Call: call,
    ast.Compare: _compare,
    ast.Constant: _constant,
    ast.Dict: _dict,
    ast.DictComp: comprehension,
    ast.FormattedValue: _field,
    ast.GeneratorExp: comprehension,
    ast.IfExp: _choice,
    ast.JoinedStr: _f_string,
    ast.Lambda: _lambda,
    ast.List: lambda node, scope: spread(node.elts, scope),
    ast.ListComp: comprehension,
    ast.Name: lambda node, scope: scope.load(node),
    ast.NamedExpr: _walrus,
    ast.Set: _set,
    ast.SetComp: comprehension,
    ast.Slice: _slice,
    ast.Starred: _misplaced_star,
    ast.Subscript: _subscript,
    ast.Tuple: _tuple,
    ast.UnaryOp: _unary,
}
