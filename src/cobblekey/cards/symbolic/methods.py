"""The methods of scalars, and the usual ones of lists, tuples, sets and dicts."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from cobblekey.cards.language.machine import Machine
from cobblekey.cards.language.methods import Method
from cobblekey.cards.symbolic import containers, iteration, subscripts
from cobblekey.cards.symbolic.containers import Container, Entry, visible
from cobblekey.cards.symbolic.diagrams import NONE, TRUE, Diagram, Unsupported
from cobblekey.cards.symbolic.execution import Execution
from cobblekey.cards.symbolic.operators import key_matches, matches


def call_method(
    execution: Execution, owner: Diagram, name: str, args: Sequence[Diagram]
) -> Diagram:
    def of_part(part: Diagram) -> Diagram | None:
        if part.is_scalar and all(arg.is_scalar for arg in args):
            return execution.compute(_scalar_method(name), part, *args)
        container = containers.container_in(part, list, tuple, set, dict)
        method = _METHODS.get((container.kind, name, len(args)))
        if method is None:
            raise Unsupported("method")
        execution.spend(len(container.entries))
        return method(execution, container, *args)

    return execution.for_parts(owner, of_part)


def check_method(execution: Execution, owner: Diagram, name: str) -> None:
    """For a method that is taken as a key. A missing one fails even if it is never called."""
    for _, part in execution.parts(owner):
        if (containers.container_in(part, list, tuple, dict).kind, name, 1) not in _METHODS:
            raise Unsupported("method")


@cache
def _scalar_method(name: str) -> Callable[..., Any]:
    def call(machine: Machine, owner: object, *args: object) -> Any:
        return Method(owner, name).call(machine, list(args), {})

    return call


def _append(execution: Execution, items: Container, item: Diagram) -> None:
    containers.extend(execution, items, [Entry(TRUE, item)])


def _extend(execution: Execution, items: Container, more: Diagram) -> None:
    entries = iteration.items_of(execution, more).ordered().entries
    execution.spend(2 * len(entries))
    containers.extend(execution, items, entries)


def _copy(execution: Execution, items: Container) -> Diagram:
    return containers.create(execution, list, visible(execution, items.entries))


def _reverse(execution: Execution, items: Container) -> None:
    containers.replace(execution, items, visible(execution, items.entries)[::-1])


def _find(execution: Execution, entries: Sequence[Entry], item: Diagram) -> list[Diagram]:
    containers.charge(execution, item, times=1 + len(entries))
    for entry in entries:
        containers.charge(execution, entry.item)
    return matches(execution, entries, item)


def _count(execution: Execution, items: Container, item: Diagram) -> Diagram:
    found = _find(execution, visible(execution, items.entries), item)
    return containers.length(execution, [Entry(match, item) for match in found])


def _index(execution: Execution, items: Container, item: Diagram) -> Diagram:
    entries = visible(execution, items.entries)
    found = _find(execution, entries, item)
    execution.require(execution.union(found))
    return containers.select(execution, found, containers.positions(execution, entries)[:-1])


def _pop(execution: Execution, items: Container, index: Diagram | None = None) -> Diagram:
    entries = visible(execution, items.entries)
    found = subscripts.index_matches(execution, entries, index or execution.scalar(-1))
    kept = [
        Entry(execution.without(entry.present, match), entry.item)
        for entry, match in zip(entries, found, strict=True)
    ]
    containers.replace(execution, items, kept)
    return containers.select(execution, found, [entry.item for entry in entries])


def _remove(execution: Execution, items: Container, item: Diagram) -> None:
    _pop(execution, items, _index(execution, items, item))


def _get(execution: Execution, table: Container, key: Diagram, default: Diagram = NONE) -> Diagram:
    entries = visible(execution, table.entries)
    found = [*key_matches(execution, entries, key), TRUE]
    return containers.select(execution, found, [*(entry.value for entry in entries), default])


_METHODS: dict[tuple[type, str, int], Callable[..., Diagram | None]] = {
    (list, "append", 1): _append,
    (list, "copy", 0): _copy,
    (list, "count", 1): _count,
    (list, "extend", 1): _extend,
    (list, "index", 1): _index,
    (list, "pop", 0): _pop,
    (list, "pop", 1): _pop,
    (list, "remove", 1): _remove,
    (list, "reverse", 0): _reverse,
    (tuple, "count", 1): _count,
    (tuple, "index", 1): _index,
    (set, "add", 1): subscripts.put,
    (dict, "get", 1): _get,
    (dict, "get", 2): _get,
}
"""By the owner's kind, the method's name and the number of arguments."""
