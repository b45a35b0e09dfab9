"""A unit's writing exercises to do with a pencil, followed by their answer key."""

import random
from string import ascii_uppercase
from textwrap import indent

from typing_extensions import TypedDict

from cobblekey.art import Drawing, scenes
from cobblekey.cards.hands import Cards
from cobblekey.core import validate
from cobblekey.learning.course.units import find_unit
from cobblekey.learning.exercises import KINDS, Exercise, exercise, exercise_name, mark, pose
from cobblekey.learning.exercises.model import INDENT
from cobblekey.learning.puzzles import FRESH_SEEDS
from cobblekey.printing import pieces
from cobblekey.printing.listing import Listing, whole
from cobblekey.printing.style import Style
from cobblekey.printing.typesetter import typeset

EXERCISES = 6
MAX_EXERCISES = 12

_CODE_SIZE = 9.5
_TRIES = 12
_ROWS_TO_FIX = 2
_EXTRA_ROWS_TO_WRITE = 2


class PrintedExample(TypedDict):
    label: str
    drawing: Drawing


class PrintedLine(TypedDict):
    letter: str
    listing: Listing


class PrintedExercise(TypedDict):
    """``rows`` counts the lines to write on, under ``header`` if there is one."""

    title: str
    task: str
    brief: str
    examples: list[PrintedExample]
    lines: list[PrintedLine]
    code: Listing | None
    header: Listing | None
    rows: int
    answer: Listing
    notes: list[str]
    address: str


class WritingSheets:
    """Lines to order, then bugs to fix, then cards to write. Raises ``BadSetup``."""

    def __init__(self, unit: str, count: int = EXERCISES, seed: int | None = None) -> None:
        self.unit = find_unit(unit).id
        self.count = validate.number(count, "exercises", 1, MAX_EXERCISES)
        self.seed = random.randrange(FRESH_SEEDS) if seed is None else validate.number(seed, "seed")

    def exercises(self) -> list[Exercise]:
        """As unlike each other as the unit allows, so that none gives another's answer away."""
        rng = random.Random(f"writing/{self.seed}")
        made: list[Exercise] = []

        def repeats(one: Exercise) -> tuple[int, int]:
            return (
                sum(one.reference == other.reference for other in made),
                sum(one.template == other.template for other in made),
            )

        for at in range(self.count):
            kind = KINDS[at * len(KINDS) // self.count]
            first = rng.randrange(FRESH_SEEDS - _TRIES)
            names = (exercise_name(kind, self.unit, first + step) for step in range(_TRIES))
            made.append(min(map(exercise, names), key=repeats))
        return made

    def pdf(self, style: Style) -> bytes:
        unit = style.say(f"course.{self.unit}.title")
        content = {
            "title": style.say("sheet.writing.title", unit=unit),
            "key-title": style.say("sheet.writing.key", unit=unit),
            "key-lead": style.say("sheet.writing.key_lead"),
            "blanks": [style.say("sheet.pad.name"), style.say("sheet.work.date")],
            "footer": style.say("sheet.work.footer", seed=self.seed),
            "exercises": [_printed(each, style) for each in self.exercises()],
        }
        return typeset("writing", style, content)


def _printed(made: Exercise, style: Style) -> PrintedExercise:
    posed = pose(made.name, style.language)
    is_fix = made.kind == "fix"
    return {
        "title": posed["title"],
        "task": style.say("sheet.writing.fix") if is_fix else posed["task"],
        "brief": posed["brief"],
        "examples": [
            _example("accepts", made.accepts, style),
            _example("rejects", made.rejects, style),
        ],
        "lines": [
            {"letter": letter, "listing": whole(line, _CODE_SIZE)}
            for letter, line in zip(ascii_uppercase, made.lines, strict=False)
        ],
        "code": _function(made, made.buggy) if is_fix else None,
        "header": None if is_fix or made.orders_header else whole(made.header, _CODE_SIZE),
        "rows": _rows(made),
        "answer": _function(made, made.reference),
        "notes": _notes(made, style),
        "address": f"/puzzles/{made.kind}/{made.seed}?unit={made.unit}",
    }


def _example(side: str, run: Cards, style: Style) -> PrintedExample:
    drawing = scenes.row([pieces.number(card, style.low_ink) for card in run])
    return {"label": style.say(f"sheet.writing.{side}"), "drawing": drawing}


def _function(made: Exercise, body: str) -> Listing:
    return whole(f"{made.header}\n{indent(body, INDENT)}", _CODE_SIZE)


def _rows(made: Exercise) -> int:
    if made.kind == "order":
        return len(made.lines) - len(made.spares)
    if made.kind == "fix":
        right = made.reference.split("\n")
        buggy = made.buggy.split("\n")
        moved = sum(one != other for one, other in zip(right, buggy, strict=False))
        return max(_ROWS_TO_FIX, min(moved, 2 * _ROWS_TO_FIX))
    return len(made.reference.split("\n")) + _EXTRA_ROWS_TO_WRITE


def _notes(made: Exercise, style: Style) -> list[str]:
    if made.kind == "order":
        return _order_notes(made, style)
    if made.kind == "fix" and (found := mark(made.name, made.buggy)["counterexample"]):
        side = "accepts" if found["accepted"] else "rejects"
        return [style.say(f"sheet.writing.wrongly_{side}", run=found["run"])]
    return []


def _order_notes(made: Exercise, style: Style) -> list[str]:
    unused = dict(zip(ascii_uppercase, made.lines, strict=False))
    order = []
    for line in filter(None, map(str.strip, made.answer.split("\n"))):
        order.append(next(letter for letter, text in unused.items() if text == line))
        del unused[order[-1]]
    return [
        style.say("sheet.writing.order", letters=order),
        style.say("sheet.writing.leave_out", letters=list(unused)),
    ]
