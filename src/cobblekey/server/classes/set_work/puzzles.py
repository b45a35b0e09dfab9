"""A set of puzzles.

The open puzzle route gives any seed's answers. So a set's puzzles are made from its seeds plus a
secret, and only the class's own routes pose and mark them.
"""

import random
import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import cycle, islice

from cobblekey.core import validate
from cobblekey.learning import puzzles
from cobblekey.learning.concepts import CONCEPTS
from cobblekey.learning.course.units import Unit
from cobblekey.learning.evidence import puzzle_evidence
from cobblekey.learning.puzzles.deck_puzzles import deck_puzzle, puzzle_cards
from cobblekey.learning.puzzles.posing import PosedPuzzleJson, pose
from cobblekey.learning.puzzles.topics import unit_topic
from cobblekey.server.classes.events import ItemAnswered, PuzzleItem, PuzzlesSet
from cobblekey.server.classes.set_work.base import Marked, SetWork, Workers
from cobblekey.tables.errors import Refusal

MAX_ANSWERS = 5
"""How many of a pupil's plays in one puzzle are stored."""
SECRET_BITS = 128
KINDS_TRIED = 4


class NextPuzzle(PuzzleItem):
    """``seed`` is for the page's address. The open puzzle of that seed is a different one."""

    item: int


async def make_puzzles(
    workers: Workers,
    concepts: Sequence[str],
    deck: Mapping[str, object] | None,
    unit: Unit | None,
    count: int,
    level: int,
) -> PuzzlesSet:
    if deck is None or concepts:
        return own_card_puzzles(concepts, count, level, unit)
    return await workers.task_pool.run(partial(_deck_puzzles, deck, count, level), "puzzle")


def own_card_puzzles(
    concepts: Sequence[str], count: int, level: int, unit: Unit | None = None
) -> PuzzlesSet:
    for concept in concepts:
        validate.choice(concept, "concepts", CONCEPTS)
    kinds = cycle(puzzles.class_kinds())
    topics = cycle([unit_topic(unit)] if unit else [*concepts] or [None])
    items = [_new_item(next(kinds), level, next(topics)) for _ in range(count)]
    return {"type": "task", "kind": "puzzles", "items": items, "secret": _new_secret()}


class Puzzles(SetWork[NextPuzzle]):
    """An answer is the puzzle's own, or None to give it up."""

    kind = "puzzles"

    def __init__(self, number: int, content: PuzzlesSet) -> None:
        super().__init__(number, len(content["items"]))
        self._content = content
        self._answers: Counter[tuple[int, int]] = Counter()
        """By pupil and item, for plays that have all been wrong so far."""

    def next_item(self, pupil: int) -> NextPuzzle | None:
        marks = self.marks.get(pupil, {})
        item = next((item for item in range(self.count) if item not in marks), None)
        return None if item is None else {"item": item, **self._content["items"][item]}

    def takes_answer(self, pupil: int, item: int) -> bool:
        return super().takes_answer(pupil, item) or 0 < self._answers[pupil, item] < MAX_ANSWERS

    def apply(self, event: ItemAnswered, at: float) -> None:
        super().apply(event, at)
        key, kind = (event["pupil"], event["item"]), self._content["items"][event["item"]]["kind"]
        # Only a play can be tried again. Any other verdict shows the answer.
        if puzzles.KINDS[kind].answer_mode == "play" and not event["right"]:
            self._answers[key] += 1
        else:
            self._answers.pop(key, None)

    async def mark(self, workers: Workers, pupil: int, item: int, given: str | None) -> Marked:
        job = partial(puzzle_evidence, await self.puzzle(workers, item), given)
        attempt, readings = await workers.task_pool.run(job, "marking")
        is_first = item not in self.marks.get(pupil, ())
        answer = self.answered(pupil, item, attempt.right)
        return Marked(answer, [attempt], readings if is_first else ())

    async def puzzle(self, workers: Workers, item: int) -> puzzles.Puzzle:
        chosen = self._content["items"][validate.number(item, "item", 0, self.count - 1)]
        seed = _hidden_seed(self._content, chosen)
        if cards := self._content.get("cards"):
            return await workers.shared.deck_puzzle(chosen["kind"], seed, chosen["level"], cards)
        return await workers.shared.puzzle(chosen["kind"], seed, chosen["level"], chosen["topic"])

    async def pose(self, workers: Workers, item: int) -> PosedPuzzleJson:
        posed = await workers.task_pool.run(
            partial(pose, await self.puzzle(workers, item)), "marking"
        )
        posed["seed"] = self._content["items"][item]["seed"]
        if "cards" in self._content:
            # A teacher's card has no page that explains it.
            posed["concept"] = posed["unit"] = None
        return posed


def _deck_puzzles(deck: Mapping[str, object], count: int, level: int) -> PuzzlesSet:
    """Where a kind does not suit the cards, the next kind takes its place."""
    cards = puzzle_cards(deck, level, random.Random())
    made: PuzzlesSet = {"type": "task", "kind": "puzzles", "items": [], "secret": _new_secret()}
    kinds = cycle(puzzles.class_kinds())
    for _ in range(count):
        for kind in islice(kinds, KINDS_TRIED if cards else 0):
            item = _new_item(kind, level, None)
            if deck_puzzle(kind, _hidden_seed(made, item), level, cards):
                made["items"].append(item)
                break
        else:
            raise Refusal("quiz_impossible")
    return {**made, "cards": cards}


def _new_item(kind: str, level: int, topic: str | None) -> PuzzleItem:
    seed = secrets.randbelow(puzzles.FRESH_SEEDS)
    return {"kind": kind, "topic": topic, "level": level, "seed": seed}


def _new_secret() -> str:
    return secrets.token_hex(SECRET_BITS // 8)


def _hidden_seed(content: PuzzlesSet, item: PuzzleItem) -> int:
    return int(content.get("secret", "0"), 16) + item["seed"]
