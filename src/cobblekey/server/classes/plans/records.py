"""The plans' events, and their part of a class's state."""

from typing import TYPE_CHECKING, Literal

from typing_extensions import TypedDict

from cobblekey.learning import lesson_plans
from cobblekey.learning.lesson_plans import LessonPlan, PlanStep
from cobblekey.server.classes.events import OrderGiven
from cobblekey.server.classes.parts import Part

if TYPE_CHECKING:
    from cobblekey.server.classes.state import ClassState

FormChoices = dict[str, list[str]]
"""The values of each field of the Lesson tab's form, by the field's name."""


class PlanSaved(TypedDict):
    type: Literal["plan_saved"]
    week: int
    plan: LessonPlan


class WeekChosen(TypedDict):
    type: Literal["week_chosen"]
    week: int


class StepTaken(TypedDict):
    type: Literal["plan_step"]
    step: PlanStep


class FormSaved(TypedDict):
    type: Literal["form_saved"]
    choices: FormChoices


PlanEvent = PlanSaved | WeekChosen | StepTaken | FormSaved


class Plans(Part[PlanEvent | OrderGiven]):
    """The class's plans, and its place in them."""

    def __init__(self) -> None:
        self.week = 1
        self.step: PlanStep | None = None
        """The one last taken in this week's plan."""
        self.step_at = 0.0
        self.version = 0
        """It changes with whatever decides the next step."""
        self.taught: dict[int, float] = {}
        """When each week's plan was last taught to its end."""
        self.choices: FormChoices = {}
        self._saved: dict[int, LessonPlan] = {}

    def plan_for(self, week: int) -> LessonPlan:
        return self._saved.get(week) or lesson_plans.ready_plan(week)

    @property
    def current(self) -> LessonPlan:
        return self.plan_for(self.week)

    @property
    def next_step(self) -> PlanStep | None:
        """None when only the lesson's end is left."""
        return lesson_plans.step_after(self.current, self.step)

    def apply(self, event: PlanEvent | OrderGiven, at: float, state: "ClassState") -> None:
        match event["type"]:
            case "form_saved":
                self.choices = event["choices"]
            case "plan_saved":
                self._saved[event["week"]] = event["plan"]
                self.version += event["week"] == self.week
            case "week_chosen":
                self._move_to(event["week"], None, at)
            case "plan_step":
                self._move_to(self.week, event["step"], at)
                # So that any more work which the teacher sets is on what has been taught.
                unit = self.current["units"][-1]
                self.choices = {**self.choices, "deck": ["unit"], "unit": [unit], "level": ["0"]}
            case "end_lesson" if self.next_step is None:
                self.taught[self.week] = self.step_at
                self._move_to(min(self.week + 1, lesson_plans.WEEKS), None, at)

    def _move_to(self, week: int, step: PlanStep | None, at: float) -> None:
        self.week, self.step, self.step_at = week, step, at
        self.version += 1
