"""Marking a program by what it does, so that any right one passes."""

import re
from typing import Literal

from typing_extensions import TypedDict

from cobblekey.cards.decision_tree import DecisionTree, decision_tree_for
from cobblekey.cards.explain import TraceJson, explain
from cobblekey.cards.hands import Cards
from cobblekey.cards.language import BadCode
from cobblekey.cards.language.source import MAX_CHARACTERS
from cobblekey.cards.numbers import FACES
from cobblekey.core import validate
from cobblekey.core.messages import DEFAULT_LANGUAGE, say
from cobblekey.decks.normalize_code import normalize_code
from cobblekey.learning.counterexample import EXACT_LENGTH, Limits, compare
from cobblekey.learning.exercises.model import Exercise, exercise

MAX_TYPED = 10 * MAX_CHARACTERS
"""Longer than any card, so that code which is a little too long gets the editor's message."""
LIMITS = Limits(short_steps=12_000_000, long_steps=500_000, compile_work=40_000)

_HEADER = r"(\s*\n)?def\s+solves\s*\(\s*{parameter}\s*\)\s*:"
_CALL = re.compile(r"\bsolves\(")
_FIRST_LINE = re.compile(r"^([^\S\r\n]*)[^\s#]", re.MULTILINE)

Outcome = Literal["right", "wrong", "error", "undecided"]


class CounterexampleJson(TypedDict):
    """A shortest run that the code gets wrong. ``accepted`` is what the code says of it."""

    run: list[str]
    accepted: bool
    trace: TraceJson


class MarkJson(TypedDict):
    """The outcome is "undecided" if the code is too slow to try on every run of three cards.

    For an "error", ``line`` counts in the code as it was typed. Otherwise ``code`` is the code as
    it was read, in which the trace's lines count. It is right on every run of up to ``searched``
    cards.
    """

    outcome: Outcome
    message: str
    line: int | None
    code: str | None
    counterexample: CounterexampleJson | None
    searched: int


def mark(name: str, code: str, language: str = DEFAULT_LANGUAGE) -> MarkJson:
    """Mark a pupil's code for the exercise with this name. A server runs this in a worker.

    Raises ``BadSetup`` if there is no such exercise, or the code is far too long.
    """
    made = exercise(name)
    try:
        body = _read_answer(made, validate.text(code, "code", MAX_TYPED))
    except BadCode as error:
        return {
            "outcome": "error",
            "message": error.message(language),
            "line": error.facts["line"],
            "code": None,
            "counterexample": None,
            "searched": 0,
        }
    tree = decision_tree_for(body, made.takes_one)
    run, searched = compare(tree, decision_tree_for(made.reference, made.takes_one), LIMITS)
    outcome: Outcome = "wrong"
    if run:
        message = _why_wrong(tree, run, language)
    else:
        outcome = "right" if searched >= (1 if made.takes_one else EXACT_LENGTH) else "undecided"
        message = say(f"exercise.mark.{outcome}", None, language)
    return {
        "outcome": outcome,
        "message": message,
        "line": None,
        "code": body,
        "counterexample": _traced(made.card_kind, body, run) if run else None,
        "searched": searched,
    }


def read_code(typed: str, takes_one: bool) -> str:
    """A card's code, tidied as the deck editor does it, and without its ``def`` line if typed.

    Raises ``BadCode``, with a line of the code as it was typed.
    """
    if header := _find_header(typed, takes_one):
        # Its line is left blank, so that the others keep their numbers.
        typed = "\n" * header[0].count("\n") + " " + typed[header.end() :]
        first = _FIRST_LINE.search(typed)
        if first and not first[1]:
            raise BadCode("code_indent", line=typed.count("\n", 0, first.start()) + 1)
    return normalize_code(typed, takes_one)


def _find_header(typed: str, takes_one: bool) -> re.Match[str] | None:
    header = re.match(_HEADER.format(parameter="card" if takes_one else "cards"), typed)
    # Code that goes on to call ``solves`` has a function of its own by that name.
    return None if header and _CALL.search(typed, header.end()) else header


def _read_answer(made: Exercise, typed: str) -> str:
    if made.orders_header and not _find_header(typed, made.takes_one):
        raise BadCode("exercise_def_first", line=1)
    return read_code(typed, made.takes_one)


def _why_wrong(tree: DecisionTree, run: Cards, language: str) -> str:
    verdict = tree.program.run([FACES[card] for card in run])
    facts = {"run": list(run), "count": len(run), "line": verdict.line, "error": verdict.error}
    ending = "accepted" if verdict.solved else verdict.ending
    return say(f"exercise.wrong.{ending}", facts, language)


def _traced(card_kind: str, code: str, run: Cards) -> CounterexampleJson:
    card = {"id": "X", "kind": card_kind, "points": 1, "code": code}
    trace = explain({"actions": [card]}, "X", run)
    return {"run": list(run), "accepted": trace["solved"], "trace": trace}
