"""Lists, tuples, sets and dicts whose contents depend on the cards.

Each is a list of entries in order of arrival, and each entry says in which runs it is present.
So ``[c for c in cards if c.value > 3]`` has an entry for every card, whatever the run.
"""

import ast
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cobblekey.cards.language.operators import BINARY, COMPARISONS
from cobblekey.cards.symbolic.diagrams import FALSE, LEAF, NONE, TRUE, Diagram, Unsupported
from cobblekey.cards.symbolic.execution import Card, Execution

ITEM_STEPS = 20
"""More than the plain interpreter charges to compare, hash or copy one item."""
_MAX_ENTRIES = 63
_MAX_NESTING = 4

ADD = BINARY[ast.Add]
EQUAL = COMPARISONS[ast.Eq]
LESS = COMPARISONS[ast.Lt]


class Entry(NamedTuple):
    """In a dict, ``item`` is the key."""

    present: Diagram
    item: Diagram
    value: Diagram = NONE


class Container:
    """``version`` counts the changes, so that a loop can tell that it has been changed."""

    def __init__(self, kind: type, entries: list[Entry]) -> None:
        self.kind = kind
        self.entries = entries
        self.version = 0


def create(execution: Execution, kind: type, entries: Iterable[Entry]) -> Diagram:
    container = Container(kind, _checked(entries))
    execution.spend(len(container.entries))
    return execution.reference(container)


def create_of(execution: Execution, kind: type, items: Iterable[Diagram]) -> Diagram:
    return create(execution, kind, [Entry(TRUE, item) for item in items])


def container_in(part: Diagram, *kinds: type) -> Container:
    """The container that a leaf refers to, which must be of one of these kinds."""
    if type(part.value) is not Container or part.value.kind not in kinds:
        raise Unsupported("type")
    return part.value


def change(execution: Execution, container: Container, entries: Iterable[Entry]) -> None:
    """Set the entries for every run, active or not."""
    container.entries = _checked(entries)
    container.version += 1
    execution.side_effects += 1


def replace(execution: Execution, container: Container, entries: Iterable[Entry]) -> None:
    """Set the entries for the active runs."""
    active = execution.active
    kept = [e._replace(present=execution.without(e.present, active)) for e in container.entries]
    change(execution, container, kept + restricted(execution, entries, active))


def extend(execution: Execution, container: Container, entries: Iterable[Entry]) -> None:
    added = restricted(execution, entries, execution.active)
    change(execution, container, container.entries + added)


def restricted(execution: Execution, entries: Iterable[Entry], where: Diagram) -> list[Entry]:
    return [Entry(execution.both(where, present), item, value) for present, item, value in entries]


def visible(execution: Execution, entries: Sequence[Entry]) -> list[Entry]:
    """The entries as the active runs see them."""
    execution.count_work(len(entries) // 8)
    seen = []
    for entry in entries:
        if entry.present is TRUE:
            seen.append(entry)
        elif (present := execution.simplified(entry.present)) is not FALSE:
            seen.append(Entry(present, entry.item, entry.value))
    return seen


def positions(execution: Execution, entries: Sequence[Entry]) -> list[Diagram]:
    """The index of each entry where it is present, and last the number of entries present."""
    counts = [execution.scalar(0)]
    for entry in entries:
        counts.append(execution.operation(ADD)[counts[-1], entry.present])
    return counts


def length(execution: Execution, entries: Sequence[Entry]) -> Diagram:
    return positions(execution, entries)[-1]


def packed(execution: Execution, entries: Sequence[Entry]) -> list[Entry]:
    """The same items, with entry i holding item i in every run."""
    if all(entry.present is TRUE for entry in entries):
        return list(entries)
    slots: list[Entry] = []
    for entry in entries:
        slots.append(Entry(FALSE, entry.item))
        follows = TRUE
        for index, (filled, item, _) in enumerate(slots):
            now_filled = execution.either(filled, execution.both(follows, entry.present))
            slots[index] = Entry(now_filled, execution.choose(filled, item, entry.item))
            follows = filled
    return visible(execution, slots)


def select(execution: Execution, matches: Sequence[Diagram], items: Sequence[Diagram]) -> Diagram:
    """The first item whose condition holds. It means nothing where none does."""
    result = None
    for match, item in zip(matches[::-1], items[::-1], strict=True):
        if match is not FALSE:
            result = execution.choose(match, item, result or item)
    return result or NONE


def charge(execution: Execution, value: Diagram, times: int = 1, nesting: int = 0) -> None:
    """Spend the steps for going through all of a value."""
    if nesting > _MAX_NESTING:
        raise Unsupported("size")
    execution.spend(ITEM_STEPS * times)
    for leaf in execution.references(value):
        if type(leaf.value) is Container:
            for entry in leaf.value.entries:
                charge(execution, entry.item, times, nesting + 1)
                if leaf.value.kind is dict:
                    charge(execution, entry.value, times, nesting + 1)
        elif type(leaf.value) is not Card:
            raise Unsupported("type")


def check_key(execution: Execution, key: Diagram) -> None:
    for leaf in execution.references(key):
        if type(leaf.value) is not Card:
            for entry in container_in(leaf, tuple).entries:
                check_key(execution, entry.item)


def is_constant(value: Diagram) -> bool:
    return value.level == LEAF and value.is_scalar


def _checked(entries: Iterable[Entry]) -> list[Entry]:
    kept = [entry for entry in entries if entry.present is not FALSE]
    if len(kept) > _MAX_ENTRIES:
        raise Unsupported("size")
    return kept
