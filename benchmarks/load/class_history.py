"""A class's past lessons, written straight to the store.

They are the ready lessons, over and over. Only every fourth has its check-up, since one alone is
more than the 600 tries that a lesson here is to average.
"""

import asyncio
import random
import time
from collections.abc import Iterator
from datetime import date
from itertools import chain, cycle, product
from pathlib import Path
from typing import NamedTuple

from benchmarks.load import sittings
from cobblekey.cards.deck import ONE_CARD_KINDS
from cobblekey.cards.numbers import FACES
from cobblekey.learning import lesson_plans
from cobblekey.learning.evidence import Reading
from cobblekey.server.classes.attempts import Evidence
from cobblekey.server.classes.events import ClassSetup, TrySource
from cobblekey.server.classes.set_work.check_up import own_report_cards
from cobblekey.server.classes.set_work.puzzles import own_card_puzzles
from cobblekey.server.classes.set_work.writing import make_writing
from cobblekey.server.classes.state import ClassEvent, ClassState
from cobblekey.server.storage.class_store import ClassStore
from cobblekey.server.storage.database import open_database
from cobblekey.server.storage.store import Store
from cobblekey.tables.codes import new_code
from cobblekey.tables.tokens import TokenRequest, digest

PUPILS = 30
RIGHT_SHARE = 0.75
TICKS = 60
CHECK_UP_EVERY = 4
HOMEWORK_TRIES = 2
HOMEWORK_PUPILS = 25
DAY = 86400
LESSON_GAP = 3.5 * DAY


class History(NamedTuple):
    code: str
    key: str
    tokens: list[str]
    tries: int


def plant(database: Path, count: int) -> History:
    """``count`` lessons, two a week, of which the last was yesterday."""
    code, key, tokens = new_code(), new_code(), [new_code() for _ in range(PUPILS)]
    receipt, rng = TokenRequest(None, "").receipt, random.Random(1)
    setup: ClassSetup = {"name": "Year 7", "key_hash": digest(key), "receipt": receipt.to_json()}
    state, first_day = ClassState(setup), time.time() - DAY - (count - 1) * LESSON_GAP
    admitted = [
        {"type": "admit", "pupil": number, "name": f"Pupil {number}"}
        | {"token_hash": digest(token), "receipt": list(receipt)}
        for number, token in enumerate(tokens)
    ]

    async def write(store: Store) -> int:
        classes, tries = ClassStore(store), 0
        await classes.add_class(code, setup, None)
        for number in range(count):
            at, first, events = first_day + number * LESSON_GAP, state.event_count, []
            for event in chain([] if number else admitted, _Lesson(state, rng, number, at)):
                state.apply(event, at)
                events.append(event)
            await classes.add_events(code, first, events, at)
            tries += sum(event["type"] == "try" for event in events)
        await store.close()
        return tries

    with open_database(str(database)) as engine:
        return History(code, key, tokens, asyncio.run(write(Store(engine))))


