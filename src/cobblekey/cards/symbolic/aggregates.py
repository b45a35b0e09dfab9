"""``sum``, ``min``, ``max``, ``sorted`` and the other built-ins that go through all their items."""

import ast
from collections.abc import Callable, Sequence
from functools import partial

from cobblekey.cards.symbolic import containers, operators
from cobblekey.cards.symbolic.containers import Entry
from cobblekey.cards.symbolic.diagrams import FALSE, NONE, TRUE, Diagram, Unsupported
from cobblekey.cards.symbolic.execution import Execution
from cobblekey.cards.symbolic.iteration import Stream
from cobblekey.cards.symbolic.subscripts import put

Key = Callable[[Diagram], Diagram]
_SORT_PASSES = 6


def total(execution: Execution, entries: Sequence[Entry]) -> Diagram:
    result = zero = execution.scalar(0)
    for present, item, _ in entries:
        if not item.is_scalar:
            raise Unsupported("type")
        result = execution.compute(containers.ADD, result, execution.choose(present, item, zero))
    return result


def any_or_all(execution: Execution, stream: Stream, stops_at: bool) -> Diagram:
    """``any`` stops at the first true item, and ``all`` at the first false one."""
    stopped = FALSE

    def test(item: Diagram) -> None:
        nonlocal stopped
        is_true = operators.truth(execution, item)
        stops = is_true if stops_at else execution.negation(is_true)
        stopped = execution.either(stopped, execution.both(execution.active, stops))
        execution.active = execution.without(execution.active, stops)

    stream(test)
    execution.active = execution.either(execution.active, stopped)
    return stopped if stops_at else execution.negation(stopped)


def set_of(execution: Execution, stream: Stream) -> Diagram:
    result = containers.create(execution, set, [])
    stream(partial(put, execution, result.value))
    return result


def with_keys(execution: Execution, entries: Sequence[Entry], key: Key | None) -> list[Entry]:
    """The entries, each with the key that it is compared by as its ``value``."""
    keyed = []
    for present, item, _ in entries:
        score = item
        if key:
            score = execution.cases(
                [(present, partial(key, item)), (execution.negation(present), lambda: NONE)]
            )
        if not score.is_scalar:
            raise Unsupported("type")
        keyed.append(Entry(present, item, score))
    return keyed


def _beats(execution: Execution, kind: type[ast.cmpop], new: Entry, old: Entry) -> Diagram:
    """The condition that a new entry is present, and that the old one is absent or beaten."""
    compare = partial(operators.compare, execution, kind, new.value, old.value)
    wins = execution.branch(execution.both(new.present, old.present), compare, lambda: TRUE)
    return FALSE if execution.active is FALSE else execution.both(new.present, wins)


def _either_entry(execution: Execution, condition: Diagram, yes: Entry, no: Entry) -> Entry:
    return Entry(*map(partial(execution.choose, condition), yes, no))


def extreme(
    execution: Execution, kind: type[ast.cmpop], keyed: Sequence[Entry], default: Diagram | None
) -> Diagram:
    """``max`` for ``ast.Gt``, and ``min`` for ``ast.Lt``. The first of equal items wins."""
    best = keyed[0] if keyed else Entry(FALSE, NONE)
    for entry in keyed[1:]:
        best = _either_entry(execution, _beats(execution, kind, entry, best), entry, best)
    if default is None:
        execution.require(best.present)
    return execution.choose(best.present, best.item, default or best.item)


def in_order(execution: Execution, keyed: Sequence[Entry], reverse: Diagram) -> list[Entry]:
    """A stable insertion sort, in which entry i ends up holding item i of every run."""
    if reverse not in (TRUE, FALSE):
        raise Unsupported("type")
    kind = ast.Gt if reverse is TRUE else ast.Lt
    execution.spend(containers.ITEM_STEPS * _SORT_PASSES * (len(keyed) + 1))
    slots: list[Entry] = []
    for entry in keyed:
        before = [*slots, entry._replace(present=FALSE)]
        goes_ahead = [_beats(execution, kind, entry, slot) for slot in before]
        slots = []
        for index, slot in enumerate(before):
            moved = _either_entry(execution, goes_ahead[index], entry, slot)
            if index:
                moved = _either_entry(execution, goes_ahead[index - 1], before[index - 1], moved)
            slots.append(moved)
    return [Entry(slot.present, slot.item) for slot in slots]
