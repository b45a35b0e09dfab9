"""A set of writing exercises.

A pupil checks their code as often as they like, until it is right or they skip it. Only the first
program that runs is evidence, and no code is stored.
"""

import secrets
from collections.abc import Mapping, Sequence
from functools import partial

from typing_extensions import TypedDict

from cobblekey.core import validate
from cobblekey.learning import exercises
from cobblekey.learning.concepts import CONCEPTS
from cobblekey.learning.course.units import Unit, units
from cobblekey.learning.evidence import Reading, exercise_evidence
from cobblekey.server.classes.events import ItemAnswered, WritingSet
from cobblekey.server.classes.set_work.base import Marked, SetWork, Workers
from cobblekey.tables.errors import Refusal


class NextExercise(TypedDict):
    item: int
    exercise: str
    """Its kind."""


def writing_units(
    concepts: Sequence[str], deck: Mapping[str, object] | None, unit: Unit | None
) -> list[Unit]:
    """The unit that a teacher chose, or those that teach the concepts."""
    for concept in concepts:
        validate.choice(concept, "concepts", CONCEPTS)
    chosen = [unit] if unit else [one for one in units().values() if {*one.concepts} & {*concepts}]
    if not chosen or deck is not None:
        raise Refusal("writing_needs_unit")
    return chosen


def make_writing(
    chosen: Sequence[Unit], count: int, kinds: Sequence[str] = exercises.KINDS
) -> WritingSet:
    """The units are taken in turn, and so are the kinds."""
    # Seeds in a row give different briefs.
    first = secrets.randbelow(exercises.MAX_SEED - count)
    names = [
        exercises.exercise_name(
            kinds[item % len(kinds)], chosen[item % len(chosen)].id, first + item // len(kinds)
        )
        for item in range(count)
    ]
    return {"type": "task", "kind": "writing", "exercises": names}


class Writing(SetWork[NextExercise]):
    """An answer is the pupil's last code, or None to skip. ``marks`` says which were solved."""

    kind = "writing"

    def __init__(self, number: int, content: WritingSet) -> None:
        super().__init__(number, len(content["exercises"]))
        self._names = content["exercises"]
        self._tried: set[tuple[int, int]] = set()
        """By pupil and item."""

    def exercise_name(self, item: int) -> str:
        return self._names[validate.number(item, "item", 0, self.count - 1)]

    def next_item(self, pupil: int) -> NextExercise | None:
        item = next((item for item in range(self.count) if self.takes_answer(pupil, item)), None)
        if item is None:
            return None
        return {"item": item, "exercise": self._names[item].partition("/")[0]}

    def apply(self, event: ItemAnswered, at: float) -> None:
        self._tried.add((event["pupil"], event["item"]))
        if not event.get("goes_on"):
            super().apply(event, at)

    async def mark(self, workers: Workers, pupil: int, item: int, given: str | None) -> Marked:
        job = partial(_mark_last_answer, self.exercise_name(item), given)
        return self._marked(pupil, item, await workers.task_pool.run(job, "exercise mark"))

    def checked(self, pupil: int, item: int, attempt: Reading) -> Marked | None:
        """What to store of a check. A wrong one leaves the item open, and counts only once."""
        marked = self._marked(pupil, item, attempt)
        if attempt.right:
            return marked
        if (pupil, item) in self._tried:
            return None
        return marked._replace(answer={**marked.answer, "goes_on": True})

    def _marked(self, pupil: int, item: int, attempt: Reading) -> Marked:
        tries = [] if (pupil, item) in self._tried else [attempt]
        return Marked(self.answered(pupil, item, attempt.right), tries)


def _mark_last_answer(name: str, code: str | None) -> Reading:
    marked = None if code is None else exercises.mark(name, code)
    return exercise_evidence(exercises.exercise(name), marked)