class _Lesson:
    """Its events. Each must be applied to ``state`` before the next is taken."""

    def __init__(self, state: ClassState, rng: random.Random, number: int, at: float) -> None:
        self._state, self._rng, self._number, self._at = state, rng, number, at
        self._week = number % lesson_plans.WEEKS + 1
        self._plan = lesson_plans.ready_plan(self._week)
        self._units = lesson_plans.units_of(self._plan)
        cards = (card for unit in self._units for card in unit.cards)
        self._cards = [own_report_cards()[card.kind, card.code] for card in cards]

    def __iter__(self) -> Iterator[ClassEvent]:
        yield {"type": "week_chosen", "week": self._week}
        yield {"type": "plan_saved", "week": self._week, "plan": self._plan}
        yield {"type": "plan_step", "step": "starter"}
        yield from self._game()
        yield from self._writing()
        if self._number % CHECK_UP_EVERY == 0:
            yield from self._check_up()
        yield {"type": "end_lesson"}
        yield from self._homework()

    def _game(self) -> Iterator[ClassEvent]:
        game, seats, turns = (self._plan[name] for name in ("game", "players", "turns"))
        plan = {"game": game, "players": seats, "options": {"rounds": turns}, "minutes": 15}
        yield {"type": "round", "help": "read", "hints": True, "bot": "beginner", **plan}
        tables = [new_code() for _ in range(0, PUPILS, seats)]
        yield from ({"type": "table", "code": code} for code in tables)
        yield {"type": "plan_step", "step": "game"}
        yield from ({"type": "tick", "lost": 0} for _ in range(TICKS))
        for turn, pupil in product(range(turns), range(PUPILS)):
            occasion = f"{tables[pupil // seats]}/{turn * seats + pupil % seats}"
            yield from self._try(pupil, self._reading(), "game", occasion)
        for number, code in enumerate(tables):
            seated = range(PUPILS)[number * seats : (number + 1) * seats]
            scores = [{"pupil": one, "score": one + 1, "won": one == seated[-1]} for one in seated]
            yield {"type": "result", "code": code, "seats": scores}

    def _writing(self) -> Iterator[ClassEvent]:
        yield make_writing(self._units, self._plan["exercises"])
        work = self._state.task
        yield {"type": "plan_step", "step": "writing"}
        for item, pupil in product(range(work.count), range(PUPILS)):
            reading = self._reading()
            yield from self._try(pupil, reading, "writing", f"{work.number}/{item}")
            yield work.answered(pupil, item, reading.right)

    def _check_up(self) -> Iterator[ClassEvent]:
        content, finished = sittings.of_week(self._week)
        yield content
        work = self._state.task
        yield {"type": "plan_step", "step": "check_up"}
        for pupil, (steps, result) in zip(range(PUPILS), cycle(finished)):
            for item, (readings, following) in enumerate(steps):
                for at, reading in enumerate(readings):
                    yield from self._try(pupil, reading, "check-up", f"{work.number}/{item}/{at}")
                answer = work.answered(pupil, item, all(one.right for one in readings))
                yield {**answer, "answers": [one.took for one in readings], "next": following}
            yield {**result, "pupil": pupil, "task": work.number}
            for finding in result["findings"] if pupil < PUPILS // 2 else []:
                reached = {"type": "misreading_stage", "pupil": pupil, "finding": finding}
                yield from ({**reached, "stage": stage} for stage in ("practised", "cleared"))

    def _homework(self) -> Iterator[ClassEvent]:
        """Some puzzles, and a unit of the course. The unit's own tries are left out."""
        unit, deadline = self._units[0], self._at + LESSON_GAP
        due = date.fromtimestamp(deadline).isoformat()
        terms = {"due": due, "deadline": deadline, "group": None, "pupils": None}
        homework = {"type": "homework", "unit": unit.id, "terms": terms}
        yield {**homework, "id": new_code(), "content": None}
        puzzles = own_card_puzzles((), HOMEWORK_TRIES, 1, unit)
        yield {**homework, "id": new_code(), "content": puzzles}
        work = self._state.work.by_number[self._state.event_count]
        for pupil in self._rng.sample(range(PUPILS), HOMEWORK_PUPILS):
            for kind in ("unit_begun", "unit_finished"):
                yield {"type": kind, "pupil": pupil, "unit": unit.id, "seed": self._number}
            for item in range(work.count):
                evidence, reading = Evidence(self._state, pupil, is_homework=True), self._reading()
                evidence.add_try(reading, "puzzles", f"{work.number}/{item}")
                evidence.add_readings([reading])
                yield from evidence.events
                yield work.answered(pupil, item, reading.right)

    def _reading(self) -> Reading:
        """A random run, which is marked right or wrong at random."""
        rng = self._rng
        card = rng.choice(self._cards)
        length = 1 if card["kind"] in ONE_CARD_KINDS else rng.randint(1, 3)
        return Reading(card, rng.choices(list(FACES), k=length), rng.random() < RIGHT_SHARE)

    def _try(
        self, pupil: int, reading: Reading, source: TrySource, occasion: str
    ) -> list[ClassEvent]:
        evidence = Evidence(self._state, pupil)
        evidence.add_try(reading, source, occasion)
        return evidence.events
