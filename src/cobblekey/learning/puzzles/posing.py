"""What the browser is sent of a puzzle: first the question, and then a verdict on an answer."""

from typing_extensions import TypedDict

from cobblekey.core.json_types import RecordJson
from cobblekey.learning.puzzles.model import AnswerMode, Puzzle, PuzzleQuestionJson
from cobblekey.learning.puzzles.topics import unit_of

MAX_ANSWERS = 20


class PosedPuzzleJson(PuzzleQuestionJson):
    """A puzzle without its answers. ``records`` are for a practice board to show."""

    answer_mode: AnswerMode
    records: list[RecordJson]
    unit: str | None
    """The unit of the course that its card is from."""


class PuzzleVerdictJson(TypedDict):
    """Whether an answer was right, some right answers, and what the best play scores."""

    right: bool
    answers: list[str]
    points: int | None


def pose(puzzle: Puzzle) -> PosedPuzzleJson:
    kind = puzzle.definition
    unit = unit_of(puzzle.card)
    return {
        **puzzle.question_json(),
        "answer_mode": kind.answer_mode,
        "records": [state.record() for state in kind.states(puzzle)],
        "unit": unit.id if unit else None,
    }


def verdict(puzzle: Puzzle, answer: str | None) -> PuzzleVerdictJson:
    """An answer of None gives up."""
    return {
        "right": answer is not None and puzzle.is_right(answer),
        "answers": list(puzzle.answers[:MAX_ANSWERS]),
        "points": puzzle.points,
    }
