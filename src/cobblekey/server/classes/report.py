"""Who needs help with which concept. It is added up from tallies, one lesson at a time."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping

from typing_extensions import TypedDict

from cobblekey.core.messages import DEFAULT_LANGUAGE
from cobblekey.learning.concepts import concept_key
from cobblekey.learning.exercises import exercise_title
from cobblekey.server.classes.pacing import paced
from cobblekey.server.classes.state import ClassState
from cobblekey.server.classes.tallies import LessonTallies, Tally
from cobblekey.tables.errors import Conflict
from cobblekey.tables.names import name_order

MIN_FIRST_TRIES = 4
"""With fewer unaided first tries than this, the evidence is thin."""
SECURE_SHARE = 0.6
QUIZ_MISSES = 2
CHECK_UP_MISSES = 3
"""Two slips among a question's four runs are too common to mean anything."""
MAX_MISREAD = 5
RECENT_LESSONS = 6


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
    took: bool | None
    """Whether pupils took it to solve the card. None if they did not say, as on giving up."""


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


WrongRuns = dict[str, Counter[tuple[tuple[str, ...], bool | None]]]
"""By card, how often each wrong run was offered, and whether it was taken to solve it."""


class Totals:
    """The tallies of some lessons added up, for the pupils who are still in the class."""

    def __init__(self, state: ClassState, lessons: Iterable[int] = ()) -> None:
        self._state = state
        self._lessons: set[int] = set()
        self.by_pupil: dict[int, dict[str, Tally]] = defaultdict(lambda: defaultdict(Tally))
        self.by_concept: dict[str, Tally] = defaultdict(Tally)
        self.wrong: WrongRuns = defaultdict(Counter)
        self.wrong_by_pupil: dict[int, WrongRuns] = defaultdict(lambda: defaultdict(Counter))
        for lesson in lessons:
            self.add(lesson)

    def add(self, lesson: int) -> None:
        self._lessons.add(lesson)
        counted = self._state.tallies.lessons.get(lesson) or LessonTallies()
        for (pupil, concept), tally in counted.concepts.items():
            if pupil in self._state.pupils:
                self.by_pupil[pupil][concept].add(tally)
                self.by_concept[concept].add(tally)
        for (pupil, card, run, took), count in counted.wrong.items():
            if pupil in self._state.pupils:
                self.wrong[card][run, took] += count
                self.wrong_by_pupil[pupil][card][run, took] += count

    def pupil_report(self, number: int, name: str) -> PupilReport:
        misread = self._misread_concepts(number)
        # ``>`` can be misread on cards about loops alone, so its concept may have no tries.
        tallies = self.by_pupil[number] | {
            concept: Tally() for concept in misread if concept not in self.by_pupil[number]
        }
        return {
            "pupil": number,
            "name": name,
            "concepts": _judged(tallies, misread),
            "misread": _misread(self.wrong_by_pupil[number]),
        }

    def _misread_concepts(self, pupil: int) -> list[str]:
        """Those with a misreading found in these lessons and not cleared, as tallies spell them."""
        found = [
            one.finding["concept"]
            for one in self._state.misreadings.pupils[pupil].progress.values()
            if one.stage != "cleared" and one.lesson in self._lessons
        ]
        if not found:
            return []
        spelt = {concept_key(name): name for name in (*self.by_concept, *self.by_pupil[pupil])}
        return [spelt.get(concept_key(name), name) for name in found]


async def report(state: ClassState, lesson: int | None) -> ClassReport:
    """One lesson's report, or with None that of all. ``lessons`` always compares them all."""
    chosen = chosen_lessons(state, lesson)
    shown = Totals(state)
    lessons: list[LessonReport] = []
    async for number in paced(range(len(state.lessons))):
        concepts = _judged(_class_tallies(state, number))
        lessons.append({"began": state.lessons[number], "concepts": concepts})
        if number in chosen:
            shown.add(number)
    pupils = [shown.pupil_report(*pupil) async for pupil in paced(pupils_by_name(state))]
    of_pupils = (concept for pupil in pupils for concept in pupil["concepts"])
    return {
        "concepts": list(dict.fromkeys([*shown.by_concept, *of_pupils])),
        "pupils": pupils,
        "misread": _misread(shown.wrong),
        "lessons": lessons,
    }


