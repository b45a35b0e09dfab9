"""Why a misreading is wrong: two readings of a pupil's own example, from where they part."""

import ast
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from typing_extensions import TypedDict

from cobblekey.cards.deck import ONE_CARD_KINDS
from cobblekey.cards.language import Program, TraceStep, compile_card, source
from cobblekey.cards.language.display import shorten
from cobblekey.cards.language.reductions import Expression
from cobblekey.cards.language.templates import MAX_HOLE_TEXT, MAX_ROW_TEXT, Source
from cobblekey.cards.numbers import FACES
from cobblekey.core.messages import DEFAULT_LANGUAGE, say
from cobblekey.learning.misreadings import misread
from cobblekey.learning.parting import Evaluation, Parting, Recording, find_parting, record, walk

ROWS_COMPARED = 6
ROWS_TRACED = 30
_SIGNS = {
    "strict-includes-equal": {ast.Lt: "less", ast.Gt: "more"},
    "or-equal-left-out": {ast.LtE: "at_most", ast.GtE: "at_least"},
    "comparison-reversed": {
        ast.Lt: "less",
        ast.Gt: "more",
        ast.LtE: "at_most",
        ast.GtE: "at_least",
    },
    "not-ignored": {ast.NotEq: "differs", ast.NotIn: "not_in"},
}
"""The comparisons that have a sentence of their own under a misreading."""


class ReadingRowJson(TypedDict):
    """``shown`` is code with its values filled in. ``result`` is None if it never gave one."""

    line: int
    shown: str
    result: str | None


class ReadingJson(TypedDict):
    """``left_out`` says that rows are missing before the last. ``error`` is under ``run_error``."""

    rows: list[ReadingRowJson]
    left_out: bool
    solves: bool
    error: str | None


class MisreadingJson(TypedDict):
    """The readings part at ``line``. In the sentences, code stands between backticks."""

    name: str
    line: int
    sentence: str
    rule: str
    reading: ReadingJson


class RefutationJson(TypedDict):
    """``python`` is the whole trace if there is no ``misreading``. Else both start at its line."""

    python: ReadingJson
    misreading: MisreadingJson | None


class _Point(NamedTuple):
    """What Python did at the parting, as a message under ``refutation.here`` and its facts."""

    message: str
    line: int
    code: str
    value: str | None


def refute(
    kind: str,
    code: str,
    run: Sequence[str],
    misreading: str | None,
    language: str = DEFAULT_LANGUAGE,
) -> RefutationJson:
    """The plain trace if ``misreading`` is None, or would give Python's verdict on this run.

    ``run`` has no Asterisk.
    """
    card = compile_card(code, kind in ONE_CARD_KINDS)
    cards = [FACES[each] for each in run]
    sound = record(card, card, cards)
    reading = misread(card, misreading) if misreading else None
    if reading is None or reading.run(cards).solved == sound.trace.verdict.solved:
        return {"python": _reading(sound, _rows(sound, 0), ROWS_TRACED), "misreading": None}
    wrong = record(card, reading, cards)
    if reading.name == "last-case-wins":
        _drop_untaken_cases(sound, wrong)
    parting = find_parting(sound.root, wrong.root)
    point, python_rows, pupil_rows = _compare(card, reading.name, parting, sound, wrong)
    read = say(_read_message(reading.name, parting), {}, language)
    here = say(f"refutation.here.{point.message}", point._asdict(), language)
    return {
        "python": _reading(sound, python_rows, ROWS_COMPARED),
        "misreading": {
            "name": reading.name,
            "line": point.line,
            "sentence": f"{read} {here}",
            "rule": say(f"misreading.{reading.name}.rule", {}, language),
            "reading": _reading(wrong, pupil_rows, ROWS_COMPARED),
        },
    }


def _compare(
    card: Program, name: str, parting: Parting, sound: Recording, wrong: Recording
) -> tuple[_Point, list[ReadingRowJson], list[ReadingRowJson]]:
    """The point of the refutation, and the rows of each reading from there."""
    one, other = parting.sound, parting.misread
    if found := _in_the_flow(name, parting, sound):
        point, one, other = found
    elif name == "loop-runs-once" and (test := _loop_test(parting, sound)):
        # The pupil never works the test out again, so their reading has no row for it.
        point = _Point("still_true", test["line"], test["shown"], test["result"])
        return point, _rows(sound, one.row), _rows(wrong, other.row)[1:]
    elif isinstance(one.node, ast.expr) and not one.is_step:
        code = _filled(card, one, other)
        point = _Point("value" if one.value else "error", one.node.lineno, code, one.value)
        rows = partial(_rows_from, point, parting.within)
        return point, rows(one, sound), rows(other, wrong)
    elif (step := sound.step(one)) and one.value:
        point = _Point("gives", step["line"], step["shown"], one.value)
    else:
        # The readings part too late in a long run to have been recorded.
        point = _Point("answers", sound.trace.verdict.line, "", str(sound.trace.verdict.solved))
        return point, _rows(sound, 0), _rows(wrong, 0)
    return point, _rows(sound, one.row), _rows(wrong, other.row)


