"""What a teacher does to a class. Each action brings the tables into step, and then reports."""

import secrets
from collections.abc import Callable, Sequence

from cobblekey import bots
from cobblekey.core import history, validate
from cobblekey.core.rules import AnyRules
from cobblekey.games import GAMES
from cobblekey.learning import lessons
from cobblekey.learning.course.units import Unit
from cobblekey.server.classes import rounds
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.dashboard import Dashboard, dashboard
from cobblekey.server.classes.events import RoundStarted, TaskKind
from cobblekey.server.classes.grouping.cards import group_rules
from cobblekey.server.classes.registry import ClassKey
from cobblekey.server.classes.set_work.registry import WorkSet
from cobblekey.server.classes.state import ClassEvent, ClassState
from cobblekey.server.storage.store import Store
from cobblekey.tables import creation
from cobblekey.tables.errors import Conflict
from cobblekey.tables.tokens import digest


async def change(room: Classroom, command: Callable[[], ClassEvent]) -> Dashboard:
    """Record the event that ``command`` gives. It runs under the lock, and raises to refuse."""
    async with room.lock:
        await room.record(command())
        return await _reconciled_dashboard(room)


async def set_task(room: Classroom, content: WorkSet, interrupt: bool) -> Dashboard:
    """Unless it may ``interrupt``, it refuses to cut off or restart anyone."""

    def command() -> WorkSet:
        if not interrupt:
            refuse_to_interrupt(room.state, content["kind"])
        return content

    return await change(room, command)


def refuse_to_interrupt(state: ClassState, kind: TaskKind | None) -> None:
    """``kind`` is that of the work that would replace the task, if any would."""
    task = state.task
    if task and (losing := sum(task.would_lose(pupil, kind) for pupil in state.pupils)):
        raise Conflict("task_under_way", count=losing)


async def read_dashboard(room: Classroom) -> Dashboard:
    async with room.lock:
        return await _reconciled_dashboard(room)


async def start_round(
    store: Store,
    room: Classroom,
    plan: RoundStarted,
    concepts: Sequence[str],
    unit: Unit | None,
    by_standings: bool,
) -> Dashboard:
    """With ``concepts`` or a ``unit``, the deck is the cards that teach it."""
    creation.check_options(plan["game"], plan["options"])
    validate.choice(plan["bot"], "bot", bots.levels_for(plan["game"]))
    if unit or concepts:
        deck = lessons.unit_deck(unit) if unit else lessons.concept_deck(concepts)
        plan = {**plan, "options": {**plan["options"], "deck": deck}}
    plan, rules = await try_round(room, plan)
    own_rules = await group_rules(store, room, plan, [unit] if unit else [])
    async with room.lock:
        await rounds.start_round(room, plan, rules, own_rules, by_standings)
        return await _reconciled_dashboard(room)


async def swap(room: Classroom, leaving: Sequence[tuple[int, str]]) -> Dashboard:
    async with room.lock:
        await rounds.swap(room, leaving)
        return await _reconciled_dashboard(room)


async def try_round(room: Classroom, plan: RoundStarted) -> tuple[RoundStarted, AnyRules]:
    """A trial deal refuses a bad plan before any game is ended, and reads the deck for every table.

    Returns the plan as it is to be stored, and the tables' rules.
    """
    trial = await creation.deal(room.tables, plan["game"], plan["players"], plan["options"])
    # Each table stores its own cards, so loading the class need not read them.
    material = GAMES[plan["game"]].material_option
    options = {name: value for name, value in plan["options"].items() if name != material}
    return {**plan, "options": options}, history.rules_of(trial)


async def replace_key(room: Classroom) -> ClassKey:
    key = secrets.token_urlsafe(24)
    await change(room, lambda: {"type": "key", "key_hash": digest(key)})
    return {"code": room.code, "key": key}


async def _reconciled_dashboard(room: Classroom) -> Dashboard:
    await rounds.reconcile_tables(room)
    return await dashboard(room)
