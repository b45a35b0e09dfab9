"""What a unit's page is sent. Each function that takes an attempt may run in a worker process."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from typing_extensions import TypedDict

from cobblekey.art import ActionCardArt, action_cards
from cobblekey.cards.explain import TraceJson, explain
from cobblekey.cards.families import family_cards
from cobblekey.coach.advice import ClueJson
from cobblekey.core.errors import BadSetup
from cobblekey.learning.check_up import Judgement, explaining
from cobblekey.learning.course.attempt import Attempt, AttemptJson, UnitResultJson
from cobblekey.learning.course.marks import ANSWERS_TO_PASS, STAR_SHARES, STARS_TO_PASS
from cobblekey.learning.course.questions import QUESTIONS, Question, questions
from cobblekey.learning.course.units import find_unit, units
from cobblekey.service.tasks.check_up_json import ExampleJson, example
from cobblekey.tables.messages import ErrorJson


class PredictionJson(TypedDict):
    """One run of a step. Steps are not marked, so the trace comes with it."""

    step: str
    card: ActionCardArt
    run: list[str]
    trace: TraceJson


class CourseUnitJson(TypedDict):
    """``introduces_game`` is true for the first unit of each game. ``next`` is a unit's id."""

    id: str
    number: int
    game: str
    introduces_game: bool
    rules: list[str]
    predictions: list[PredictionJson]
    questions: int
    next: str | None


class CourseQuestionJson(TypedDict):
    """The card has no title or picture. ``is_review`` marks an earlier miss that has come back."""

    card: ActionCardArt
    run: list[str]
    is_review: bool


class AnsweredQuestionJson(CourseQuestionJson):
    """``example`` refutes a wrong answer that a misreading explains."""

    right: bool
    trace: TraceJson
    example: ExampleJson | None


class TallyJson(TypedDict):
    right: int
    count: int


class UnitSummaryJson(UnitResultJson):
    """``needed`` is how many marks had to be right for each star. ``cards`` are those solved."""

    questions: TallyJson
    turns: TallyJson
    needed: list[int]
    stars_to_pass: int
    answers_to_pass: int
    cards: list[ActionCardArt]


class AttemptStatusJson(TypedDict):
    """``attempt`` is to be kept, and sent with the next request."""

    attempt: AttemptJson
    solved: list[str]
    result: UnitSummaryJson | None


class QuestionStatusJson(AttemptStatusJson):
    """The question last answered, and the next one."""

    answered: AnsweredQuestionJson | None
    question: CourseQuestionJson | None


class MoveStatusJson(AttemptStatusJson):
    """``replies`` are the bots' moves. The attempt has them already, or the mark of a refusal.

    ``example`` refutes a refused play that a misreading explains.
    """

    refusal: ErrorJson | None
    example: ExampleJson | None
    replies: list[str]


class HintStatusJson(AttemptStatusJson):
    clue: ClueJson


@cache
def describe_unit(name: str) -> CourseUnitJson:
    unit, course = find_unit(name), list(units().values())
    return {
        "id": unit.id,
        "number": unit.number,
        "game": unit.game,
        "introduces_game": all(other.game != unit.game for other in course[: unit.number - 1]),
        "rules": list(unit.rules),
        "predictions": [
            {
                "step": step.name,
                "card": _untitled_art(step.kind, step.code),
                "run": list(run),
                "trace": _trace(step.kind, step.code, run),
            }
            for step in unit.steps
            for run in step.runs
        ],
        "questions": QUESTIONS,
        "next": course[unit.number].id if unit.number < len(course) else None,
    }


def start(unit: str, seed: int, missed: Sequence[str], language: str) -> QuestionStatusJson:
    return _question_status(Attempt.start(find_unit(unit), seed, missed), language)


def resume(unit: str, stored: object, language: str) -> QuestionStatusJson:
    return _question_status(load_attempt(unit, stored), language)


def answer(unit: str, stored: object, solves: bool, language: str) -> QuestionStatusJson:
    return _question_status(load_attempt(unit, stored).answer(solves), language)


