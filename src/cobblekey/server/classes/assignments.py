"""A class's task, which is a quiz or some puzzles: making it, showing it and marking answers."""

import random
import secrets
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import cycle
from typing import NotRequired

from fastapi.concurrency import run_in_threadpool
from typing_extensions import TypedDict

from cobblekey.art import code_lines
from cobblekey.cards.own_cards import own_deck
from cobblekey.core import validate
from cobblekey.learning import lessons, puzzles
from cobblekey.learning.concepts import CONCEPTS
from cobblekey.learning.course.units import Unit
from cobblekey.learning.puzzles.topics import unit_topic
from cobblekey.server.classes import attempts, roster
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.events import PuzzleItem, PuzzlesSet, QuizSet, TaskKind
from cobblekey.server.classes.state import Task
from cobblekey.server.shared_work import SharedWork
from cobblekey.server.workers.task_pool import TaskPool
from cobblekey.tables.errors import Conflict, Refusal


class NextQuestion(TypedDict):
    item: int
    kind: str
    """The Action Card's."""
    lines: list[str]
    choices: list[list[str]]


class NextPuzzle(PuzzleItem):
    item: int


class PupilTask(TypedDict):
    number: int
    kind: TaskKind
    count: int
    done: int
    next: NextQuestion | NextPuzzle | None
    right: NotRequired[int]
    """Given once every item is answered."""


async def make_quiz(
    pool: TaskPool, concepts: Sequence[str], deck: Mapping[str, object] | None, unit: Unit | None
) -> QuizSet:
    seed = secrets.randbits(64)
    if unit:
        job = partial(lessons.unit_quiz, unit, seed)
    else:
        job = partial(lessons.quiz, lessons.concept_deck(concepts) if concepts else deck, seed)
    items = await pool.run(job, "quiz")
    if not items:
        raise Refusal("quiz_impossible")
    return {"type": "task", "kind": "quiz", "items": items}


def make_puzzles(
    concepts: Sequence[str], count: int, level: int, unit: Unit | None = None
) -> PuzzlesSet:
    for concept in concepts:
        validate.choice(concept, "concepts", CONCEPTS)
    kinds = cycle(puzzles.class_kinds())
    topics = cycle([unit_topic(unit)] if unit else [*concepts] or [None])
    items: list[PuzzleItem] = [
        {
            "kind": next(kinds),
            "topic": next(topics),
            "level": level,
            "seed": secrets.randbelow(puzzles.FRESH_SEEDS),
        }
        for _ in range(count)
    ]
    return {"type": "task", "kind": "puzzles", "items": items}


def task_for(task: Task, pupil: int) -> PupilTask:
    answers = task.answers.get(pupil, {})
    shown: PupilTask = {
        "number": task.number,
        "kind": task.content["kind"],
        "count": task.count,
        "done": len(answers),
        "next": _next_item(task, pupil),
    }
    if shown["next"] is None:
        shown["right"] = sum(answers.values())
    return shown


async def answer(
    shared: SharedWork, room: Classroom, pupil: int, number: int, item: int, given: str | None
) -> None:
    """``given`` is a quiz choice's index, a puzzle's answer, or None to give a puzzle up."""
    task = _open_task(room, pupil, number)
    validate.number(item, "item", 0, task.count - 1)
    if _is_final(task, pupil, item):
        return
    # Marking can wait for a worker, so it is done before the class is locked.
    reading = await _mark(shared, task.content, item, given)
    async with room.lock:
        if _is_final(_open_task(room, pupil, number), pupil, item):
            return
        kind = task.content["kind"]
        await room.record(
            *attempts.attempt_events(room.state, [reading], pupil, kind, f"{number}/{item}"),
            {"type": "answer", "pupil": pupil, "item": item, "right": reading.right},
        )


def _open_task(room: Classroom, pupil: int, number: int) -> Task:
    task = room.state.task
    roster.member(room.state, pupil)
    if task is None or task.number != number:
        raise Conflict("task_over")
    return task


def _is_final(task: Task, pupil: int, item: int) -> bool:
    """A quiz takes a pupil's first answer only."""
    return task.content["kind"] == "quiz" and item in task.answers.get(pupil, {})


def _next_item(task: Task, pupil: int) -> NextQuestion | NextPuzzle | None:
    content, answers = task.content, task.answers.get(pupil, {})
    order = list(range(task.count))
    if content["kind"] == "quiz":
        # Neighbours get the questions in different orders.
        random.Random(pupil).shuffle(order)
    item = next((item for item in order if item not in answers), None)
    if item is None:
        return None
    if content["kind"] == "puzzles":
        return {"item": item, **content["items"][item]}
    question = content["items"][item]
    return {
        "item": item,
        "kind": question["card"]["kind"],
        "lines": list(code_lines(question["card"]["code"])),
        "choices": question["choices"],
    }


async def _mark(
    shared: SharedWork, content: QuizSet | PuzzlesSet, item: int, given: str | None
) -> lessons.Reading:
    if content["kind"] == "quiz":
        question = content["items"][item]
        picked = int(validate.choice(given, "answer", [str(n) for n in range(lessons.CHOICES)]))
        return lessons.Reading(
            question["card"], question["choices"][picked], picked == question["answer"]
        )
    puzzle = await shared.puzzle(**content["items"][item])
    card = lessons.report_card(own_deck().actions[puzzle.card or ""])
    run = puzzle.runs[0]["cards"] if puzzle.runs else ()
    if given is None:
        return lessons.Reading(card, run, False)
    if await run_in_threadpool(puzzle.is_right, given):
        return lessons.Reading(card, run, True)
    refused = await run_in_threadpool(_refused_run, puzzle, given)
    return refused or lessons.Reading(card, run, False)


def _refused_run(puzzle: puzzles.Puzzle, given: str) -> lessons.Reading | None:
    """If the answer is a play that some card's code refuses, the first such card and its run."""
    if puzzle.definition.answer_mode != "play":
        return None
    [state] = puzzle.definition.states(puzzle)
    found = lessons.readings(state.view(state.to_move), given)
    return next((reading for reading in found if not reading.right), None)
