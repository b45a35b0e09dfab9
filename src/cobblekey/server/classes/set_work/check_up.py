"""A check-up. Each pupil's questions follow from their own answers, and stay on the server."""

import random
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Literal, NotRequired, cast

from typing_extensions import TypedDict

from cobblekey.cards.deck import ActionCardJson, Deck, read_deck
from cobblekey.cards.families import extra_cards
from cobblekey.cards.own_cards import own_deck
from cobblekey.learning import check_up
from cobblekey.learning.check_up import CheckUp, Question, QuestionJson
from cobblekey.learning.concepts import named_concept
from cobblekey.learning.course.units import Unit
from cobblekey.learning.evidence import Reading
from cobblekey.learning.lessons import ReportCardJson, report_card
from cobblekey.server.classes.events import ItemAnswered
from cobblekey.server.classes.misreadings.events import (
    CheckUpFinished,
    WrongRun,
    finding_json,
    wrong_run,
)
from cobblekey.server.classes.set_work.base import Marked, SetWork, Workers
from cobblekey.service.tasks.check_up_json import PosedRunsJson, posed_runs
from cobblekey.tables.errors import Refusal

OPENERS = 4
"""Neighbours begin with different questions."""
MAX_DECK_CARDS = 60
SHOWN_FOR_A_FINDING = 2
SHOWN_SLIPS = 2
_VERDICTS = {"yes": True, "no": False}


class CheckUpSet(TypedDict):
    """It is on a unit, some concepts, a teacher's ``cards``, or else every misreading."""

    type: Literal["task"]
    kind: Literal["check-up"]
    seed: int
    unit: str | None
    concepts: list[str] | None
    cards: list[ActionCardJson] | None
    openers: list[QuestionJson]
    last_unit: NotRequired[str]
    """Of a lesson plan whose ``cards`` it is on. Later practice keeps within it."""


class RunsAnswered(ItemAnswered):
    answers: list[bool]
    next: QuestionJson | None


class NextRuns(PosedRunsJson):
    item: int


async def make_check_up(
    workers: Workers, concepts: Sequence[str], deck: Mapping[str, object] | None, unit: Unit | None
) -> CheckUpSet:
    job = partial(_new_check_up, concepts, None if concepts else deck, unit)
    return await workers.task_pool.run(job, "check-up")


class SetCheckUp(SetWork[NextRuns]):
    """An answer is ``yes`` or ``no`` for each run, between spaces."""

    kind = "check-up"

    def __init__(self, number: int, content: CheckUpSet) -> None:
        super().__init__(number, check_up.MAX_QUESTIONS)
        self._content = content
        self._under_way: dict[int, CheckUp] = {}
        self._finished: set[int] = set()

    def is_finished(self, pupil: int) -> bool:
        return pupil in self._finished

    def takes_answer(self, pupil: int, item: int) -> bool:
        return item == self.done(pupil) and not self.is_finished(pupil)

    def next_item(self, pupil: int) -> NextRuns | None:
        if self.is_finished(pupil):
            return None
        kind, code, runs, _ = self._so_far(pupil).question
        return {"item": self.done(pupil), **posed_runs(kind, code, runs)}

    def apply(self, event: ItemAnswered, at: float) -> None:
        super().apply(event, at)
        pupil, answered = event["pupil"], cast(RunsAnswered, event)
        if answered["next"] is None:
            self._finished.add(pupil)
            self._under_way.pop(pupil, None)
            return
        before = self._so_far(pupil)
        asked = (*before.asked, (before.question, tuple(answered["answers"])))
        self._under_way[pupil] = replace(before, asked=asked, pending=_question(answered["next"]))

    async def mark(self, workers: Workers, pupil: int, item: int, given: str | None) -> Marked:
        before, words = self._so_far(pupil), (given or "").lower().split()
        if len(words) != len(before.question.runs) or not _VERDICTS.keys() >= set(words):
            raise Refusal("yes_or_no_each", count=len(before.question.runs))
        answers = [_VERDICTS[word] for word in words]
        job = partial(_mark, before, self._content["cards"], answers, self.number, pupil)
        marked = await workers.task_pool.run(job, "check-up")
        if marked.result and "last_unit" in self._content:
            marked.result["unit"] = self._content["last_unit"]
        return marked

    def _so_far(self, pupil: int) -> CheckUp:
        """It has no deck, since reading one is for a worker."""
        if pupil in self._under_way:
            return self._under_way[pupil]
        content, openers = self._content, self._content["openers"]
        concepts = tuple(content["concepts"]) if content["concepts"] else None
        first = _question(openers[pupil % len(openers)])
        return CheckUp(content["seed"] + pupil, content["unit"], concepts, pending=first)


