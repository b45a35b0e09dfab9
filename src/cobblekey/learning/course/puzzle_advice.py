"""What puzzles say of how a child alone reads. Their browser keeps the evidence between puzzles."""

from collections.abc import Sequence
from typing import NamedTuple

from cobblekey.core.move import ACCEPT, CHALLENGE
from cobblekey.learning.check_up import Judgement, diagnose, explaining, tells
from cobblekey.learning.check_up.diagnosis import usable
from cobblekey.learning.check_up.scope import UNIT_MISREADINGS
from cobblekey.learning.course.advice import Mistake
from cobblekey.learning.evidence import Reading, answer_readings, puzzle_evidence
from cobblekey.learning.puzzles import Puzzle
from cobblekey.learning.puzzles.card_kind import CardPuzzleKind

MAX_EVIDENCE = 120


class PuzzleAdvice(NamedTuple):
    """``found`` gives each misreading's first unit. ``evidence`` is for the next puzzle."""

    mistake: Mistake | None
    found: dict[str, str]
    evidence: list[Judgement]


def advise_on_puzzle(
    puzzle: Puzzle, answer: str, accepts: bool, earlier: Sequence[Judgement]
) -> PuzzleAdvice:
    """Where plays are challenged, ``accepts`` says that ``answer`` was let through instead.

    Raises ``MalformedMove``.
    """
    latest = [
        Judgement(one.card["kind"], one.card["code"], tuple(one.cards), one.took, one.is_chosen)
        for one in _readings(puzzle, answer, accepts)
        if one.took is not None
    ]
    evidence = usable([*earlier, *latest])[-MAX_EVIDENCE:]
    # Every answer is another chance of a false finding, so a thin one is not enough here.
    found = [each.misreading for each in diagnose(evidence).findings if not each.is_thin]
    explained = (Mistake(each, explaining(each, evidence)) for each in latest)
    return PuzzleAdvice(
        next((each for each in explained if each.misreading), None),
        {name: first_unit(name) for name in found},
        # Kept, these would name a misreading again after it had been put right.
        [each for each in evidence if not any(tells(name, each) for name in found)],
    )


def _readings(puzzle: Puzzle, answer: str, accepts: bool) -> list[Reading]:
    kind = puzzle.definition
    if not isinstance(kind, CardPuzzleKind):
        return []
    if kind.answer_mode != "challenge":
        return puzzle_evidence(puzzle, answer).readings
    for play, state in zip(puzzle.choices, kind.states(puzzle), strict=True):
        if play == answer:
            return answer_readings(state.view(state.to_move), str(ACCEPT if accepts else CHALLENGE))
    return []


def first_unit(misreading: str) -> str:
    return next(unit for unit, names in UNIT_MISREADINGS.items() if misreading in names)