def _in_the_flow(
    name: str, parting: Parting, sound: Recording
) -> tuple[_Point, Evaluation, Evaluation] | None:
    """A parting over which statement runs next, with the steps from which to show the readings."""
    one, other, shared, _ = parting
    following = one.parts[shared] if shared < len(one.parts) else None
    if name == "loop-runs-once" and following is not None and shared:
        step = sound.step(following)
        if step and following.value:
            point = _Point("goes_again", step["line"], step["shown"], following.value)
            return point, one.parts[shared - 1], other.parts[shared - 1]
    if name == "return-carries-on" and following is None and shared:
        last = one.parts[-1]
        if isinstance(last.node, ast.Return):
            point = _Point("returns", last.node.lineno, "", last.value)
            return point, last, other.parts[shared - 1]
    if name == "last-case-wins" and following is not None and shared < len(other.parts):
        step = sound.step(following)
        if step and isinstance(following.node, ast.match_case):
            point = _Point("matches", step["line"], step["shown"], None)
            return point, following, other.parts[shared]
    return None


def _loop_test(parting: Parting, sound: Recording) -> TraceStep | None:
    """The step that tests a ``while``, if the readings part there."""
    node, row = parting.sound.node, parting.sound.row
    is_test = any(
        isinstance(each, ast.While) and each.test is node for each in ast.walk(sound.root.node)
    )
    steps = sound.trace.steps
    return steps[row] if is_test and row is not None and row < len(steps) else None


def _drop_untaken_cases(*recordings: Recording) -> None:
    """The misreading tries the cases in another order, which matters only if it takes another."""
    for recording in recordings:
        for evaluation in walk(recording.root):
            evaluation.parts = [
                part
                for part in evaluation.parts
                if not (isinstance(part.node, ast.match_case) and part.value == "False")
            ]


def _read_message(name: str, parting: Parting) -> str:
    node, signs = parting.sound.node, _SIGNS.get(name, {})
    if isinstance(node, ast.Compare):
        # A chain stops at its first false link, so the shorter reading ends where they part.
        operands = min(len(parting.sound.parts), len(parting.misread.parts))
        if sign := signs.get(type(node.ops[max(operands - 2, 0)])):
            return f"misreading.{name}.read_{sign}"
    if name == "end-included" and isinstance(node, ast.Subscript):
        return f"misreading.{name}.read_slice"
    return f"misreading.{name}.read"


def _filled(card: Program, sound: Evaluation, wrong: Evaluation) -> str:
    """An expression with its operands' values in place. ``cards[1]`` keeps the list's name."""
    node = sound.node
    assert isinstance(node, ast.expr)
    text = Source(source.split_lines(card.code))
    spans = Expression(node, text, is_used=True).spans
    # An operand that Python skipped has the pupil's value, if they cannot have misread it.
    skipped = [part for part in wrong.parts if not _could_misread_logic(part)]
    values = {part.node: part.value for part in (*skipped, *sound.parts) if not part.is_step}
    kept = (getattr(node, "func", None), node.value if isinstance(node, ast.Subscript) else None)
    place, end = spans[node]
    filled = ""
    for part in sorted(spans, key=spans.__getitem__):
        value = values.get(part)
        if value and part not in kept and len(value) <= MAX_HOLE_TEXT:
            filled += text.text(place, spans[part][0]) + value
            place = spans[part][1]
    return shorten(filled + text.text(place, end), MAX_ROW_TEXT)


def _could_misread_logic(operand: Evaluation) -> bool:
    return any(isinstance(part.node, ast.BoolOp) for part in walk(operand))


def _rows_from(
    point: _Point, within: ast.AST | None, expression: Evaluation, recording: Recording
) -> list[ReadingRowJson]:
    """A row for the expression, in place of its step's if it is all that the step works out."""
    own: ReadingRowJson = {"line": point.line, "shown": point.code, "result": expression.value}
    if expression.value is None:
        return [own]
    rows = _rows(recording, expression.row)
    if isinstance(within, ast.Return):
        return [{**own, "shown": f"return {point.code}"}, *rows[1:]]
    return [own, *rows[within is expression.node :]]


def _rows(recording: Recording, first: int | None) -> list[ReadingRowJson]:
    steps: list[TraceStep] = recording.trace.steps
    rows: list[ReadingRowJson] = [
        {"line": step["line"], "shown": step["shown"], "result": step["result"]}
        for step in steps[first:]
    ]
    if rows and recording.trace.verdict.error and not recording.trace.cut:
        rows[-1]["result"] = None
    return rows


def _reading(recording: Recording, rows: list[ReadingRowJson], most: int) -> ReadingJson:
    verdict, is_long = recording.trace.verdict, len(rows) > most
    return {
        "rows": [*rows[: most - 1], rows[-1]] if is_long else rows,
        "left_out": is_long,
        "solves": verdict.solved,
        "error": verdict.error,
    }
