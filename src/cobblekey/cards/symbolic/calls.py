"""Calls of a card's own functions, of methods and of built-ins."""

import ast
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from cobblekey.cards.language.built_ins import BUILT_INS
from cobblekey.cards.symbolic import aggregates, containers, iteration
from cobblekey.cards.symbolic.comprehensions import stream_in, stream_in_any_order
from cobblekey.cards.symbolic.containers import Entry, container_in, visible
from cobblekey.cards.symbolic.diagrams import FALSE, NONE, TEXT, TRUE, Diagram, Unsupported
from cobblekey.cards.symbolic.execution import Execution
from cobblekey.cards.symbolic.expressions import Evaluator
from cobblekey.cards.symbolic.methods import call_method, check_method
from cobblekey.cards.symbolic.operators import truth

_SCALAR_NAMES = "abs bin chr float format hex int oct ord pow range repr round str"
_ON_SCALARS = frozenset(_SCALAR_NAMES.split())
_CALL_STEPS = 8
_PRINT_STEPS = 100
_MAX_PRINTED = 8
_MAX_PRINTED_TEXT = 200


class Function(NamedTuple):
    """One that the card made with ``def`` or ``lambda``."""

    call: Callable[[Sequence[Diagram]], Diagram]


def call(evaluator: Evaluator, node: ast.Call) -> Diagram:
    execution = evaluator.execution
    execution.spend(_CALL_STEPS * (1 + len(node.args) + len(node.keywords)))
    if name := evaluator.built_in(node.func):
        if name in _ITERATING:
            return _ITERATING[name](evaluator, name, node)
        if name == "print":
            return _print(evaluator, node)
    if isinstance(node.func, ast.Attribute) and node.func.attr == "sort" and not node.args:
        return _sort(evaluator, evaluator.value(node.func.value), node)
    _keywords(node)
    callee = _callee(evaluator, node.func)
    return callee([evaluator.value(arg) for arg in node.args])


def _callee(evaluator: Evaluator, node: ast.expr) -> Callable[[Sequence[Diagram]], Diagram]:
    execution = evaluator.execution
    if name := evaluator.built_in(node):
        return partial(_call_built_in, execution, name)
    if isinstance(node, ast.Attribute):
        return partial(call_method, execution, evaluator.value(node.value), node.attr)
    return partial(_call_function, execution, evaluator.value(node))


def _function_in(evaluator: Evaluator, node: ast.expr) -> Callable[[Sequence[Diagram]], Diagram]:
    """A function that is passed to a built-in."""
    if not isinstance(node, ast.Attribute):
        return _callee(evaluator, node)
    owner = evaluator.value(node.value)
    check_method(evaluator.execution, owner, node.attr)
    return partial(call_method, evaluator.execution, owner, node.attr)


def _call_function(execution: Execution, function: Diagram, args: Sequence[Diagram]) -> Diagram:
    def of_part(part: Diagram) -> Diagram:
        if type(part.value) is not Function:
            raise Unsupported("type")
        return part.value.call(args)

    return execution.for_parts(function, of_part)


def _call_built_in(execution: Execution, name: str, args: Sequence[Diagram]) -> Diagram:
    if name in _ON_SCALARS and all(arg.is_scalar for arg in args):
        return execution.compute(BUILT_INS[name].work, *args)
    if name == "bool" and len(args) == 1:
        return truth(execution, args[0])
    if name == "len" and len(args) == 1:
        return execution.for_parts(args[0], partial(_length, execution))
    raise Unsupported("built-in")


def _length(execution: Execution, part: Diagram) -> Diagram:
    if part.is_scalar:
        return execution.compute(iteration.LEN, part)
    entries = container_in(part, list, tuple, set, dict).entries
    return containers.length(execution, visible(execution, entries))


def _keywords(node: ast.Call, *allowed: str) -> dict[str | None, ast.expr]:
    keywords = {keyword.arg: keyword.value for keyword in node.keywords}
    if not keywords.keys() <= set(allowed):
        raise Unsupported("keyword")
    return keywords


def _only_argument(node: ast.Call) -> ast.expr:
    if len(node.args) != 1:
        raise Unsupported("arguments")
    return node.args[0]


class _Options(NamedTuple):
    """The keywords of ``min``, ``max``, ``sorted`` and ``sort``."""

    key: aggregates.Key | None
    values: dict[str | None, Diagram]


def _options(evaluator: Evaluator, node: ast.Call, other: str) -> _Options:
    execution = evaluator.execution
    side_effects = execution.side_effects
    keywords = _keywords(node, "key", other)
    key = keywords.pop("key", None)
    callee = _function_in(evaluator, key) if key else None
    values = {name: evaluator.value(value) for name, value in keywords.items()}
    if execution.side_effects != side_effects:
        raise Unsupported("side effect")
    return _Options((lambda item: callee([item])) if callee else None, values)


def _keyed(execution: Execution, stream: iteration.Stream, options: _Options) -> list[Entry]:
    """Keys are found after all the items, which is Python's order only if nothing has effects."""
    side_effects = execution.side_effects
    keyed = aggregates.with_keys(execution, iteration.collect(execution, stream), options.key)
    if options.key and execution.side_effects != side_effects:
        raise Unsupported("side effect")
    return keyed


