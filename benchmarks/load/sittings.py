"""A ready lesson's check-up, sat by simulated pupils. It is slow, so a class shares a few."""

import random
from functools import cache
from typing import NamedTuple

from cobblekey.cards.deck import read_deck
from cobblekey.cards.numbers import FACES
from cobblekey.learning import check_up, lesson_plans, lessons
from cobblekey.learning.check_up import CheckUp, QuestionJson
from cobblekey.learning.check_up.scope import UNIT_MISREADINGS
from cobblekey.learning.evidence import Reading
from cobblekey.learning.misreadings import misread
from cobblekey.server.classes.misreadings.events import CheckUpFinished
from cobblekey.server.classes.set_work.check_up import CheckUpSet, check_up_result, own_report_cards

SITTINGS = 6
SLIP = 0.1


class Sitting(NamedTuple):
    steps: list[tuple[list[Reading], QuestionJson | None]]
    """Each answer, with the question that followed it."""
    result: CheckUpFinished


@cache
def of_week(week: int) -> tuple[CheckUpSet, list[Sitting]]:
    """The check-up as it is set, and as each finished it. Every other pupil has a misreading."""
    units = lesson_plans.units_of(lesson_plans.ready_plan(week))
    deck, rng = read_deck(lessons.unit_deck(*units)), random.Random(week)
    taught = [name for unit in units for name in UNIT_MISREADINGS.get(unit.id, ())]
    started = [check_up.start(seed, deck=deck) for seed in range(SITTINGS)]
    content: CheckUpSet = {
        "type": "task",
        "kind": "check-up",
        "seed": 0,
        "unit": None,
        "concepts": None,
        "cards": [card.to_json() for unit in units for card in unit.cards],
        "openers": [one.question.to_json() for one in started],
    }
    return content, [
        _sit(one, rng.choice(taught) if one.seed % 2 else None, rng) for one in started
    ]


def _sit(sitting: CheckUp, misreading: str | None, rng: random.Random) -> Sitting:
    steps = []
    while question := sitting.pending:
        program, card = question.card.program, own_report_cards()[question.card]
        read = (misreading and misread(program, misreading)) or program
        verdicts = (read.run([FACES[face] for face in run]) for run in question.runs)
        answers = [one.solved != (rng.random() < SLIP) for one in verdicts]
        sitting = sitting.answer(answers)
        readings = [Reading(card, j.run, j.is_right, j.solves) for j in question.judge(answers)]
        steps.append((readings, sitting.pending and sitting.pending.to_json()))
    return Sitting(steps, check_up_result(sitting, task=0, pupil=0))
