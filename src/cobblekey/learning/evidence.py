"""What a pupil's moves, puzzle answers and programs show of how they read the code."""

from collections.abc import Sequence
from typing import NamedTuple

from cobblekey.cards.deck import read_action
from cobblekey.cards.position import Play
from cobblekey.cards.rules import CardRules
from cobblekey.core.errors import IllegalMove, TooComplex
from cobblekey.core.move import ACCEPT
from cobblekey.core.state import View
from cobblekey.learning.course.units import units
from cobblekey.learning.exercises import Exercise, MarkJson
from cobblekey.learning.lessons import ReportCardJson, report_card
from cobblekey.learning.puzzles.card_kind import CardPuzzle, CardPuzzleKind


class Reading(NamedTuple):
    """A pupil's verdict on a run, and whether they were right."""

    card: ReportCardJson
    cards: Sequence[str]
    right: bool
    took: bool | None = True
    """Whether they took the run to solve the card. None if they did not say, as on giving up."""
    is_chosen: bool = True
    """Whether they picked the run themselves, and so could keep to those that they are sure of."""


class PuzzleEvidence(NamedTuple):
    attempt: Reading
    """The answer as one try. If it is wrong, this has a run that the pupil was wrong about."""
    readings: list[Reading]


def play_readings(view: View, notation: str) -> list[Reading]:
    """One ``Reading`` for each run of a play, right or wrong. Any other move gives none."""
    rules = view.rules
    if not isinstance(rules, CardRules):
        return []
    try:
        play = rules.shape(view.observation.face_up, view.to_move, rules.parse(notation))
    except (IllegalMove, TooComplex):
        return []
    return _readings(view, play)


def answer_readings(view: View, notation: str) -> list[Reading]:
    """What accepting or challenging the play that is waiting says about its runs."""
    if not isinstance(view.rules, CardRules) or view.observation.pending is None:
        return []
    accepted = [one._replace(is_chosen=False) for one in _readings(view, view.observation.pending)]
    if view.rules.parse(notation).verb == ACCEPT.verb:
        return accepted
    # A challenge of several runs does not say which one was doubted.
    doubted = accepted if len(accepted) == 1 else [one for one in accepted if not one.right]
    return [one._replace(right=not one.right, took=False) for one in doubted]


def puzzle_evidence(puzzle: CardPuzzle, answer: str | None) -> PuzzleEvidence:
    """An answer of None gives up. Raises ``MalformedMove``."""
    kind, actions = puzzle.definition, puzzle.position["actions"]
    cards = {name: report_card(read_action(name, card)) for name, card in actions.items()}
    right = answer is not None and puzzle.is_right(answer)
    readings: list[Reading] = []
    if answer is not None and kind.answer_mode == "play":
        [state] = kind.states(puzzle)
        readings = play_readings(state.view(state.to_move), answer)
    elif answer is not None and isinstance(kind, CardPuzzleKind):
        readings = [
            Reading(cards[action], run, took == solves, took, is_chosen=False)
            for action, run, took, solves in kind.judged_runs(puzzle, answer)
        ]
    asked = puzzle.runs[0]["cards"] if puzzle.runs else ()
    whole = Reading(cards[puzzle.card or ""], asked, right, None)
    wrong = sorted((one for one in readings if not one.right), key=lambda one: not one.took)
    return PuzzleEvidence(wrong[0] if wrong else whole, readings)


def exercise_evidence(made: Exercise, marked: MarkJson | None) -> Reading:
    """A program as one try on the card that was asked for. None gives up."""
    card: ReportCardJson = {
        "kind": made.card_kind,
        "points": 1,
        "code": made.reference,
        "title": made.name,
        "concept": units()[made.unit].concepts[0],
    }
    if marked and (found := marked["counterexample"]):
        return Reading(card, found["run"], False, found["accepted"])
    return Reading(card, made.accepts, marked is not None and marked["outcome"] == "right", None)


def _readings(view: View, play: Play) -> list[Reading]:
    rules = view.rules
    assert isinstance(rules, CardRules)
    try:
        fault = rules.fault(view.observation.face_up, play)
    except (IllegalMove, TooComplex):
        return []
    wrong_runs = fault.runs if fault else ()
    return [
        Reading(report_card(rules.deck.actions[run.action]), run.cards, run not in wrong_runs)
        for run in play.runs
    ]
