"""Simulated pupils who read no code, and judge a run by how it looks among the others."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from statistics import mean
from typing import NamedTuple

from benchmarks.course_answers import likeness
from benchmarks.course_reading import COLOURS

Run = tuple[str, ...]
EPOCHS = 8
LEARNING_RATE = 0.02


class Question(NamedTuple):
    code: str
    kind: str
    runs: tuple[Run, ...]


Pupil = Callable[[Question, random.Random], list[bool]]
Measure = Callable[[Question, int], float]


def _values(question: Question, place: int) -> list[int]:
    return [int(face[1]) for face in question.runs[place]]


def _likeness(question: Question, place: int) -> float:
    run = question.runs[place]
    return sum(likeness(run, other) for n, other in enumerate(question.runs) if n != place)


def _shared_cards(question: Question, place: int) -> int:
    run = set(question.runs[place])
    return sum(len(run & set(other)) for n, other in enumerate(question.runs) if n != place)


def _printed_numbers(question: Question, place: int) -> float:
    printed = "".join(letter if letter.isdigit() else " " for letter in question.code).split()
    return mean(face[1] in printed for face in question.runs[place])


def _printed_colours(question: Question, place: int) -> float:
    return mean(COLOURS[face[0]] in question.code for face in question.runs[place])


def _warm_colours(question: Question, place: int) -> float:
    return mean(face[0] in "ry" for face in question.runs[place])


MEASURES: dict[str, Measure] = {
    "come first": lambda question, place: -place,
    "are longest": lambda question, place: len(question.runs[place]),
    "have fewest colours": lambda question, place: -len({f[0] for f in question.runs[place]}),
    "are most red and yellow": _warm_colours,
    "have the highest total": lambda question, place: sum(_values(question, place)),
    "start highest": lambda question, place: _values(question, place)[0],
    "end highest": lambda question, place: _values(question, place)[-1],
    "have the most middling values": lambda q, place: -abs(mean(_values(q, place)) - 3.5),
    "are most like the others": _likeness,
    "share most cards with the others": _shared_cards,
    "have most numbers from the code": _printed_numbers,
    "have most colours from the code": _printed_colours,
}


def _top_half(measure: Measure) -> Pupil:
    def answer(question: Question, rng: random.Random) -> list[bool]:
        places = range(len(question.runs))
        ranked = sorted(places, key=lambda place: (-measure(question, place), rng.random()))
        return [place in ranked[: len(ranked) // 2] for place in places]

    return answer


def _each(test: Measure) -> Pupil:
    return lambda question, rng: [bool(test(question, n)) for n in range(len(question.runs))]


# A rule's opposite is wrong wherever it is right, so a two-sided target covers both.
NON_READERS: dict[str, Pupil] = {
    "Always yes": _each(lambda question, place: True),
    "Always no": _each(lambda question, place: False),
    "Yes and no by turns": _each(lambda question, place: place % 2 == 0),
    "Yes if a number of the run is in the code": _each(_printed_numbers),
    "Yes if a colour of the run is in the code": _each(_printed_colours),
    **{f"Yes to the half that {name}": _top_half(measure) for name, measure in MEASURES.items()},
}


def _features(question: Question) -> list[list[str]]:
    """For each run, how it looks alone and how it ranks among the others."""
    features = [
        [
            "any",
            f"place {place}",
            f"length {len(run)}",
            f"first colour {run[0][0]}",
            f"first value {run[0][1]}",
            f"last value {run[-1][1]}",
            f"printed number {_printed_numbers(question, place) > 0}",
            f"printed colour {_printed_colours(question, place) > 0}",
        ]
        for place, run in enumerate(question.runs)
    ]
    for name, measure in MEASURES.items():
        scores = [measure(question, place) for place in range(len(question.runs))]
        ties = Counter(scores)
        for score, of_run in zip(scores, features, strict=True):
            of_run.append(f"{name} {sum(other > score for other in scores)} {ties[score]}")
    return features


def learner(marked: Sequence[tuple[Question, Sequence[bool]]]) -> Pupil:
    """A pupil who has fitted a logistic regression to the looks of these marked questions."""
    examples = [
        example
        for question, answers in marked
        for example in zip(_features(question), answers, strict=True)
    ]
    weights: defaultdict[str, float] = defaultdict(float)
    shuffler = random.Random(0)
    for epoch in range(1, EPOCHS + 1):
        shuffler.shuffle(examples)
        for features, is_solved in examples:
            chance = 1 / (1 + math.exp(-sum(weights[name] for name in features)))
            for name in features:
                weights[name] += LEARNING_RATE / epoch * (is_solved - chance)
    return lambda question, rng: [
        sum(weights[name] for name in features) > 0 for features in _features(question)
    ]
