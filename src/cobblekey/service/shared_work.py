"""Slow results that many requests ask for: hints, reviews, replays, puzzles and drawn cards."""

import time
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial

from cobblekey.cards.deck import ActionCardJson
from cobblekey.coach import reviews
from cobblekey.coach.advice import Advice
from cobblekey.core import relinking, validate
from cobblekey.core.state import State, View
from cobblekey.learning.check_up import Diagnosis
from cobblekey.learning.puzzles import Puzzle, puzzle
from cobblekey.learning.puzzles.deck_puzzles import deck_puzzle
from cobblekey.service.cache import Cache
from cobblekey.service.executor import Executor
from cobblekey.service.json_text import to_text
from cobblekey.service.tasks import card_tasks
from cobblekey.tables.errors import Refusal
from cobblekey.tables.ports import RunBlocking
from cobblekey.tables.snapshot import TableSnapshot
from cobblekey.tables.tokens import digest

REVIEW_SECONDS = 0.3
"""How long one request goes on reviewing turns, so that a page can show the first ones early."""
MAX_STATES = 20_000
MAX_DRAWN_BYTES = 32 * 2**20


class SharedWork:
    def __init__(self, executor: Executor, runner: RunBlocking) -> None:
        self.executor = executor
        self._runner = runner
        self._hints: Cache[Advice] = executor.cache(1000)
        self._spans: Cache[list[slice]] = executor.cache(100)
        self._turns: Cache[reviews.Turn] = executor.cache(10_000)
        self._puzzles: Cache[Puzzle] = executor.cache(256)
        self._diagnoses: Cache[Diagnosis] = executor.cache(1000)
        self._drawings: Cache[bytes] = executor.cache(MAX_DRAWN_BYTES, len)
        self._histories: Cache[list[State]] = executor.cache(MAX_STATES, _weight)

    async def advice(self, snapshot: TableSnapshot, view: View, draft: Sequence[str]) -> Advice:
        """Every step of a hint comes from the same search."""
        key = (snapshot.code, snapshot.decision, view.seat, tuple(draft))
        make = partial(self.executor.advise, view, draft, snapshot.code)
        return await self._hints.get(key, make)

    async def history(self, snapshot: TableSnapshot) -> list[State]:
        """Every state of a finished game, from the deal on."""
        snapshot.check_over()

        async def replay() -> list[State]:
            job = partial(relinking.earlier_positions, snapshot.state)
            return relinking.states_from(snapshot.state, await self._runner(job, snapshot.code))

        return await self._histories.get(snapshot.code, replay)

    async def review(self, snapshot: TableSnapshot, first: int) -> tuple[list[reviews.Turn], int]:
        """Some turns of a finished game from ``first`` on, and how many it has in all."""
        states = await self.history(snapshot)
        find_turns = partial(self.executor.in_thread, partial(reviews.turns_of, states))
        spans = await self._spans.get(snapshot.code, find_turns)
        turns, estimator = [], self.executor.estimator(snapshot.state.game)
        deadline = time.monotonic() + REVIEW_SECONDS
        for number in range(validate.number(first, "turn", 0, len(spans)), len(spans)):
            job = partial(reviews.review_turn, states[spans[number]], estimator)
            make = partial(self.executor.run, job, "review", snapshot.code)
            turns.append(await self._turns.get((snapshot.code, number, bool(estimator)), make))
            if time.monotonic() > deadline:
                break
        return turns, len(spans)

    async def puzzle(self, kind: str, seed: int, level: int | None, topic: str | None) -> Puzzle:
        job = partial(puzzle, kind, seed, level=level, topic=topic)
        make = partial(self.executor.run, job, "puzzle", kind)
        return await self._puzzles.get((kind, seed, level, topic), make)

    async def deck_puzzle(
        self, kind: str, seed: int, level: int, cards: Sequence[ActionCardJson]
    ) -> Puzzle:
        """``seed`` is a class's secret, so it tells one deck's puzzles from another's."""

        async def make() -> Puzzle:
            job = partial(deck_puzzle, kind, seed, level, cards)
            if found := await self.executor.run(job, "puzzle", kind):
                return found
            raise Refusal("quiz_impossible")

        return await self._puzzles.get((kind, seed, level), make)

    async def diagnosis(self, key: Hashable, job: Callable[[], Diagnosis]) -> Diagnosis:
        """``key`` changes with a pupil's evidence, so a report works out only what is new."""
        return await self._diagnoses.get(key, lambda: self.executor.run(job, "diagnosis"))

    async def drawn_cards(self, material: Mapping[str, object], language: str, code: str) -> bytes:
        """``ActionCards`` as JSON, for the table or class with this code and any with its deck."""
        job = partial(card_tasks.drawn_cards, material, language)
        key = (digest(to_text(material)), language)
        return await self._drawings.get(key, lambda: self._runner(job, code))


def _weight(states: list[State]) -> int:
    """A short game still holds its deck. The longest must fit, or each frame would replay it."""
    return min(MAX_STATES, max(200, len(states)))
