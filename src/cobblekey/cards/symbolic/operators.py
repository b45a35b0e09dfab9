"""Truth, comparison and arithmetic. Scalars go to the plain interpreter's own operators."""

import ast
from collections.abc import Callable, Sequence
from functools import partial

from cobblekey.cards.language.built_ins import BUILT_INS
from cobblekey.cards.language.operators import BINARY, COMPARISONS
from cobblekey.cards.language.values import ATTRIBUTES
from cobblekey.cards.symbolic import containers
from cobblekey.cards.symbolic.containers import EQUAL, Container, Entry, container_in, visible
from cobblekey.cards.symbolic.diagrams import BOOL, FALSE, INT, TRUE, Diagram, Unsupported
from cobblekey.cards.symbolic.execution import Card, Execution

_BOOL = BUILT_INS["bool"].work
_MAX_REPEATS = 64


def truth(execution: Execution, value: Diagram) -> Diagram:
    def of_part(part: Diagram) -> Diagram:
        if part.is_scalar:
            return execution.operation(_BOOL)[part,]
        if type(part.value) is Container:
            entries = visible(execution, part.value.entries)
            return execution.union(entry.present for entry in entries)
        return TRUE

    if value.kinds == BOOL:
        return value
    return _condition(execution, execution.for_parts(value, of_part))


def _condition(execution: Execution, value: Diagram) -> Diagram:
    """A result that is a truth value in the active runs, made into one in the others too."""
    return value if value.kinds == BOOL else execution.holds(value, TRUE)


def compare(execution: Execution, kind: type[ast.cmpop], left: Diagram, right: Diagram) -> Diagram:
    if (left.is_scalar and right.is_scalar) or kind in (ast.Is, ast.IsNot):
        return _condition(execution, execution.compute(COMPARISONS[kind], left, right))
    containers.charge(execution, left, times=4)
    containers.charge(execution, right)
    if kind in (ast.Eq, ast.NotEq):
        result = equal(execution, left, right)
    elif kind in (ast.In, ast.NotIn):
        result = execution.for_parts(right, partial(_contains, execution, left))
    else:
        result = _for_pairs(execution, left, right, partial(_order, execution, kind))
    result = _condition(execution, result)
    return execution.negation(result) if kind in (ast.NotEq, ast.NotIn) else result


def _for_pairs(
    execution: Execution, left: Diagram, right: Diagram, work: Callable[..., Diagram]
) -> Diagram:
    return execution.for_parts(left, lambda one: execution.for_parts(right, partial(work, one)))


def _order(execution: Execution, kind: type[ast.cmpop], left: Diagram, right: Diagram) -> Diagram:
    if left.is_scalar and right.is_scalar:
        return compare(execution, kind, left, right)
    if kind not in (ast.LtE, ast.GtE):
        raise Unsupported("type")
    small, large = (left, right) if kind is ast.LtE else (right, left)
    members = visible(execution, container_in(large, set).entries)
    result = TRUE
    for present, item, _ in visible(execution, container_in(small, set).entries):
        is_member = execution.union(matches(execution, members, item))
        result = execution.both(result, execution.choose(present, is_member, TRUE))
    return result


def equal(execution: Execution, left: Diagram, right: Diagram) -> Diagram:
    """It never fails. The caller charges for both sides, which refuses any function in them."""
    if left is right:
        return TRUE
    if left.is_scalar and right.is_scalar:
        return execution.operation(EQUAL)[left, right]
    result = _for_pairs(execution, left, right, partial(_parts_equal, execution))
    return _condition(execution, result)


def _parts_equal(execution: Execution, left: Diagram, right: Diagram) -> Diagram:
    if left.is_scalar or right.is_scalar:
        return equal(execution, left, right) if left.is_scalar and right.is_scalar else FALSE
    one, other = left.value, right.value
    if type(one) is Card and type(other) is Card:
        same = [equal(execution, one.attribute(name), other.attribute(name)) for name in ATTRIBUTES]
        return execution.both(*same)
    if type(one) is not type(other) or one.kind is not other.kind:
        return FALSE
    ours, theirs = visible(execution, one.entries), visible(execution, other.entries)
    result = equal(
        execution, containers.length(execution, ours), containers.length(execution, theirs)
    )
    if result is FALSE:
        return FALSE
    if one.kind is dict:
        raise Unsupported("type")
    if one.kind is set:
        agreed = [execution.union(matches(execution, theirs, entry.item)) for entry in ours]
    else:
        ours, theirs = containers.packed(execution, ours), containers.packed(execution, theirs)
        agreed = [equal(execution, a.item, b.item) for a, b in zip(ours, theirs, strict=False)]
    for entry, agrees in zip(ours, agreed, strict=False):
        result = execution.both(result, execution.choose(entry.present, agrees, TRUE))
    return result


def matches(execution: Execution, entries: Sequence[Entry], item: Diagram) -> list[Diagram]:
    """For each entry, the condition that it is present and equals an item."""
    return [execution.both(entry.present, equal(execution, entry.item, item)) for entry in entries]


def key_matches(execution: Execution, entries: Sequence[Entry], key: Diagram) -> list[Diagram]:
    containers.charge(execution, key, times=1 + len(entries) // 16)
    containers.check_key(execution, key)
    return matches(execution, entries, key)


def _contains(execution: Execution, item: Diagram, group: Diagram) -> Diagram:
    container = container_in(group, list, tuple, set, dict)
    find = key_matches if container.kind in (set, dict) else matches
    return execution.union(find(execution, visible(execution, container.entries), item))


def binary(
    execution: Execution, kind: type[ast.operator], left: Diagram, right: Diagram
) -> Diagram:
    if left.is_scalar and right.is_scalar:
        return execution.compute(BINARY[kind], left, right)
    return _for_pairs(execution, left, right, partial(_binary_on_parts, execution, kind))


def _binary_on_parts(
    execution: Execution, kind: type[ast.operator], left: Diagram, right: Diagram
) -> Diagram:
    if left.is_scalar and right.is_scalar:
        return binary(execution, kind, left, right)
    first = container_in(left, list, tuple)
    entries = visible(execution, first.entries)
    if kind is ast.Add:
        entries += visible(execution, container_in(right, first.kind).entries)
    elif kind is ast.Mult and right.kinds == INT and containers.is_constant(right):
        if not 0 <= right.value <= _MAX_REPEATS:
            raise Unsupported("size")
        execution.spend(right.value)
        entries *= right.value
    else:
        raise Unsupported("type")
    return containers.create(execution, first.kind, entries)


def in_place(
    execution: Execution, kind: type[ast.operator], left: Diagram, right: Diagram
) -> Diagram:
    """``left += right`` and the like, which change a list rather than copy it."""

    def on_parts(one: Diagram, other: Diagram) -> Diagram:
        if one.is_scalar or container_in(one, list, tuple).kind is tuple:
            return _binary_on_parts(execution, kind, one, other)
        if kind is not ast.Add:
            raise Unsupported("type")
        more = visible(execution, container_in(other, list, tuple).entries)
        execution.spend(2 * len(more))
        containers.extend(execution, one.value, more)
        return one

    return _for_pairs(execution, left, right, on_parts)
