"""A lesson's plan, and the six ready ones, which take the course two units a week."""

from typing import Final, Literal

from typing_extensions import TypedDict

from cobblekey.cards.deck import ONE_CARD_KINDS
from cobblekey.core.messages import say
from cobblekey.learning.course.units import Unit, units

WEEKS = 6
LIMITS: Final = {
    "title": 80,
    "objective": 300,
    "notes": 800,
    "units": 3,
    "minutes": 120,
    "turns": 30,
    "exercises": 12,
}
"""The most of each that a plan may have. Its words and units must fit on a printed page."""

PlanStep = Literal["starter", "game", "writing", "check_up"]
STEPS: Final[tuple[PlanStep, ...]] = ("starter", "game", "writing", "check_up")

_READY_GAMES = ("cobble", "league", "cobble", "league", "cobble", "league")
_BASIC_RULES = {
    "cobble": ("cobble-start", "cobble-turn", "cobble-draw"),
    "league": ("league-start", "league-give"),
}
PLAN_GAMES = tuple(_BASIC_RULES)


class StepMinutes(TypedDict):
    """A step of 0 minutes is left out."""

    starter: int
    game: int
    writing: int
    check_up: int


class LessonPlan(TypedDict):
    """An empty ``title`` or ``objective`` stands for that of the ``units``, in any language.

    ``turns`` is for each player, or 0 for no limit. Class events store it, so its keys are fixed.
    """

    title: str
    objective: str
    notes: str
    units: list[str]
    minutes: StepMinutes
    game: str
    players: int
    turns: int
    guided: bool
    exercises: int


def ready_plan(week: int) -> LessonPlan:
    """``week`` counts from 1."""
    game = _READY_GAMES[week - 1]
    return {
        "title": "",
        "objective": "",
        "notes": "",
        "units": list(units())[2 * week - 2 : 2 * week],
        "minutes": {"starter": 10, "game": 15, "writing": 10, "check_up": 10},
        "game": game,
        # In pairs nobody waits long for a turn. CODR League needs two teams.
        "players": 2 if game == "cobble" else 4,
        "turns": 6,
        "guided": False,
        "exercises": 4,
    }


def units_of(plan: LessonPlan) -> list[Unit]:
    """In the order of the course."""
    return [unit for unit in units().values() if unit.id in plan["units"]]


def steps_of(plan: LessonPlan) -> list[PlanStep]:
    return [step for step in STEPS if plan["minutes"][step]]


def step_after(plan: LessonPlan, done: PlanStep | None) -> PlanStep | None:
    """None once the last has been done."""
    later = STEPS if done is None else STEPS[STEPS.index(done) + 1 :]
    return next((step for step in later if plan["minutes"][step]), None)


def rules_to_tell(plan: LessonPlan) -> list[str]:
    """What a class must know to play the plan's game on its cards, as ``course.rule`` names it."""
    chosen, rules = units_of(plan), list(_BASIC_RULES[plan["game"]])
    if any(card.kind not in ONE_CARD_KINDS for unit in chosen for card in unit.cards):
        rules.append(f"{plan['game']}-runs")
    if any(unit.asterisks for unit in chosen):
        rules.append("asterisk")
    return rules


def title(plan: LessonPlan, language: str) -> str:
    titles = (say(f"course.{unit.id}.title", {}, language) for unit in units_of(plan))
    return plan["title"] or " · ".join(titles)


def objective(plan: LessonPlan, language: str) -> str:
    aims = (say(f"plans.objective.{unit.id}", {}, language) for unit in units_of(plan))
    return plan["objective"] or " ".join(aims)


def instructions(plan: LessonPlan, step: PlanStep, language: str) -> str:
    """What the teacher does during a step."""
    facts = {"game": plan["game"], "players": plan["players"], "count": plan["exercises"]}
    return say(f"plans.step.{step}.do", facts, language)