def chosen_lessons(state: ClassState, lesson: int | None) -> range:
    """That one, or with None all of them."""
    if lesson is None:
        return range(len(state.lessons))
    if not 0 <= lesson < len(state.lessons):
        raise Conflict("no_such_lesson")
    return range(lesson, lesson + 1)


async def totals_of(state: ClassState, lessons: Iterable[int]) -> Totals:
    totals = Totals(state)
    async for lesson in paced(lessons):
        totals.add(lesson)
    return totals


async def recent_totals(state: ClassState) -> Totals:
    """Of the last few lessons with any evidence, so that old mistakes do not follow a pupil."""
    return await totals_of(state, list(state.tallies.lessons)[-RECENT_LESSONS:])


def pupils_by_name(state: ClassState) -> list[tuple[int, str]]:
    named = [(number, pupil.name) for number, pupil in state.pupils.items()]
    return sorted(named, key=lambda pupil: name_order(pupil[1]))


def needs_help(tally: Tally) -> bool:
    # Pupils play the cards that they can read, so a good record cannot excuse a poor quiz.
    missed = tally.quiz_asked - tally.quiz_right
    if missed >= QUIZ_MISSES and missed * 2 >= tally.quiz_asked:
        return True
    is_poor = tally.checked_right < SECURE_SHARE * tally.checked
    if is_poor and tally.checked - tally.checked_right >= CHECK_UP_MISSES:
        return True
    tries, right = tally.first_tries - tally.checked, tally.right_first - tally.checked_right
    return tries >= MIN_FIRST_TRIES and right < SECURE_SHARE * tries


def _is_thin(tally: Tally) -> bool:
    """Two of a check-up's four runs right is neither a pass nor a call for help."""
    is_poor = tally.right_first < SECURE_SHARE * tally.first_tries
    return tally.first_tries < MIN_FIRST_TRIES or (is_poor and not needs_help(tally))


def reported_cards(state: ClassState, language: str = DEFAULT_LANGUAGE) -> Mapping[str, object]:
    """The cards that a report can name, in the form of a deck's material."""
    actions = [
        {**card, "id": key, "title": exercise_title(card["title"], language) or card["title"]}
        for key, card in state.cards.items()
    ]
    return {"actions": actions}


def _class_tallies(state: ClassState, lesson: int) -> dict[str, Tally]:
    tallies: dict[str, Tally] = defaultdict(Tally)
    counted = state.tallies.lessons.get(lesson) or LessonTallies()
    for (pupil, concept), tally in counted.concepts.items():
        if pupil in state.pupils:
            tallies[concept].add(tally)
    return tallies


def _judged(tallies: Mapping[str, Tally], misread: Container[str] = ()) -> dict[str, ConceptTally]:
    return {
        concept: {
            "tries": tally.tries,
            "first_tries": tally.first_tries,
            "right_first": tally.right_first,
            "hints": tally.hints,
            "quiz_asked": tally.quiz_asked + tally.checked,
            "quiz_right": tally.quiz_right + tally.checked_right,
            "needs_help": needs_help(tally) or concept in misread,
            "thin": _is_thin(tally),
        }
        for concept, tally in tallies.items()
    }


def _misread(runs: WrongRuns) -> list[MisreadCard]:
    """The cards most often got wrong."""
    found: list[MisreadCard] = []
    for card in sorted(runs, key=lambda card: -runs[card].total())[:MAX_MISREAD]:
        [((run, took), _)] = runs[card].most_common(1)
        found.append({"card": card, "count": runs[card].total(), "cards": list(run), "took": took})
    return found
