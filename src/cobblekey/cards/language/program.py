"""A compiled card, and the verdicts that it gives."""

import ast
import sys
import threading
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar

from cobblekey.cards.language import allow_list, source
from cobblekey.cards.language.expressions import BUILDERS
from cobblekey.cards.language.functions import names_of
from cobblekey.cards.language.machine import (
    FAILURES,
    MAX_STEPS,
    RETURNED,
    UNSET,
    BudgetExceeded,
    Evaluate,
    Machine,
    error_code,
)
from cobblekey.cards.language.scopes import Hooks, Scope, frames
from cobblekey.cards.language.statements import block
from cobblekey.cards.language.tracing import Recorder, Tracer, TraceStep
from cobblekey.cards.language.values import Card, Placeholder
from cobblekey.cards.numbers import Face
from cobblekey.core import time_slice

Result = TypeVar("Result")
Ending = Literal["returned", "fell_off", "error", "budget"]


class Verdict(NamedTuple):
    """How a run ended. Two runs of one length that agree on ``reads`` have equal verdicts.

    ``error`` names a message under ``run_error`` when the ending is "error" or "budget". ``reads``
    has each first read, in order, as (index in the run, 0 for value or 1 for colour).
    ``last_card`` is the index of the card that was read most recently.
    """

    solved: bool
    line: int
    ending: Ending
    error: str | None
    reads: tuple[tuple[int, int], ...]
    last_card: int | None
    steps: int


class Trace(NamedTuple):
    """A run, row by row, as JSON data. ``cut`` says that later rows were left out."""

    verdict: Verdict
    steps: list[TraceStep]
    cut: bool


class Program:
    """A card's code, ready to run. It never changes, so threads may share it."""

    def __init__(self, code: str, takes_one: bool) -> None:
        self.code = code
        self.takes_one = takes_one
        self._lines = source.split_lines(code)
        self.tree = source.parse(self._lines, "card" if takes_one else "cards")
        allow_list.check(self.tree)
        source.check_grammar(self.tree)
        self._compile()

    def _compile(self) -> None:
        self._names = list(dict.fromkeys(names_of(self.tree)))
        self._unset_slots = [UNSET] * (len(self._names) - 1)
        self._frames = max(map(frames, self.tree.body))
        self._body = self._build(Hooks())

    def __reduce__(self) -> tuple[Any, ...]:
        return compile_card, (self.code, self.takes_one)

    def run(self, cards: Sequence[Face]) -> Verdict:
        """Run the code on these cards. Nothing that the code does makes this raise."""
        time_slice.check()
        try:
            return self._run(self._body, Machine(), cards)
        except RecursionError:
            return on_a_new_stack(lambda: self._run(self._body, Machine(), cards))

    def fails_unseen(self, length: int) -> bool:
        """Whether the code rejects every run of this length, without using what it reads.

        ``[card.value for card in cards] == [1, 2]`` does so for every length but two.
        """
        if self._asks_types:
            return False
        faces: list[Any] = [(Placeholder(), Placeholder()) for _ in range(length)]
        verdict = self.run(faces)
        return verdict.error is None and not verdict.solved

    @cached_property
    def _asks_types(self) -> bool:
        """These are the only ways for code to tell a placeholder from a real value and go on."""
        return any(
            isinstance(node, ast.Match)
            or (isinstance(node, ast.Name) and node.id in ("isinstance", "type"))
            for node in ast.walk(self.tree)
        )

    def trace(self, cards: Sequence[Face], hooks: Hooks | None = None) -> Trace:
        """The same run as ``run``, with a row for each statement and test.

        ``hooks`` take the place of the usual ``Tracer``.
        """

        def record() -> Trace:
            recorder = Recorder()
            body = self._build(hooks) if hooks else self._traced_body
            verdict = self._run(body, recorder, cards)
            rows = recorder.finish(verdict.error is not None, self._lines)
            return Trace(verdict, rows, recorder.cut)

        try:
            return record()
        except RecursionError:
            return on_a_new_stack(record)

    @cached_property
    def _traced_body(self) -> Evaluate:
        return self._build(Tracer(self.tree, self._lines))

    def _build(self, hooks: Hooks) -> Evaluate:
        return block(self.tree.body, Scope(self._names, None, BUILDERS, hooks))

    def _run(self, body: Evaluate, machine: Machine, faces: Sequence[Face]) -> Verdict:
        if self.takes_one:
            (face,) = faces
            given: object = Card(machine, 0, face)
        else:
            given = [Card(machine, index, face) for index, face in enumerate(faces)]
        machine.frames = self._frames
        frame = [machine, None, None, given, *self._unset_slots]
        ending: Ending
        solved = False
        error = None
        try:
            ending = "returned" if body(frame) else "fell_off"
            solved = bool(frame[RETURNED])
        except RecursionError:
            raise
        except FAILURES as failure:
            ending = "budget" if isinstance(failure, BudgetExceeded) else "error"
            error = error_code(failure)
        steps = min(machine.steps, MAX_STEPS)
        reads = tuple(machine.reads)
        return Verdict(solved, machine.line, ending, error, reads, machine.last_card, steps)


def on_a_new_stack(work: Callable[[], Result]) -> Result:
    """Run ``work`` in a thread. The depth budget assumes an empty stack, which it then has."""
    if sys.platform == "emscripten":
        # A browser has no threads, and calls with a stack that is all but empty.
        return work()
    results: list[Result] = []
    failures: list[Exception] = []

    def attempt() -> None:
        try:
            results.append(work())
        except Exception as failure:
            failures.append(failure)

    thread = threading.Thread(target=attempt)
    thread.start()
    thread.join()
    if failures:
        raise failures[0]
    return results[0]


def compile_card(code: str, takes_one: bool) -> Program:
    """Check the body of a function of ``card`` (``takes_one``) or ``cards``, or raise BadCode."""

    def retry() -> Program:
        try:
            return Program(code, takes_one)
        except RecursionError:
            raise source.bad_code("too_deep", 1) from None

    try:
        return Program(code, takes_one)
    except RecursionError:
        return on_a_new_stack(retry)
