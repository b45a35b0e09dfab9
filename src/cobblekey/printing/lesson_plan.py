"""A lesson's plan on one page, for its teacher."""

from itertools import accumulate

from typing_extensions import TypedDict

from cobblekey.art import Drawing, scenes
from cobblekey.cards.decision_tree import decision_tree_for
from cobblekey.cards.deck import ONE_CARD_KINDS
from cobblekey.cards.numbers import FACES
from cobblekey.learning import lesson_plans
from cobblekey.learning.check_up.scope import UNIT_MISREADINGS
from cobblekey.learning.course.units import Step
from cobblekey.learning.lesson_plans import LessonPlan
from cobblekey.printing import pieces
from cobblekey.printing.listing import Listing, whole
from cobblekey.printing.style import Style
from cobblekey.printing.typesetter import typeset

_CODE_SIZE = 8.5


class PrintedStep(TypedDict):
    time: str
    name: str
    instructions: str


class PrintedRun(TypedDict):
    drawing: Drawing
    solves: bool


class PrintedCode(TypedDict):
    listing: Listing
    runs: list[PrintedRun]


class PrintedMisreading(TypedDict):
    """``rule`` is in parts, of which every second one is code."""

    label: str
    rule: list[str]


def lesson_plan_pdf(plan: LessonPlan, week: int, class_name: str, style: Style) -> bytes:
    projected = lesson_plans.units_of(plan) if plan["minutes"]["starter"] else []
    content = {
        "title": lesson_plans.title(plan, style.language),
        "week": style.say("plans.week", week=week),
        "class": class_name,
        "objective": lesson_plans.objective(plan, style.language),
        "steps": _steps(plan, style),
        "starter": [_code(step, style) for unit in projected for step in unit.steps],
        "misreadings": _misreadings(plan, style),
        "notes": plan["notes"],
        "headings": {
            name: style.say(f"plans.sheet.{name}") for name in ("starter", "misreadings", "notes")
        },
    }
    return typeset("lesson_plan", style, content)


def _steps(plan: LessonPlan, style: Style) -> list[PrintedStep]:
    steps = lesson_plans.steps_of(plan)
    ends = accumulate(plan["minutes"][step] for step in steps)
    return [
        {
            "time": style.say("plans.sheet.time", start=end - plan["minutes"][step], end=end),
            "name": style.say(f"plans.step.{step}.name"),
            "instructions": lesson_plans.instructions(plan, step, style.language),
        }
        for step, end in zip(steps, ends, strict=True)
    ]


def _code(step: Step, style: Style) -> PrintedCode:
    program = decision_tree_for(step.code, step.kind in ONE_CARD_KINDS).program
    return {
        "listing": whole(step.code, _CODE_SIZE),
        "runs": [
            {
                "drawing": scenes.row([pieces.number(card, style.low_ink) for card in run]),
                "solves": program.run([FACES[card] for card in run]).solved,
            }
            for run in step.runs
        ],
    }


def _misreadings(plan: LessonPlan, style: Style) -> list[PrintedMisreading]:
    names = dict.fromkeys(name for unit in plan["units"] for name in UNIT_MISREADINGS.get(unit, ()))
    return [
        {
            "label": style.say(f"misreading.{name}.label"),
            "rule": style.say(f"misreading.{name}.rule").split("`"),
        }
        for name in names
    ]