def _compared(evaluator: Evaluator, node: ast.Call, other: str) -> tuple[list[Entry], _Options]:
    stream, is_set = stream_in_any_order(evaluator, _only_argument(node))
    options = _options(evaluator, node, other)
    if is_set and options.key:
        raise Unsupported("set order")
    return _keyed(evaluator.execution, stream, options), options


def _extreme(evaluator: Evaluator, name: str, node: ast.Call) -> Diagram:
    execution = evaluator.execution
    kind = ast.Gt if name == "max" else ast.Lt
    if len(node.args) > 1:
        _keywords(node)
        entries = [Entry(TRUE, evaluator.value(arg)) for arg in node.args]
        keyed = aggregates.with_keys(execution, entries, None)
        return aggregates.extreme(execution, kind, keyed, None)
    keyed, options = _compared(evaluator, node, "default")
    execution.spend(containers.ITEM_STEPS * len(keyed))
    return aggregates.extreme(execution, kind, keyed, options.values.get("default"))


def _sorted(evaluator: Evaluator, name: str, node: ast.Call) -> Diagram:
    keyed, options = _compared(evaluator, node, "reverse")
    entries = aggregates.in_order(evaluator.execution, keyed, options.values.get("reverse", FALSE))
    return containers.create(evaluator.execution, list, entries)


def _sort(evaluator: Evaluator, owner: Diagram, node: ast.Call) -> Diagram:
    execution = evaluator.execution
    options = _options(evaluator, node, "reverse")

    def of_part(part: Diagram) -> None:
        container = container_in(part, list)
        items = iteration.Items(visible(execution, container.entries))
        # As in Python, the list looks empty to a key function.
        containers.replace(execution, container, [])
        keyed = _keyed(execution, partial(iteration.for_each, execution, items), options)
        reverse = options.values.get("reverse", FALSE)
        containers.extend(execution, container, aggregates.in_order(execution, keyed, reverse))

    return execution.for_parts(owner, of_part)


def _reduce(evaluator: Evaluator, name: str, node: ast.Call) -> Diagram:
    execution = evaluator.execution
    _keywords(node)
    stream, _ = stream_in_any_order(evaluator, _only_argument(node))
    if name == "sum":
        return aggregates.total(execution, iteration.collect(execution, stream))
    return aggregates.any_or_all(execution, stream, stops_at=name == "any")


def _convert(evaluator: Evaluator, name: str, node: ast.Call) -> Diagram:
    execution = evaluator.execution
    kind = {"list": list, "tuple": tuple, "set": set, "dict": dict}[name]
    _keywords(node)
    if not node.args:
        return containers.create(execution, kind, [])
    if kind is dict:
        raise Unsupported("built-in")
    if kind is set:
        return aggregates.set_of(execution, stream_in_any_order(evaluator, _only_argument(node))[0])
    stream = stream_in(evaluator, _only_argument(node))
    return containers.create(execution, kind, iteration.collect(execution, stream))


def _print(evaluator: Evaluator, node: ast.Call) -> Diagram:
    """It writes nothing, but its arguments can fail."""
    execution = evaluator.execution
    _keywords(node)
    for arg in node.args:
        if isinstance(arg, ast.Constant) and type(arg.value) is str:
            execution.spend(containers.ITEM_STEPS + len(arg.value))
        elif isinstance(arg, ast.JoinedStr):
            _print_fields(evaluator, arg)
        else:
            # A later argument could change a list before it is written.
            _write(execution, evaluator.value(arg), is_last=arg is node.args[-1])
    return NONE


def _print_fields(evaluator: Evaluator, node: ast.JoinedStr) -> None:
    """An f-string of a few plain fields, which is too short to be refused."""
    text = "".join(str(part.value) for part in node.values if isinstance(part, ast.Constant))
    fields = [part for part in node.values if isinstance(part, ast.FormattedValue)]
    if len(text) > _MAX_PRINTED_TEXT or len(fields) > _MAX_PRINTED:
        raise Unsupported("size")
    evaluator.execution.spend(len(text))
    for field in fields:
        if field.format_spec or field.conversion > 0:
            raise Unsupported("expression")
        _write(evaluator.execution, evaluator.value(field.value), is_last=False)


def _write(execution: Execution, value: Diagram, is_last: bool) -> None:
    """Check that a value can be turned into text: a scalar, or a short list of them."""
    items = [value]
    if is_last and not value.is_scalar:
        items = [entry.item for entry in container_in(value, list, tuple).entries]
    if len(items) > _MAX_PRINTED or not all(item.is_scalar for item in items):
        raise Unsupported("type")
    execution.spend(_PRINT_STEPS * (len(items) + 1))
    for item in items:
        # Escapes can make a text longer, and this refuses a long result.
        if item.kinds & TEXT:
            execution.compute(BUILT_INS["repr"].work, item)


_ITERATING: dict[str, Callable[[Evaluator, str, ast.Call], Diagram]] = {
    **dict.fromkeys(["all", "any", "sum"], _reduce),
    **dict.fromkeys(["dict", "list", "set", "tuple"], _convert),
    **dict.fromkeys(["max", "min"], _extreme),
    "sorted": _sorted,
}
