"""Going through a value's items, and the iterators ``enumerate``, ``zip`` and ``reversed``."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from cobblekey.cards.language.built_ins import BUILT_INS
from cobblekey.cards.language.operators import get_item
from cobblekey.cards.symbolic import containers
from cobblekey.cards.symbolic.containers import Container, Entry, container_in, visible
from cobblekey.cards.symbolic.diagrams import FALSE, FIRST_OBJECT, INT, TRUE, Diagram, Unsupported
from cobblekey.cards.symbolic.execution import Execution

MAX_ROUNDS = 300
LEN = BUILT_INS["len"].work
_ROUND_STEPS = 8

Body = Callable[[Diagram], Diagram | None]
"""What a loop does with an item. It is called with only the runs that have the item active."""
Stream = Callable[[Body], None]
"""An iterable that is ready to be consumed, once."""


class Items(NamedTuple):
    """A snapshot of an iterable. It holds only while its ``sources`` keep these versions."""

    entries: list[Entry]
    sources: tuple[tuple[Container, int], ...] = ()
    is_set: bool = False

    def ordered(self) -> "Items":
        if self.is_set:
            raise Unsupported("set order")
        return self


def items_of(execution: Execution, value: Diagram) -> Items:
    entries: list[Entry] = []
    sources: list[Container] = []
    for where, part in execution.parts(value):
        if execution.simplified(where) is FALSE:
            continue
        if part.is_scalar:
            found = _scalar_items(execution, where, part)
        else:
            sources.append(container_in(part, list, tuple, set, dict))
            found = sources[-1].entries
        entries += containers.restricted(execution, found, where)
    versions = tuple((source, source.version) for source in sources)
    is_set = any(source.kind is set for source in sources)
    return Items(visible(execution, entries), versions, is_set)


def _scalar_items(execution: Execution, where: Diagram, value: Diagram) -> list[Entry]:
    """The items of a range or a text."""
    length = execution.branch(
        where, lambda: execution.compute(LEN, value), lambda: execution.scalar(0)
    )
    if execution.active is FALSE:
        return []
    if length.kinds != INT:
        raise Unsupported("type")
    entries: list[Entry] = []
    for index in map(execution.scalar, range(MAX_ROUNDS)):
        present = execution.simplified(execution.operation(containers.LESS)[index, length])
        if present is FALSE:
            return entries
        entries.append(Entry(present, execution.operation(get_item)[value, index]))
    raise Unsupported("size")


def for_each(execution: Execution, items: Items, body: Body) -> None:
    for entry in items.entries:
        if execution.active is FALSE:
            return
        _check_unchanged(items)
        execution.spend(_ROUND_STEPS)
        execution.branch(entry.present, partial(body, entry.item))
    if execution.active is not FALSE:
        _check_unchanged(items)


def _check_unchanged(items: Items) -> None:
    if any(source.version != version for source, version in items.sources):
        raise Unsupported("changed in a loop")


def collect(execution: Execution, stream: Stream) -> list[Entry]:
    entries: list[Entry] = []
    stream(lambda item: entries.append(Entry(execution.active, item)))
    return visible(execution, entries)


def enumerated(execution: Execution, items: Items, start: Diagram) -> Items:
    if start.kinds != INT:
        raise Unsupported("type")
    add = execution.operation(containers.ADD)
    positions = containers.positions(execution, items.entries)
    entries = [
        Entry(present, containers.create_of(execution, tuple, [add[start, position], item]))
        for (present, item, _), position in zip(items.entries, positions, strict=False)
    ]
    return Items(entries, items.sources)


def zipped(execution: Execution, columns: Sequence[Items]) -> Items:
    entries = []
    for row in zip(*(containers.packed(execution, each.entries) for each in columns), strict=False):
        present = TRUE
        for entry in row:
            present = execution.both(present, entry.present)
        execution.spend(_ROUND_STEPS * len(row))
        items = [entry.item for entry in row]
        entries.append(Entry(present, containers.create_of(execution, tuple, items)))
    return Items(entries, tuple(source for each in columns for source in each.sources))


def dict_view(execution: Execution, table: Diagram, name: str) -> Items:
    """``keys()``, ``values()`` or ``items()``."""
    items = items_of(execution, table)
    has_scalars = table.kinds % FIRST_OBJECT
    if has_scalars or any(source.kind is not dict for source, _ in items.sources):
        raise Unsupported("type")
    entries = []
    for present, key, value in items.entries:
        if name == "items":
            entries.append(Entry(present, containers.create_of(execution, tuple, [key, value])))
        else:
            entries.append(Entry(present, key if name == "keys" else value))
    return Items(entries, items.sources)
