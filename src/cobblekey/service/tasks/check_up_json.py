"""Questions and refutations, as ``client/js/check-up/`` shows them. A refutation runs card code."""

from collections.abc import Iterable, Sequence

from typing_extensions import TypedDict

from cobblekey.art.code import code_lines
from cobblekey.cards.deck import ONE_CARD_KINDS
from cobblekey.learning.refutation import RefutationJson, refute


class ShownCodeJson(TypedDict):
    """``lines`` are highlighted, as HTML."""

    takes_one: bool
    lines: list[str]


class PosedRunsJson(ShownCodeJson):
    """Does each of ``runs`` solve the code?"""

    runs: list[list[str]]


class ExampleJson(ShownCodeJson):
    """A run that a pupil judged wrongly, with its refutation."""

    run: list[str]
    refutation: RefutationJson


def posed_runs(kind: str, code: str, runs: Iterable[Sequence[str]]) -> PosedRunsJson:
    return {**_shown(kind, code), "runs": [list(run) for run in runs]}


def example(
    kind: str, code: str, run: Sequence[str], misreading: str | None, language: str
) -> ExampleJson:
    refutation = refute(kind, code, run, misreading, language)
    return {**_shown(kind, code), "run": list(run), "refutation": refutation}


def _shown(kind: str, code: str) -> ShownCodeJson:
    return {"takes_one": kind in ONE_CARD_KINDS, "lines": code_lines(code)}
