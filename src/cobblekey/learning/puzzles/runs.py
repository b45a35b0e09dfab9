"""Runs that solve an Action Card, and runs that just miss."""

import random
from collections.abc import Sequence
from functools import cache, lru_cache

from cobblekey.cards.asterisks import solves
from cobblekey.cards.decision_tree import DecisionTree
from cobblekey.cards.hands import Cards
from cobblekey.cards.numbers import ASTERISK, FACES
from cobblekey.cards.own_cards import own_deck

MAX_LENGTH = 4
EXAMPLES = 3


def is_solved(tree: DecisionTree, run: Sequence[str]) -> bool:
    return solves(tree, tuple(run))


@lru_cache(maxsize=1024)
def solving_lengths(tree: DecisionTree, limit: int = MAX_LENGTH) -> tuple[int, ...]:
    """The lengths up to ``limit`` of runs that solve a card. If there are none, the shortest."""
    found = [length for length in range(1, MAX_LENGTH + 1) if is_solved(tree, ASTERISK * length)]
    return tuple(length for length in found if length <= max(limit, found[0]))


def is_puzzling(tree: DecisionTree) -> bool:
    """Whether some short run solves a card, and another like it does not."""
    rng = random.Random(0)
    runs = (solving_run(tree, rng, length) for length in solving_lengths(tree) * EXAMPLES)
    return any(near_miss(tree, run, rng) for run in runs)


def solving_run(tree: DecisionTree, rng: random.Random, length: int) -> Cards:
    """A random run that solves a card.

    It starts as all Asterisks, and each in turn becomes a card that keeps it solvable. So a rare
    run is found as quickly as a common one.
    """
    run = (ASTERISK,) * length
    for at in rng.sample(range(length), length):
        unused_first = sorted(rng.sample(list(FACES), len(FACES)), key=run.count)
        candidates = [with_card(run, at, face) for face in unused_first]
        run = next(candidate for candidate in candidates if is_solved(tree, candidate))
    return run


def run_for_level(tree: DecisionTree, level: int, rng: random.Random) -> Cards:
    """A solving run of one of the two longest lengths that suit a level."""
    return solving_run(tree, rng, rng.choice(solving_lengths(tree, level + 1)[-2:]))


def with_card(run: Sequence[str], at: int, face: str) -> Cards:
    return (*run[:at], face, *run[at + 1 :])


def card_distance(one: str, other: str) -> int:
    """The difference in value, plus one for a different colour."""
    a, b = FACES[one], FACES[other]
    return abs(a.value - b.value) + int(a.colour != b.colour)


def neighbours(run: Cards, rng: random.Random) -> list[Cards]:
    """Every run that differs in one card, the most alike first."""
    swaps = [(at, face) for at in range(len(run)) for face in FACES if face != run[at]]
    rng.shuffle(swaps)
    swaps.sort(key=lambda swap: card_distance(run[swap[0]], swap[1]))
    return [with_card(run, at, face) for at, face in swaps]


def near_miss(tree: DecisionTree, run: Cards, rng: random.Random) -> Cards | None:
    """The run with the smallest change to one card that stops it solving."""
    return next((near for near in neighbours(run, rng) if not is_solved(tree, near)), None)


@cache
def examples(card: str) -> tuple[tuple[Cards, Cards], ...]:
    """For the gallery: runs that solve a card, each with its own near miss."""
    rng = random.Random(f"examples/{card}")
    tree = own_deck().trees[card]
    lengths = solving_lengths(tree, 3)
    pairs: dict[Cards, Cards] = {}
    while len(pairs) < EXAMPLES:
        run = solving_run(tree, rng, lengths[len(pairs) % len(lengths)])
        miss = near_miss(tree, run, rng)
        if miss and miss not in pairs.values():
            pairs.setdefault(run, miss)
    return tuple(pairs.items())
