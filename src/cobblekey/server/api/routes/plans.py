"""The teacher's routes for a class's lesson plans."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Path, Response
from pydantic import Field

from cobblekey import printing
from cobblekey.core import validate
from cobblekey.games import GAMES
from cobblekey.learning.course.units import find_unit, units
from cobblekey.learning.lesson_plans import (
    LIMITS,
    PLAN_GAMES,
    WEEKS,
    LessonPlan,
    PlanStep,
    steps_of,
)
from cobblekey.printing.typesetter import one_line
from cobblekey.server.api.auth import AsTeacher, teacher_access
from cobblekey.server.api.dependencies import Language, ServicesDep, limit_creation
from cobblekey.server.api.pdf import PDF_RESPONSES, PrintStyle, download
from cobblekey.server.api.schemas import Body
from cobblekey.server.classes import teacher
from cobblekey.server.classes.dashboard import Dashboard
from cobblekey.server.classes.plans import steps, views
from cobblekey.server.classes.plans.views import PlanList, Starter
from cobblekey.service.schemas import Steps, Word
from cobblekey.tables.errors import Refusal

MAX_FORM_FIELDS = 30

Week = Annotated[int, Path(ge=1, le=WEEKS)]
Minutes = Annotated[int, Field(ge=0, le=LIMITS["minutes"])]

router = APIRouter(prefix="/classes/{code}")


class NewStepMinutes(Body):
    starter: Minutes
    game: Minutes
    writing: Minutes
    check_up: Minutes


class NewPlan(Body):
    title: Annotated[str, Field(max_length=LIMITS["title"])]
    objective: Annotated[str, Field(max_length=LIMITS["objective"])]
    notes: Annotated[str, Field(max_length=LIMITS["notes"])]
    units: Steps
    minutes: NewStepMinutes
    game: Word
    players: int
    turns: Annotated[int, Field(ge=0, le=LIMITS["turns"])]
    guided: bool
    exercises: Annotated[int, Field(ge=1, le=LIMITS["exercises"])]

    def checked(self) -> LessonPlan:
        chosen = {find_unit(name).id for name in self.units}
        if not 1 <= len(chosen) <= LIMITS["units"]:
            raise Refusal("plan_units", limit=LIMITS["units"])
        counts = GAMES[validate.choice(self.game, "game", PLAN_GAMES)].player_counts
        if self.players not in counts:
            raise Refusal("player_count", game=self.game, found=self.players, counts=list(counts))
        plan: LessonPlan = {
            "title": one_line(self.title),
            "objective": one_line(self.objective),
            "notes": one_line(self.notes),
            "units": [name for name in units() if name in chosen],
            "minutes": {
                "starter": self.minutes.starter,
                "game": self.minutes.game,
                "writing": self.minutes.writing,
                "check_up": self.minutes.check_up,
            },
            "game": self.game,
            "players": self.players,
            "turns": self.turns,
            "guided": self.guided,
            "exercises": self.exercises,
        }
        if not steps_of(plan):
            raise Refusal("plan_empty")
        return plan


class NewStep(Body):
    """``version`` is the dashboard's ``plan.version``."""

    step: PlanStep | Literal["end"]
    version: int
    interrupt: bool = False


class NewChoices(Body):
    choices: Annotated[dict[Word, Steps], Field(max_length=MAX_FORM_FIELDS)]


@router.get("/plans")
async def list_plans(room: AsTeacher, language: Language) -> PlanList:
    return views.plan_list(room.state.plans, language)


@router.post("/plans/{week}")
async def save_plan(room: AsTeacher, week: Week, body: NewPlan, language: Language) -> PlanList:
    plan = body.checked()
    await teacher.change(room, lambda: {"type": "plan_saved", "week": week, "plan": plan})
    return views.plan_list(room.state.plans, language)


@router.post("/plans/{week}/choose")
async def choose_week(room: AsTeacher, week: Week) -> Dashboard:
    """Go to the start of a week's plan. The pupils' work goes on until its first step."""
    return await teacher.change(room, lambda: {"type": "week_chosen", "week": week})


@router.post("/plans/{week}/print", response_class=Response, responses=PDF_RESPONSES)
async def print_plan(
    room: AsTeacher, week: Week, body: PrintStyle, services: ServicesDep, language: Language
) -> Response:
    """One page."""
    plan, style = room.state.plans.plan_for(week), body.style(language)
    make = partial(printing.lesson_plan_pdf, plan, week, room.state.name, style)
    return download(await services.pdf_pool.run(make, "lesson plan PDF"), f"week-{week}")


@router.post("/step", dependencies=[Depends(teacher_access), Depends(limit_creation)])
async def take_step(room: AsTeacher, body: NewStep, services: ServicesDep) -> Dashboard:
    """Take a step of this week's plan. With an old ``version``, nothing changes."""
    step = None if body.step == "end" else body.step
    return await steps.take_step(services, services.store, room, step, body.version, body.interrupt)


@router.get("/starter")
async def read_starter(room: AsTeacher, services: ServicesDep, language: Language) -> Starter:
    """The code that this week's plan projects, with its traces."""
    job = partial(views.starter, room.state.plans.current, language)
    return await services.task_pool.run(job, "starter")


@router.post("/choices")
async def save_choices(room: AsTeacher, body: NewChoices) -> Dashboard:
    """Keep what is chosen in the Lesson tab's form."""
    return await teacher.change(room, lambda: {"type": "form_saved", "choices": body.choices})
