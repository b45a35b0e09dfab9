"""Joins what another process worked out to the states that this one holds.

A game's states share their start and their steps. A pickled state is a copy that shares nothing,
so it takes memory of its own, and ``history.events_since`` cannot relate it to the others.
"""

from collections.abc import Sequence

from cobblekey.core import history
from cobblekey.core.state import State, Step


def rebase(copy: State, earlier: State) -> State:
    """``copy``, linked to the steps of ``earlier``, which it continues or goes back from."""
    if copy._start is earlier._start:
        return copy
    known, steps = earlier._steps(), copy._steps()
    shared = min(len(known), len(steps))
    last = known[shared - 1] if shared else None
    for step in steps[shared:]:
        last = step._replace(before=last)
    return State(earlier._start, copy._position, last, copy._stopped)


def earlier_positions(final: State) -> list[object]:
    """The position before each move. Unlike the states, they pickle in linear space."""
    return [state._position for state in history.states(final)][:-1]


def states_from(final: State, positions: Sequence[object]) -> list[State]:
    """Every state from the deal to ``final``, given its ``earlier_positions``."""
    steps: list[Step | None] = [None, *final._steps()]
    pairs = zip(positions, steps[:-1], strict=True)
    return [*(State(final._start, position, last) for position, last in pairs), final]
