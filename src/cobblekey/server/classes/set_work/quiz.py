"""A one-of-four quiz. The teacher's page sets a check-up instead."""

import random
import secrets
from collections.abc import Mapping, Sequence
from functools import partial

from typing_extensions import TypedDict

from cobblekey.art import code_lines
from cobblekey.core import validate
from cobblekey.learning import lessons
from cobblekey.learning.course.units import Unit
from cobblekey.learning.evidence import Reading
from cobblekey.server.classes.events import QuizSet
from cobblekey.server.classes.set_work.base import Marked, SetWork, Workers
from cobblekey.tables.errors import Refusal


class NextQuestion(TypedDict):
    item: int
    kind: str
    """The Action Card's."""
    lines: list[str]
    choices: list[list[str]]


async def make_quiz(
    workers: Workers, concepts: Sequence[str], deck: Mapping[str, object] | None, unit: Unit | None
) -> QuizSet:
    seed = secrets.randbits(64)
    if unit:
        job = partial(lessons.unit_quiz, unit, seed)
    else:
        job = partial(lessons.quiz, lessons.concept_deck(concepts) if concepts else deck, seed)
    items = await workers.task_pool.run(job, "quiz")
    if not items:
        raise Refusal("quiz_impossible")
    return {"type": "task", "kind": "quiz", "items": items}


class Quiz(SetWork[NextQuestion]):
    """An answer is a choice's index."""

    kind = "quiz"

    def __init__(self, number: int, content: QuizSet) -> None:
        super().__init__(number, len(content["items"]))
        self._items = content["items"]

    def next_item(self, pupil: int) -> NextQuestion | None:
        # Neighbours get the questions in different orders.
        order = list(range(self.count))
        random.Random(pupil).shuffle(order)
        item = next((item for item in order if self.takes_answer(pupil, item)), None)
        if item is None:
            return None
        question = self._items[item]
        return {
            "item": item,
            "kind": question["card"]["kind"],
            "lines": list(code_lines(question["card"]["code"])),
            "choices": question["choices"],
        }

    async def mark(self, workers: Workers, pupil: int, item: int, given: str | None) -> Marked:
        question = self._items[item]
        picked = int(validate.choice(given, "answer", [str(n) for n in range(lessons.CHOICES)]))
        right = picked == question["answer"]
        reading = Reading(question["card"], question["choices"][picked], right)
        return Marked(self.answered(pupil, item, right), [reading], [reading])
