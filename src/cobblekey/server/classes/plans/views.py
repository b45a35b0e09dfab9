"""A class's plans as its teacher's pages are sent them."""

import time

from typing_extensions import TypedDict

from cobblekey.learning import lesson_plans
from cobblekey.learning.lesson_plans import LessonPlan, PlanStep
from cobblekey.server.classes.plans.records import FormChoices, Plans
from cobblekey.service.tasks.course_tasks import PredictionJson, describe_unit


class PlanPlace(TypedDict):
    """Where a class is in its plans. ``next`` is null when only the lesson's end is left.

    ``step`` is the one last taken, ``seconds`` ago. A request for a step quotes ``version``.
    """

    week: int
    step: PlanStep | None
    seconds: float | None
    next: PlanStep | None
    version: int
    choices: FormChoices


class WordedStep(TypedDict):
    step: PlanStep
    minutes: int
    instructions: str


class WeekPlan(TypedDict):
    """A plan, its words in the reader's language, and the ``ready`` one that it began as."""

    week: int
    plan: LessonPlan
    ready: LessonPlan
    title: str
    objective: str
    steps: list[WordedStep]
    taught: float | None


class PlanList(TypedDict):
    week: int
    """The one that the class is at."""
    plans: list[WeekPlan]


class StarterPrediction(PredictionJson):
    unit: str


class Starter(TypedDict):
    """``rules`` are those of the ``game`` that follows."""

    title: str
    predictions: list[StarterPrediction]
    game: str
    rules: list[str]


def place(plans: Plans) -> PlanPlace:
    return {
        "week": plans.week,
        "step": plans.step,
        "seconds": time.time() - plans.step_at if plans.step else None,
        "next": plans.next_step,
        "version": plans.version,
        "choices": plans.choices,
    }


def plan_list(plans: Plans, language: str) -> PlanList:
    weeks = range(1, lesson_plans.WEEKS + 1)
    return {"week": plans.week, "plans": [_week_plan(plans, week, language) for week in weeks]}


def starter(plan: LessonPlan, language: str) -> Starter:
    """It runs card code, the first time for each unit."""
    return {
        "title": lesson_plans.title(plan, language),
        "predictions": [
            {**prediction, "unit": unit.id}
            for unit in lesson_plans.units_of(plan)
            for prediction in describe_unit(unit.id)["predictions"]
        ],
        "game": plan["game"],
        "rules": lesson_plans.rules_to_tell(plan),
    }


def _week_plan(plans: Plans, week: int, language: str) -> WeekPlan:
    plan = plans.plan_for(week)
    return {
        "week": week,
        "plan": plan,
        "ready": lesson_plans.ready_plan(week),
        "title": lesson_plans.title(plan, language),
        "objective": lesson_plans.objective(plan, language),
        "steps": [
            {
                "step": step,
                "minutes": plan["minutes"][step],
                "instructions": lesson_plans.instructions(plan, step, language),
            }
            for step in lesson_plans.steps_of(plan)
        ],
        "taught": plans.taught.get(week),
    }
