"""Runs that solve a standard Action Card, and runs that just miss."""

import random
from collections.abc import Sequence
from functools import cache

from cobblekey.cards.asterisks import solves
from cobblekey.cards.deck import standard_deck
from cobblekey.cards.hands import Cards
from cobblekey.cards.numbers import ASTERISK, FACES

LONGEST = 4
EXAMPLES = 3


def is_solved(card: str, run: Sequence[str]) -> bool:
    return solves(standard_deck().judges[card], tuple(run))


@cache
def lengths(card: str, longest: int = LONGEST) -> tuple[int, ...]:
    """The lengths of the runs that solve a card, up to ``longest`` if it has any so short."""
    found = [n for n in range(1, LONGEST + 1) if is_solved(card, ASTERISK * n)]
    return tuple(n for n in found if n <= max(longest, found[0]))


def solving(card: str, rng: random.Random, length: int) -> Cards:
    """Asterisks are settled one at a time, so even the rarest run takes no luck to find."""
    run = (ASTERISK,) * length
    for at in rng.sample(range(length), length):
        fresh_first = sorted(rng.sample(list(FACES), len(FACES)), key=run.count)
        run = next(
            tried for face in fresh_first if is_solved(card, tried := changed(run, at, face))
        )
    return run


def changed(run: Sequence[str], at: int, face: str) -> Cards:
    return (*run[:at], face, *run[at + 1 :])


def unlikeness(one: str, other: str) -> int:
    """Another colour counts as much as the next value."""
    a, b = FACES[one], FACES[other]
    return abs(a.value - b.value) + (a.colour != b.colour)


def neighbours(run: Cards, rng: random.Random) -> list[Cards]:
    """Every run that differs in one card, the most alike first."""
    swaps = [(at, face) for at in range(len(run)) for face in FACES if face != run[at]]
    rng.shuffle(swaps)
    swaps.sort(key=lambda swap: unlikeness(run[swap[0]], swap[1]))
    return [changed(run, at, face) for at, face in swaps]


def near_miss(card: str, run: Cards, rng: random.Random) -> Cards | None:
    """The least change to one card that spoils a run."""
    return next((near for near in neighbours(run, rng) if not is_solved(card, near)), None)


@cache
def examples(card: str) -> tuple[tuple[Cards, Cards], ...]:
    """For the gallery: runs that solve a card, each with its own near miss."""
    rng = random.Random(f"examples/{card}")
    sizes = lengths(card, 3)
    pairs: dict[Cards, Cards] = {}
    while len(pairs) < EXAMPLES:
        run = solving(card, rng, sizes[len(pairs) % len(sizes)])
        miss = near_miss(card, run, rng)
        if miss and miss not in pairs.values():
            pairs.setdefault(run, miss)
    return tuple(pairs.items())
