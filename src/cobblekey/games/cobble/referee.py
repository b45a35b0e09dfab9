"""Checking one play: first its shape, then what the code says of its runs."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from cobblekey.cards.asterisks import Constraint, identities, solves_directly
from cobblekey.cards.budget import SLOW_CARDS, Budget
from cobblekey.cards.completions import fitting
from cobblekey.cards.deck import Deck
from cobblekey.cards.explain import too_many, why_not
from cobblekey.cards.numbers import ASTERISK, NUMBER_PILE_CARDS
from cobblekey.cards.position import Run
from cobblekey.cards.rules import Fault
from cobblekey.core.errors import IllegalMove
from cobblekey.games.cobble import grid
from cobblekey.games.cobble.grid import DOWN, ORIGIN, RIGHT, STEPS, RunKey, Table, cell_name
from cobblekey.games.cobble.json_types import CobbleRun, RunLocation


def where(run: Run) -> RunLocation:
    return {"at": cell_name(run.home), "cells": [cell_name(cell) for cell in run.places]}


def run_json(run: Run, points: int) -> CobbleRun:
    return {"action": run.action, "cards": list(run.cards), "points": points, **where(run)}


def _refuse(code: str, cells: Collection[int]) -> IllegalMove:
    return IllegalMove(f"cobble_{code}", cells=[cell_name(cell) for cell in cells])


def runs_of_lay(deck: Deck, table: Table, places: Mapping[int, str]) -> tuple[Run, ...]:
    """The runs that a lay makes or changes. Raises ``IllegalMove`` if its shape is wrong."""
    numbers = {cell for cell, card in places.items() if card in NUMBER_PILE_CARDS}
    homes = [cell for cell in places if cell not in numbers]
    if taken := [cell for cell in places if cell in table]:
        raise _refuse("cell_taken", taken)
    if len(homes) > 1:
        raise _refuse("one_action", homes)
    if not table:
        if not homes or not numbers:
            raise _refuse("kickoff_needs_both", places)
        if homes != [ORIGIN]:
            raise _refuse("kickoff_at_origin", homes)
    elif not any(cell + step in table for cell in places for step in STEPS):
        raise _refuse("must_touch", places)
    for home in homes:
        if any(table.get(home + step, ASTERISK) not in NUMBER_PILE_CARDS for step in STEPS):
            raise _refuse("actions_touch", homes)
    runs = grid.runs_changed_by({**table, **places}, [*homes, *sorted(numbers)])
    leading = [run for run in runs if not homes or run.home in homes]
    if not leading:
        raise _refuse("action_needs_run" if homes else "needs_action", homes or places)
    if not any(numbers.issubset(run.places) for run in leading):
        raise _refuse("one_run", sorted(numbers))
    return _within_limits(deck, runs)


def runs_of_replace(deck: Deck, table: Table, places: Mapping[int, str]) -> tuple[Run, ...]:
    [(cell, card)] = places.items()
    if table.get(cell) != ASTERISK:
        raise _refuse("no_asterisk", places)
    if card == ASTERISK or card not in NUMBER_PILE_CARDS:
        raise _refuse("replace_with_number", places)
    return _within_limits(deck, tuple(grid.runs_at({**table, cell: card}, cell)))


def _within_limits(deck: Deck, runs: tuple[Run, ...]) -> tuple[Run, ...]:
    for run in runs:
        if len(run.cards) > 1 and deck.actions[run.action].takes_one:
            raise too_many(deck.actions[run.action], run.cards, **where(run))
    return runs


def fault(
    deck: Deck,
    table: Table,
    changed: Sequence[Run],
    ignored: Collection[RunKey],
    slow_cards: int = SLOW_CARDS,
) -> Fault | None:
    """What is wrong with the changed runs of a table that already holds the play."""
    budget = Budget(slow_cards=slow_cards)
    wrong = [
        run for run in changed if not solves_directly(deck.trees[run.action], run.cards, budget)
    ]
    right = [run for run in changed if run not in wrong]
    skipped = {*ignored, *map(grid.key_of, wrong)}
    agree = asterisks_agree(deck, table, right, skipped, budget)
    conflicting = [] if agree else [run for run in right if ASTERISK in run.cards]
    if wrong:
        first = wrong[0]
        card, tree = deck.actions[first.action], deck.trees[first.action]
        return Fault((*wrong, *conflicting), why_not(card, tree, first.cards, **where(first)))
    if not conflicting:
        return None
    groups = _groups(table, conflicting, skipped)
    budget = Budget(slow_cards=slow_cards)
    group = next(group for group in groups if not _agrees(deck, group, budget))
    refusal = IllegalMove(
        "cobble_asterisks_disagree",
        actions=list(dict.fromkeys(run.action for run in group)),
        titles=list(dict.fromkeys(deck.actions[run.action].name for run in group)),
        cells=sorted({cell_name(cell) for run in group for cell in _asterisks(run)}),
    )
    return Fault(tuple(conflicting), refusal)


def asterisks_agree(
    deck: Deck, table: Table, changed: Sequence[Run], ignored: Collection[RunKey], budget: Budget
) -> bool:
    """Whether runs that are each solved stay so when each Asterisk has one identity."""
    return all(_agrees(deck, group, budget) for group in _groups(table, changed, ignored))


def wrong_runs(deck: Deck, table: Table) -> frozenset[RunKey]:
    """The wrong runs of a table that was loaded from JSON, for ``Layout.ignored``."""
    runs = grid.all_runs(table)
    budget = Budget()
    wrong = {
        grid.key_of(run)
        for run in runs
        if not solves_directly(deck.trees[run.action], run.cards, budget)
    }
    right = [run for run in runs if grid.key_of(run) not in wrong]
    conflicting = [
        group for group in _groups(table, right, wrong) if not _agrees(deck, group, budget)
    ]
    return frozenset(wrong | {grid.key_of(run) for group in conflicting for run in group})


def _asterisks(run: Run) -> list[int]:
    return [cell for cell, card in zip(run.places, run.cards, strict=True) if card == ASTERISK]


def _groups(
    table: Table, changed: Sequence[Run], ignored: Collection[RunKey]
) -> Iterator[list[Run]]:
    """The connected components of the changed runs, where runs are joined by shared Asterisks."""
    seen: set[Run] = set()
    for first in changed:
        if first in seen or ASTERISK not in first.cards:
            continue
        seen.add(first)
        group = [first]
        for run in group:
            for other in grid.runs_changed_by(table, _asterisks(run)):
                if other not in seen and (grid.key_of(other) not in ignored or other in changed):
                    seen.add(other)
                    group.append(other)
        yield group


def _agrees(deck: Deck, group: Sequence[Run], budget: Budget) -> bool:
    constraints = [Constraint(deck.trees[run.action], run.cards, run.places) for run in group]
    return len(constraints) == 1 or identities(constraints, budget) is not None


def lone_asterisks_agree(deck: Deck, table: Table, cells: Iterable[int]) -> bool | None:
    """A fast path for ``asterisks_agree`` where no run is wrong, or None if it does not apply.

    An Asterisk is usually the only one in its runs, so the cached ``fitting`` sets decide.
    """
    asterisk_cells = set()
    for start in cells:
        for step in STEPS:
            cell = start if table[start] == ASTERISK else start + step
            while (card := table.get(cell)) in NUMBER_PILE_CARDS:
                if card == ASTERISK:
                    asterisk_cells.add(cell)
                cell += step
    agree = True
    for cell in asterisk_cells:
        fit = NUMBER_PILE_CARDS
        for step in (RIGHT, DOWN):
            ahead, behind = grid.arm(table, cell, step), grid.arm(table, cell, -step)
            for (near, action), (far, _) in ((ahead, behind), (behind, ahead)):
                if action:
                    pattern = (*near[::-1], None, *far)
                    if ASTERISK in pattern or deck.trees[action].automata[len(pattern)] is None:
                        return None
                    fit = fit & fitting(deck.trees[action], pattern)
        agree = agree and len(fit) > 1  # A non-empty set always holds the Asterisk itself.
    return agree
