"""Puzzles of reading code: does this run solve the card, and what could this Asterisk be?"""

import random
from collections.abc import Sequence

from cobblekey.cards.hands import Cards
from cobblekey.cards.numbers import ASTERISK, FACES
from cobblekey.games.cobble.grid import DOWN, ORIGIN, RIGHT
from cobblekey.learning.puzzles import tables
from cobblekey.learning.puzzles.model import NO, YES, Draft
from cobblekey.learning.puzzles.runs import (
    changed,
    is_solved,
    lengths,
    near_miss,
    solving,
    unlikeness,
)

CANDIDATES = {1: 4, 2: 8, 3: 8}
WRONG_LENGTH_ODDS = 0.15


def solves(card: str, level: int, rng: random.Random) -> Draft | None:
    run = _run(card, level, rng)
    if rng.random() < 0.5:
        sizes = lengths(card)
        if len(run) > 1 and len(run) - 1 not in sizes and rng.random() < WRONG_LENGTH_ODDS:
            run = run[:-1]
        else:
            run = near_miss(card, run, rng) or run
    return Draft(
        position=tables.written({}, (card, *run)),
        answers=(YES if is_solved(card, run) else NO,),
        runs=({"action": card, "cards": run},),
        choices=(YES, NO),
    )


def asterisk(card: str, level: int, rng: random.Random) -> Draft | None:
    """At level 3 the Asterisk lies where two runs cross, and each of them rules something out."""
    run, at = _starred(card, level, rng)
    runs = {card: run}
    table = _line(ORIGIN, RIGHT, card, run)
    fit = _fitting(card, run)
    tempting: set[str] = set()
    if level == 3:
        other = rng.choice(tables.companions(card, 2))
        runs[other], down = _starred(other, 2, rng)
        table |= _line(ORIGIN + RIGHT * (at + 1) - DOWN * (down + 1), DOWN, other, runs[other])
        crossing = _fitting(other, runs[other])
        if fit <= crossing or crossing <= fit:
            return None
        fit, tempting = fit & crossing, fit ^ crossing
    count = CANDIDATES[level]
    if not fit or len(FACES) - len(fit) < count:
        return None
    right = rng.sample(sorted(fit), min(len(fit), rng.randint(count // 4, count // 2 + 1)))
    wrong = rng.sample(sorted(FACES.keys() - fit), len(FACES) - len(fit))
    wrong.sort(key=lambda face: (face not in tempting, min(unlikeness(face, r) for r in right)))
    choices = tuple(sorted([*right, *wrong[: count - len(right)]]))
    return Draft(
        position=tables.written(table, choices),
        answers=(" ".join(sorted(right)),),
        runs=tuple({"action": action, "cards": cards} for action, cards in runs.items()),
        choices=choices,
    )


def _run(card: str, level: int, rng: random.Random) -> Cards:
    return solving(card, rng, rng.choice(lengths(card, level + 1)[-2:]))


def _starred(card: str, level: int, rng: random.Random) -> tuple[Cards, int]:
    run = _run(card, level, rng)
    at = rng.randrange(len(run))
    return changed(run, at, ASTERISK), at


def _fitting(card: str, run: Cards) -> set[str]:
    return {face for face in FACES if is_solved(card, changed(run, run.index(ASTERISK), face))}


def _line(home: int, step: int, action: str, run: Sequence[str]) -> dict[int, str]:
    return {home + step * distance: card for distance, card in enumerate((action, *run))}
