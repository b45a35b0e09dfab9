"""Where two readings of one run part: the first evaluation whose outcome differs, at its cause."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

from cobblekey.cards.language import Program, Trace, TraceStep, source
from cobblekey.cards.language.display import MAX_VALUE_TEXT, display
from cobblekey.cards.language.machine import MACHINE, Evaluate, Frame
from cobblekey.cards.language.scopes import Scope, Work
from cobblekey.cards.language.tracing import Tracer
from cobblekey.cards.numbers import Face

MAX_EVALUATIONS = 20_000


@dataclass(eq=False)
class Evaluation:
    """One evaluation of an expression, or one step of a trace, with those that it was made of.

    ``value`` is None if it never finished. ``row`` is the index in the trace of its step.
    """

    node: ast.AST
    is_step: bool = False
    value: str | None = None
    row: int | None = None
    parts: list["Evaluation"] = field(default_factory=list)


class Recording(NamedTuple):
    trace: Trace
    root: Evaluation

    def step(self, evaluation: Evaluation) -> TraceStep | None:
        steps, row = self.trace.steps, evaluation.row
        return steps[row] if evaluation.is_step and row is not None and row < len(steps) else None


class Parting(NamedTuple):
    """The same piece of code in each reading. Its first ``shared`` parts came out alike.

    ``within`` is the code that it is a part of.
    """

    sound: Evaluation
    misread: Evaluation
    shared: int
    within: ast.AST | None


class _EvaluationTracer(Tracer):
    def __init__(self, card: Program) -> None:
        super().__init__(card.tree, source.split_lines(card.code))
        self.open = [Evaluation(card.tree)]
        self._count = 0

    def value(self, node: ast.expr, evaluate: Evaluate) -> Evaluate:
        evaluate = super().value(node, evaluate)
        # A slice, an end that it leaves out, and a called function's name have nothing to show.
        parent = self.parents.get(node)
        is_called = isinstance(node, ast.Name) and getattr(parent, "func", None) is node
        if parent is None or is_called or isinstance(node, ast.Slice):
            return evaluate
        return self._noting(node, False, evaluate)

    def step(self, node: ast.AST, scope: Scope, work: Work) -> Work:
        work = super().step(node, scope, work)
        has_outcome = node in self.templates and not isinstance(node, ast.For | ast.arguments)
        return self._noting(node, True, work) if has_outcome else work

    def _noting(self, node: ast.AST, is_step: bool, work: Work) -> Work:
        def noted(frame: Frame, *more: Any) -> Any:
            recorder = frame[MACHINE]
            self._count += 1
            if recorder.cut or self._count > MAX_EVALUATIONS:
                return work(frame, *more)
            evaluation = Evaluation(node, is_step)
            self.open[-1].parts.append(evaluation)
            self.open.append(evaluation)
            try:
                value = work(frame, *more)
            finally:
                self.open.pop()
                evaluation.row = len(recorder.rows)
            if not is_step:
                evaluation.value = _display(value)
            elif not recorder.cut:
                evaluation.row -= 1
                evaluation.value = recorder.rows[-1]["result"]
            return value

        return cast(Work, noted)


def record(card: Program, reading: Program, cards: Sequence[Face]) -> Recording:
    """Trace ``reading``, which is ``card`` or a misreading of it."""
    tracer = _EvaluationTracer(card)
    return Recording(reading.trace(cards, tracer), tracer.open[0])


def find_parting(sound: Evaluation, misread: Evaluation, within: ast.AST | None = None) -> Parting:
    """A difference that changes nothing around it, as in a test that is not needed, is passed."""
    shared = 0
    for one, other in zip(sound.parts, misread.parts, strict=False):
        if (one.node, one.is_step) != (other.node, other.is_step):
            break
        if one.value != other.value or one.value is None:
            return find_parting(one, other, sound.node)
        shared += 1
    return Parting(sound, misread, shared, within)


def walk(evaluation: Evaluation) -> Iterator[Evaluation]:
    waiting = [evaluation]
    while waiting:
        yield (current := waiting.pop())
        waiting += current.parts


def _display(value: Any) -> str:
    """``range(0, 3)`` would not show whether 3 is in it."""
    return display(list(value[:MAX_VALUE_TEXT]) if type(value) is range else value)