def play(unit: str, stored: object, move: str, language: str) -> MoveStatusJson:
    """The bots reply in the same call, so a stored attempt never waits on a bot."""
    attempt = load_attempt(unit, stored)
    match, refusal = attempt.match.play(move)
    if refusal:
        error: ErrorJson = {**refusal.to_json(), "message": refusal.message(language)}
        after = replace(attempt, match=match)
        tried = [each.judgement for each in attempt.match.tries_in(move) if each in match.tries]
        refuted = _refuted(tried, after, language)
        return {**_status(after, language), "refusal": error, "example": refuted, "replies": []}
    match, replies = match.bot_moves(attempt.seed)
    status = _status(replace(attempt, match=match), language)
    return {**status, "refusal": None, "example": None, "replies": list(map(str, replies))}


def hint(unit: str, stored: object, step: int, language: str) -> HintStatusJson:
    attempt = load_attempt(unit, stored)
    match, advice = attempt.match.hint()
    return {**_status(replace(attempt, match=match), language), "clue": advice.clue_json(step)}


def load_attempt(unit: str, stored: object) -> Attempt:
    attempt = Attempt.from_json(stored)
    if attempt.unit != find_unit(unit):
        raise BadSetup("course_other_game")
    return attempt


def _status(attempt: Attempt, language: str) -> AttemptStatusJson:
    result = attempt.result()
    summary = _summary(attempt, result, language) if result else None
    return {"attempt": attempt.to_json(), "solved": attempt.solved, "result": summary}


def _question_status(attempt: Attempt, language: str) -> QuestionStatusJson:
    asked = questions(attempt.unit, attempt.seed, attempt.reviews)
    done = min(len(attempt.answers), len(asked))
    answered: AnsweredQuestionJson | None = None
    if done:
        last = asked[done - 1]
        answered = {
            **_posed(last, attempt),
            "right": attempt.answers[done - 1].right,
            "trace": _trace(last.card.kind, last.card.code, last.run),
            "example": _refuted(attempt.answered[-1:], attempt, language),
        }
    question = _posed(asked[done], attempt) if done < len(asked) else None
    return {**_status(attempt, language), "answered": answered, "question": question}


def _refuted(latest: Sequence[Judgement], attempt: Attempt, language: str) -> ExampleJson | None:
    for judgement in latest:
        if misreading := explaining(judgement, attempt.judgements):
            return example(judgement.kind, judgement.code, judgement.run, misreading, language)
    return None


def _posed(question: Question, attempt: Attempt) -> CourseQuestionJson:
    return {
        "card": _untitled_art(question.card.kind, question.card.code),
        "run": list(question.run),
        "is_review": question.card in attempt.reviews,
    }


def _summary(attempt: Attempt, result: UnitResultJson, language: str) -> UnitSummaryJson:
    solved = [family_cards()[card].to_json(language) for card in attempt.solved]
    turns = attempt.match.marks.values()
    return {
        **result,
        "questions": _tally([mark.right for mark in attempt.answers]),
        "turns": _tally([mark.right for mark in turns]),
        "needed": [math.ceil(share * result["count"]) for share in STAR_SHARES],
        "stars_to_pass": STARS_TO_PASS,
        "answers_to_pass": ANSWERS_TO_PASS,
        "cards": list(action_cards({"actions": solved}).values()),
    }


def _tally(marks: Sequence[bool]) -> TallyJson:
    return {"right": sum(marks), "count": len(marks)}


_ANONYMOUS = "X"


def _material(kind: str, code: str) -> Mapping[str, object]:
    """A deck of one card with nothing but its code to go by."""
    return {"actions": [{"id": _ANONYMOUS, "kind": kind, "points": 1, "code": code}]}


def _untitled_art(kind: str, code: str) -> ActionCardArt:
    return action_cards(_material(kind, code))[_ANONYMOUS]


def _trace(kind: str, code: str, run: Sequence[str]) -> TraceJson:
    return explain(_material(kind, code), _ANONYMOUS, run)
