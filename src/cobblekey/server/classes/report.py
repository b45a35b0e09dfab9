"""Who needs help with which concept."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from typing_extensions import TypedDict

from cobblekey.server.classes.state import Attempt, ClassState
from cobblekey.tables.errors import Conflict

MIN_FIRST_TRIES = 4
"""With fewer unaided first tries than this, the evidence is thin."""
SECURE_SHARE = 0.6
QUIZ_MISSES = 2
MAX_MISREAD = 5


class ConceptTally(TypedDict):
    tries: int
    first_tries: int
    right_first: int
    hints: int
    quiz_asked: int
    quiz_right: int
    needs_help: bool
    thin: bool


class MisreadCard(TypedDict):
    card: str
    count: int
    cards: list[str]
    """The wrong run that was offered most."""


class PupilReport(TypedDict):
    pupil: int
    name: str
    concepts: dict[str, ConceptTally]
    misread: list[MisreadCard]


class LessonReport(TypedDict):
    began: float
    concepts: dict[str, ConceptTally]


class ClassReport(TypedDict):
    concepts: list[str]
    pupils: list[PupilReport]
    misread: list[MisreadCard]
    lessons: list[LessonReport]


@dataclass
class _Tally:
    tries: int = 0
    first_tries: int = 0
    """Those that count: the first at a card in a turn or question, with no hint or lit places."""
    right_first: int = 0
    hints: int = 0
    quiz_asked: int = 0
    quiz_right: int = 0

    @property
    def needs_help(self) -> bool:
        # Pupils play the cards that they can read, so a good record cannot excuse a poor quiz.
        missed = self.quiz_asked - self.quiz_right
        if missed >= QUIZ_MISSES and missed * 2 >= self.quiz_asked:
            return True
        enough = self.first_tries >= MIN_FIRST_TRIES
        return enough and self.right_first < SECURE_SHARE * self.first_tries

    def to_json(self) -> ConceptTally:
        return {
            "tries": self.tries,
            "first_tries": self.first_tries,
            "right_first": self.right_first,
            "hints": self.hints,
            "quiz_asked": self.quiz_asked,
            "quiz_right": self.quiz_right,
            "needs_help": self.needs_help,
            "thin": self.first_tries < MIN_FIRST_TRIES,
        }


def report(state: ClassState, lesson: int | None) -> ClassReport:
    """One lesson's report, or with None that of all. ``lessons`` always compares them all."""
    if lesson is not None and not 0 <= lesson < len(state.lessons):
        raise Conflict("no_such_lesson")
    shown: list[Attempt] = []
    by_pupil: dict[int, list[Attempt]] = defaultdict(list)
    by_lesson: dict[int, list[Attempt]] = defaultdict(list)
    for attempt in state.attempts:
        if attempt.pupil not in state.pupils:
            continue
        by_lesson[attempt.lesson].append(attempt)
        if lesson in (None, attempt.lesson):
            shown.append(attempt)
            by_pupil[attempt.pupil].append(attempt)
    by_name = sorted(state.pupils, key=lambda number: state.pupils[number].name.casefold())
    return {
        "concepts": list(dict.fromkeys(state.cards[one.card]["concept"] for one in shown)),
        "pupils": [
            {
                "pupil": number,
                "name": state.pupils[number].name,
                "concepts": _by_concept(state, by_pupil[number]),
                "misread": _misread(by_pupil[number]),
            }
            for number in by_name
        ],
        "misread": _misread(shown),
        "lessons": [
            {"began": began, "concepts": _by_concept(state, by_lesson[number])}
            for number, began in enumerate(state.lessons)
        ],
    }


def reported_cards(state: ClassState) -> Mapping[str, object]:
    """The cards that a report can name, in the form of a deck's material."""
    return {"actions": [{**card, "id": key} for key, card in state.cards.items()]}


def _by_concept(state: ClassState, attempts: Sequence[Attempt]) -> dict[str, ConceptTally]:
    tallies: dict[str, _Tally] = defaultdict(_Tally)
    # By pupil and occasion: the cards tried so far, and the concepts that were hinted at.
    tried: dict[tuple[int, str], set[str]] = defaultdict(set)
    hinted: dict[tuple[int, str], set[str]] = defaultdict(set)
    for attempt in attempts:
        concept = state.cards[attempt.card]["concept"]
        tally, turn = tallies[concept], (attempt.pupil, attempt.occasion)
        if attempt.right is None:
            if concept not in hinted[turn]:
                tally.hints += 1
                hinted[turn].add(concept)
            continue
        tally.tries += 1
        # A puzzle has one first try, whichever of its cards refuses it.
        is_first = attempt.card not in tried[turn] if attempt.source == "game" else not tried[turn]
        if is_first and not attempt.aided and not hinted[turn]:
            tally.first_tries += 1
            tally.right_first += attempt.right
        tried[turn].add(attempt.card)
        if attempt.source == "quiz":
            tally.quiz_asked += 1
            tally.quiz_right += attempt.right
    return {concept: tally.to_json() for concept, tally in tallies.items()}


def _misread(attempts: Sequence[Attempt]) -> list[MisreadCard]:
    """The cards most often got wrong."""
    wrong = [attempt for attempt in attempts if attempt.right is False]
    found: list[MisreadCard] = []
    for card, count in Counter(attempt.card for attempt in wrong).most_common(MAX_MISREAD):
        runs = Counter(tuple(attempt.cards) for attempt in wrong if attempt.card == card)
        [(commonest, _)] = runs.most_common(1)
        found.append({"card": card, "count": count, "cards": list(commonest)})
    return found