def _question(stored: QuestionJson) -> Question:
    """Unlike ``Question.from_json`` it checks nothing, since a class's load makes thousands."""
    runs = tuple(map(tuple, stored["runs"]))
    return Question(stored["kind"], stored["code"], runs, stored["concept"])


def _new_check_up(
    concepts: Sequence[str], material: Mapping[str, object] | None, unit: Unit | None
) -> CheckUpSet:
    seed = secrets.randbits(48)
    cards = None
    if material is not None:
        distinct = {card.code: card for card in read_deck(material).actions.values()}
        picked = random.sample(list(distinct.values()), min(len(distinct), MAX_DECK_CARDS))
        cards = [card.to_json() for card in picked]
    start = partial(check_up.start, unit=unit, concepts=concepts or None, deck=_deck(cards))
    return {
        "type": "task",
        "kind": "check-up",
        "seed": seed,
        "unit": unit.id if unit else None,
        "concepts": list(concepts) or None,
        "cards": cards,
        "openers": [start(seed + at).question.to_json() for at in range(OPENERS)],
    }


def _deck(cards: list[ActionCardJson] | None) -> Deck | None:
    return None if cards is None else read_deck({"actions": cards})


def _mark(
    before: CheckUp, cards: list[ActionCardJson] | None, answers: list[bool], task: int, pupil: int
) -> Marked:
    deck = _deck(cards)
    after = replace(before, deck=deck).answer(answers)
    card = _report_card(before.question, deck)
    tries = [
        Reading(card, one.run, one.is_right, one.solves) for one in before.question.judge(answers)
    ]
    event: RunsAnswered = {
        "type": "answer",
        "task": task,
        "pupil": pupil,
        "item": before.answered,
        "right": all(one.right for one in tries),
        "answers": answers,
        "next": None if after.is_over else after.question.to_json(),
    }
    return Marked(
        event, tries, result=check_up_result(after, task, pupil) if after.is_over else None
    )


def _report_card(question: Question, deck: Deck | None) -> ReportCardJson:
    known = own_report_cards() if deck is None else _by_code(deck)
    return known[question.kind, question.code]


@cache
def own_report_cards() -> dict[tuple[str, str], ReportCardJson]:
    extras = read_deck({"actions": [card.to_json() for card in extra_cards().values()]})
    return _by_code(extras) | _by_code(own_deck())


def _by_code(deck: Deck) -> dict[tuple[str, str], ReportCardJson]:
    return {(card.kind, card.code): report_card(card) for card in deck.actions.values()}


def check_up_result(finished: CheckUp, task: int, pupil: int) -> CheckUpFinished:
    concepts = {
        question.card: named_concept(_report_card(question, finished.deck)["concept"])
        for question, _ in finished.asked
    }
    findings = [finding_json(finding, concepts) for finding in finished.diagnosis.findings]
    judgements = finished.judgements
    wrong = [one for one in judgements if not one.is_right]
    shown: list[WrongRun] = [
        example for finding in findings for example in finding["examples"][:SHOWN_FOR_A_FINDING]
    ]
    explained = {one for finding in finished.diagnosis.findings for one in finding.examples}
    slips = [one for one in wrong if one not in explained][:SHOWN_SLIPS]
    shown += [wrong_run(one, check_up.explaining(one, judgements)) for one in slips]
    return {
        "type": "checked_up",
        "pupil": pupil,
        "task": task,
        "unit": finished.unit,
        "runs": len(judgements),
        "right": len(judgements) - len(wrong),
        "guessing": finished.is_guessing,
        "findings": findings,
        "shown": shown,
    }
