"""Reading and setting an item by its index or key, and slices."""

from collections.abc import Sequence

from cobblekey.cards.language import operators as plain
from cobblekey.cards.language.machine import Machine
from cobblekey.cards.symbolic import containers
from cobblekey.cards.symbolic.containers import Container, Entry, container_in, visible
from cobblekey.cards.symbolic.diagrams import FALSE, INT, NONE, TRUE, Diagram, Unsupported
from cobblekey.cards.symbolic.execution import Execution
from cobblekey.cards.symbolic.operators import key_matches

Bound = int | None


def get_item(execution: Execution, group: Diagram, key: Diagram) -> Diagram:
    def of_part(part: Diagram) -> Diagram:
        if part.is_scalar and key.is_scalar:
            return execution.compute(plain.get_item, part, key)
        container = container_in(part, list, tuple, dict)
        entries = visible(execution, container.entries)
        if container.kind is dict:
            found = key_matches(execution, entries, key)
            execution.require(execution.union(found))
            return containers.select(execution, found, [entry.value for entry in entries])
        if containers.is_constant(key) and key.kinds == INT:
            # The usual case, as in cards[i].
            is_fixed = all(entry.present is TRUE for entry in entries)
            if is_fixed and -len(entries) <= key.value < len(entries):
                return entries[int(key.value)].item
        found = index_matches(execution, entries, key)
        return containers.select(execution, found, [entry.item for entry in entries])

    return execution.for_parts(group, of_part)


def index_matches(execution: Execution, entries: Sequence[Entry], index: Diagram) -> list[Diagram]:
    """For each entry, the condition that an index names it. Runs with a bad index fail."""
    if not index.is_scalar:
        raise Unsupported("type")
    *positions, length = containers.positions(execution, entries)
    wanted = execution.compute(_from_start, index, length)
    is_at = execution.operation(containers.EQUAL)
    return [
        execution.both(entry.present, is_at[position, wanted])
        for entry, position in zip(entries, positions, strict=True)
    ]


def set_item(execution: Execution, group: Diagram, key: Diagram, value: Diagram) -> None:
    def of_part(part: Diagram) -> None:
        container = container_in(part, list, dict)
        if container.kind is dict:
            put(execution, container, key, value)
            return
        entries = []
        found = index_matches(execution, container.entries, key)
        for entry, match in zip(container.entries, found, strict=True):
            where = execution.both(execution.active, match)
            entries.append(Entry(entry.present, execution.choose(where, value, entry.item)))
        containers.change(execution, container, entries)

    execution.for_parts(group, of_part)


def put(execution: Execution, container: Container, key: Diagram, value: Diagram = NONE) -> None:
    """Set a key of a dict, or add a member to a set."""
    found = key_matches(execution, container.entries, key)
    entries = []
    for entry, match in zip(container.entries, found, strict=True):
        if entry.value is value:
            entries.append(entry)
        else:
            where = execution.both(execution.active, match)
            entries.append(entry._replace(value=execution.choose(where, value, entry.value)))
    is_new = execution.without(execution.active, execution.union(found))
    containers.change(execution, container, [*entries, Entry(is_new, key, value)])


def get_slice(
    execution: Execution, group: Diagram, start: Diagram, stop: Diagram, step: Diagram
) -> Diagram:
    def of_part(part: Diagram) -> Diagram:
        if part.is_scalar:
            return execution.compute(_slice_scalar, part, start, stop, step)
        container = container_in(part, list, tuple)
        entries = visible(execution, container.entries)
        *positions, length = containers.positions(execution, entries)
        wanted = execution.compute(_indexes, length, start, stop, step)
        if execution.active is FALSE:
            return NONE
        is_wanted = execution.operation(_is_among)
        kept = [
            Entry(execution.both(entry.present, is_wanted[position, wanted]), entry.item)
            for entry, position in zip(entries, positions, strict=True)
        ]
        if step is not NONE and step.value < 0:
            kept.reverse()
        return containers.create(execution, container.kind, kept)

    if not (start.is_scalar and stop.is_scalar and containers.is_constant(step)):
        raise Unsupported("type")
    return execution.for_parts(group, of_part)


def _from_start(machine: Machine, index: int, length: int) -> int:
    return range(length)[index]


def _indexes(machine: Machine, length: int, start: Bound, stop: Bound, step: Bound) -> range:
    return range(length)[start:stop:step]


def _is_among(machine: Machine, index: int, indexes: range | None) -> bool:
    return indexes is not None and index in indexes


def _slice_scalar(machine: Machine, text: object, start: Bound, stop: Bound, step: Bound) -> object:
    return plain.get_item(machine, text, slice(start, stop, step))
