"""Taking a step of the week's plan."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from cobblekey.learning import lesson_plans, lessons
from cobblekey.learning.lesson_plans import LessonPlan, PlanStep
from cobblekey.server.classes import rounds, teacher
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.dashboard import Dashboard
from cobblekey.server.classes.events import RoundStarted, TaskKind
from cobblekey.server.classes.grouping.cards import group_rules
from cobblekey.server.classes.plans.records import StepTaken
from cobblekey.server.classes.set_work.base import Workers
from cobblekey.server.classes.set_work.check_up import make_check_up
from cobblekey.server.classes.set_work.registry import WorkSet
from cobblekey.server.classes.set_work.writing import make_writing
from cobblekey.server.storage.store import Store
from cobblekey.tables.errors import Conflict
from cobblekey.tables.metadata import HINT_STEPS

SPARE_SEAT_BOT = "beginner"


class Prepared(NamedTuple):
    """A step whose slow work is done. ``carry_out`` needs the class's lock."""

    carry_out: Callable[[], Awaitable[None]]
    task_kind: TaskKind | None = None


async def take_step(
    workers: Workers,
    store: Store,
    room: Classroom,
    step: PlanStep | None,
    version: int,
    interrupt: bool,
) -> Dashboard:
    """None ends the lesson. A request from a page that is out of date changes nothing.

    So a step is taken once, however many taps, retries or devices ask for it.
    """
    if version == room.state.plans.version:
        prepared = await _prepare(workers, store, room, step)
        async with room.lock:
            if version == room.state.plans.version:
                if not interrupt:
                    teacher.refuse_to_interrupt(room.state, prepared.task_kind)
                await prepared.carry_out()
    return await teacher.read_dashboard(room)


async def _prepare(
    workers: Workers, store: Store, room: Classroom, step: PlanStep | None
) -> Prepared:
    if step is None:
        return Prepared(partial(room.record, {"type": "end_lesson"}))
    plan = room.state.plans.current
    if step not in lesson_plans.steps_of(plan):
        raise Conflict("plan_step_left_out")
    taken: StepTaken = {"type": "plan_step", "step": step}
    units = lesson_plans.units_of(plan)
    work: WorkSet
    match step:
        case "starter":
            return Prepared(partial(room.record, {"type": "task_over"}, {"type": "pause"}, taken))
        case "game":
            return await _prepare_game(store, room, plan, taken)
        case "writing":
            work = make_writing(units, plan["exercises"])
        case "check_up":
            made = await make_check_up(workers, (), lessons.unit_deck(*units), None)
            made["last_unit"] = units[-1].id
            work = made
    return Prepared(partial(room.record, work, taken), work["kind"])


async def _prepare_game(
    store: Store, room: Classroom, plan: LessonPlan, taken: StepTaken
) -> Prepared:
    units = lesson_plans.units_of(plan)
    deck = lessons.unit_deck(*units)
    wanted: RoundStarted = {
        "type": "round",
        "game": plan["game"],
        "players": plan["players"],
        "options": {"deck": deck, "rounds": plan["turns"], "fair_start": True},
        "minutes": plan["minutes"]["game"],
        "help": "guided" if plan["guided"] else "read",
        "hints": True,
        # The last step of a hint gives the answer.
        "hint_steps": HINT_STEPS - 1,
        "bot": SPARE_SEAT_BOT,
    }
    started, rules = await teacher.try_round(room, wanted)
    own_rules = await group_rules(store, room, started, units)

    async def seat() -> None:
        await rounds.start_round(room, started, rules, own_rules, by_standings=False)
        # Last, so that after a crash while seating, Next seats the class again.
        await room.record(taken)

    return Prepared(seat)
