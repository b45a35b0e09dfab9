"""Pupils' tries, counted as they come. The tries themselves stay in the store."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from cobblekey.server.classes.events import AttemptMade, PupilRemoved
from cobblekey.server.classes.parts import Part

if TYPE_CHECKING:
    from cobblekey.server.classes.state import ClassState

OCCASIONS_KEPT = 200
"""How many of a pupil's latest turns and questions are remembered, to know a second try."""


@dataclass(slots=True)
class Tally:
    tries: int = 0
    first_tries: int = 0
    """Those that count: the first at a card in a turn or question, with no hint or lit places."""
    right_first: int = 0
    hints: int = 0
    quiz_asked: int = 0
    quiz_right: int = 0
    checked: int = 0
    """Runs judged in check-ups. They are among the first tries."""
    checked_right: int = 0

    def add(self, other: "Tally") -> None:
        self.tries += other.tries
        self.first_tries += other.first_tries
        self.right_first += other.right_first
        self.hints += other.hints
        self.quiz_asked += other.quiz_asked
        self.quiz_right += other.quiz_right
        self.checked += other.checked
        self.checked_right += other.checked_right


def total_of(tallies: Iterable[Tally]) -> Tally:
    total = Tally()
    for tally in tallies:
        total.add(tally)
    return total


WrongTry = tuple[int, str, tuple[str, ...], bool | None]
"""The pupil, the card, the run, and whether they took it to solve the card.

A class keeps thousands. The garbage collector, which pauses every table, skips only plain tuples.
"""


@dataclass
class LessonTallies:
    concepts: dict[tuple[int, str], Tally] = field(default_factory=dict)
    """By pupil and concept."""
    wrong: Counter[WrongTry] = field(default_factory=Counter)


@dataclass(slots=True)
class _Occasion:
    """One pupil's turn, or their go at one question."""

    tried: tuple[str, ...] = ()
    """Cards."""
    hinted: tuple[str, ...] = ()
    """Concepts."""
    refusals: int = 0


class Tallies(Part[AttemptMade | PupilRemoved]):
    def __init__(self) -> None:
        self.lessons: dict[int, LessonTallies] = {}
        """Only those with a try. They still count pupils who were removed."""
        self._occasions: dict[int, dict[str, _Occasion]] = {}

    def refusals(self, pupil: int, occasion: str) -> int:
        known = self._occasions.get(pupil, {}).get(occasion)
        return known.refusals if known else 0

    def was_hinted(self, pupil: int, occasion: str) -> bool:
        known = self._occasions.get(pupil, {}).get(occasion)
        return bool(known and known.hinted)

    def apply(self, event: AttemptMade | PupilRemoved, at: float, state: "ClassState") -> None:
        if event["type"] == "remove":
            self._occasions.pop(event["pupil"], None)
            return
        pupil, card, right = event["pupil"], event["card"], event["right"]
        concept = state.cards[card]["concept"]
        lesson = self.lessons.get(state.lesson)
        if lesson is None:
            lesson = self.lessons[state.lesson] = LessonTallies()
        tally = lesson.concepts.get((pupil, concept))
        if tally is None:
            tally = lesson.concepts[pupil, concept] = Tally()
        turn = self._occasion(pupil, event["occasion"])
        if right is None:
            if concept not in turn.hinted:
                tally.hints += 1
                turn.hinted += (concept,)
            return
        tally.tries += 1
        # A puzzle has one first try, whichever of its cards refuses it.
        is_first = card not in turn.tried if event["source"] == "game" else not turn.tried
        if is_first and not event.get("aided") and not turn.hinted:
            tally.first_tries += 1
            tally.right_first += right
        if card not in turn.tried:
            turn.tried += (card,)
        if event["source"] == "quiz":
            tally.quiz_asked += 1
            tally.quiz_right += right
        elif event["source"] == "check-up":
            tally.checked += 1
            tally.checked_right += right
        if not right:
            turn.refusals += 1
            took = event.get("took", None if event["source"] in ("puzzles", "writing") else True)
            lesson.wrong[pupil, card, tuple(event["cards"]), took] += 1

    def _occasion(self, pupil: int, name: str) -> _Occasion:
        known = self._occasions.setdefault(pupil, {})
        if name not in known:
            known[name] = _Occasion()
            if len(known) > OCCASIONS_KEPT:
                del known[next(iter(known))]
        return known[name]
