"""How simulated children answer a unit's questions."""

import random
import re
from collections.abc import Callable, Sequence
from statistics import mean
from typing import NamedTuple

from benchmarks.course_reading import ASTERISK, COLOURS, SLIP_RATE, solves


class Shown(NamedTuple):
    """What a question puts in front of the child."""

    code: str
    kind: str
    run: tuple[str, ...]


class Told(NamedTuple):
    """An earlier question, and the right answer, which the child was told after answering."""

    shown: Shown
    answer: bool


Answerer = Callable[[Shown, Sequence[Told], random.Random], bool]


def read(shown: Shown, told: Sequence[Told], rng: random.Random) -> bool:
    slips = rng.random() < SLIP_RATE
    return solves(*shown) != slips


def guess(shown: Shown, told: Sequence[Told], rng: random.Random) -> bool:
    return rng.random() < 0.5


def likeness(run: Sequence[str], other: Sequence[str]) -> float:
    """From 0 to 1: how alike two runs are in colour and value, place by place."""
    total = 0.0
    for a, b in zip(run, other, strict=False):
        if ASTERISK not in (a, b):
            total += (a[0] == b[0]) + 1 / (1 + abs(int(a[1]) - int(b[1])))
    return total / (2 * max(len(run), len(other)))


def spot_words(shown: Shown, told: Sequence[Told], rng: random.Random) -> bool:
    """Yes if a colour or a number of the run is printed anywhere in the code."""
    return any(mentions(shown.code, face) for face in shown.run)


def mentions(code: str, face: str) -> bool:
    if face == ASTERISK:
        return False
    return bool(re.search(rf"\b({COLOURS[face[0]]}|{face[1]})\b", code))


def _like_the_nearest(shown: Shown, told: Sequence[Told], rng: random.Random) -> bool:
    if not told:
        return True
    same_card = [earlier for earlier in told if earlier.shown.code == shown.code]
    return max(same_card or told, key=lambda old: likeness(shown.run, old.shown.run)).answer


def _unlike_this_cards_last(shown: Shown, told: Sequence[Told], rng: random.Random) -> bool:
    answers = [earlier.answer for earlier in told if earlier.shown.code == shown.code]
    return not answers or not answers[-1]


def _rarer_so_far(shown: Shown, told: Sequence[Told], rng: random.Random) -> bool:
    return 2 * sum(earlier.answer for earlier in told) <= len(told)


def _longer_than_usual(shown: Shown, told: Sequence[Told], rng: random.Random) -> bool:
    return not told or len(shown.run) >= mean(len(earlier.shown.run) for earlier in told)


SIMPLE_RULES: dict[str, Answerer] = {
    "always True": lambda shown, told, rng: True,
    "always False": lambda shown, told, rng: False,
    "True and False in turn": lambda shown, told, rng: len(told) % 2 == 0,
    "the last answer again": lambda shown, told, rng: not told or told[-1].answer,
    "the last answer's opposite": lambda shown, told, rng: not told or not told[-1].answer,
    "the rarer answer so far": _rarer_so_far,
    "True for a long run": _longer_than_usual,
    "True for high numbers": lambda shown, told, rng: mean(int(f[1]) for f in shown.run) > 3.5,
    "True for red or yellow first": lambda shown, told, rng: shown.run[0][0] in "ry",
    "True for a repeated colour": lambda shown, told, rng: (
        len({face[0] for face in shown.run}) < len(shown.run)
    ),
    "as for the most alike run": _like_the_nearest,
    "the opposite of this card's last": _unlike_this_cards_last,
}


def _best_rule_so_far(shown: Shown, told: Sequence[Told], rng: random.Random) -> bool:
    """Follow the simple rule, or the opposite of one, that would have been right most often."""

    def lead(rule: Answerer) -> int:
        right = sum(rule(old.shown, told[:n], rng) == old.answer for n, old in enumerate(told))
        return 2 * right - len(told)

    leads = {rule: lead(rule) for rule in SIMPLE_RULES.values()}
    best = max(leads, key=lambda rule: abs(leads[rule]))
    return best(shown, told, rng) == (leads[best] >= 0)


BY_LOOK: dict[str, Answerer] = {**SIMPLE_RULES, "the best rule so far": _best_rule_so_far}
