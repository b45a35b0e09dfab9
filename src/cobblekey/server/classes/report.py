"""Who needs help with which concept."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from cobblekey.server.classes.state import ClassState, Try

ENOUGH = 4
"""With fewer unaided first tries than this, the evidence is thin."""
SECURE_SHARE = 0.6
QUIZ_MISSES = 2
MAX_MISREAD = 5


@dataclass
class Tally:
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
        return self.first_tries >= ENOUGH and self.right_first < SECURE_SHARE * self.first_tries

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"needs_help": self.needs_help, "thin": self.first_tries < ENOUGH}


def report(register: ClassState, lesson: int | None) -> dict[str, Any]:
    """One lesson's report, or with None that of all. ``lessons`` always compares them all."""
    kept = [one for one in register.tries if one.pupil in register.pupils]
    shown = [one for one in kept if lesson in (None, one.lesson)]
    concepts = list(dict.fromkeys(register.cards[one.card]["concept"] for one in shown))
    by_pupil = _grouped(shown, "pupil")
    by_lesson = _grouped(kept, "lesson")
    return {
        "concepts": concepts,
        "pupils": [
            {
                "pupil": number,
                "name": pupil.name,
                "concepts": _by_concept(register, by_pupil[number]),
                "misread": _misread(by_pupil[number]),
            }
            for number, pupil in sorted(
                register.pupils.items(), key=lambda one: one[1].name.casefold()
            )
        ],
        "misread": _misread(shown),
        "lessons": [
            {"began": began, "concepts": _by_concept(register, by_lesson[number])}
            for number, began in enumerate(register.lessons)
        ],
    }


def _grouped(tries: Iterable[Try], name: str) -> dict[int, list[Try]]:
    groups = defaultdict(list)
    for one in tries:
        groups[getattr(one, name)].append(one)
    return groups


def _by_concept(register: ClassState, tries: Sequence[Try]) -> dict[str, dict[str, Any]]:
    tallies: dict[str, Tally] = defaultdict(Tally)
    met, hinted = set(), set()
    for one in tries:
        concept, when = register.cards[one.card]["concept"], (one.pupil, one.occasion)
        tally = tallies[concept]
        if one.right is None:
            tally.hints += (when, concept) not in hinted
            hinted |= {when, (when, concept)}
            continue
        tally.tries += 1
        if not one.aided and when not in hinted and (when, one.card) not in met:
            tally.first_tries += 1
            tally.right_first += one.right
        met.add((when, one.card))
        if one.source == "quiz":
            tally.quiz_asked += 1
            tally.quiz_right += one.right
    return {concept: tally.to_json() for concept, tally in tallies.items()}


def _misread(tries: Sequence[Try]) -> list[dict[str, Any]]:
    """The cards most often got wrong, each with the wrong run that was offered most."""
    wrong = [one for one in tries if one.right is False]
    found = []
    for card, count in Counter(one.card for one in wrong).most_common(MAX_MISREAD):
        runs = Counter(tuple(one.cards) for one in wrong if one.card == card)
        found.append({"card": card, "count": count, "cards": runs.most_common(1)[0][0]})
    return found
