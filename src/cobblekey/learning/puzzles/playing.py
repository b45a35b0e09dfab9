"""Puzzles on a Cobble table: find the best play, and spot the wrong one."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence

from cobblekey.cards.hands import FULL_HAND, Cards
from cobblekey.cards.numbers import ASTERISK, FACES
from cobblekey.core.move import Move
from cobblekey.games.cobble.grid import Layout
from cobblekey.games.cobble.notation import places_of, placing
from cobblekey.learning.puzzles import tables
from cobblekey.learning.puzzles.model import Draft
from cobblekey.learning.puzzles.runs import is_solved, lengths, near_miss, neighbours, solving

PLAYS_SHOWN = {1: 3, 2: 3, 3: 4}
# So that a play made at random is seldom the best.
PLAYS_FOR_EACH_BEST = {1: 3, 2: 6, 3: 10}
ASTERISK_ODDS = 0.3


def best_play(card: str, level: int, rng: random.Random) -> Draft | None:
    """Every best play lays ``card``, and there are worse plays to be tempted by."""
    others = rng.sample(tables.companions(card, level), level + 1)
    spare = [others.pop()] if level == 3 else []
    layout = tables.grow(others, rng)
    hand = [card, *spare, *solving(card, rng, rng.choice(lengths(card, 3)))]
    if level == 3 and len(hand) < FULL_HAND and rng.random() < ASTERISK_ODDS:
        hand.append(ASTERISK)
    hand += rng.sample(list(FACES), max(level + 3 - len(hand), 0))
    plays = tables.plays(layout, hand)
    points = max((move.points for move in plays), default=0)
    best = [move for move in plays if move.points == points]
    if not best or len(plays) < PLAYS_FOR_EACH_BEST[level] * len(best):
        return None
    if not all(card in places_of(move).values() for move in best):
        return None
    return Draft(tables.written(layout.table, hand), tuple(map(str, best)), points=points)


def wrong_play(card: str, level: int, rng: random.Random) -> Draft | None:
    """Plays that each lay ``card`` with a different run. One of the runs does not solve it."""
    layout = tables.grow(rng.sample(tables.companions(card, level), min(level, 2)), rng)
    numbers = _hand_of_variants(card, rng)
    lays = [move for move in tables.plays(layout, (card, *numbers)) if len(move.parts) > 1]
    lays = [move for move in lays if card in places_of(move).values()]
    rng.shuffle(lays)
    right: dict[tuple[Cards, ...], Move] = {}
    for move in lays:
        right.setdefault(_runs_of(card, layout, move), move)
        if len(right) == PLAYS_SHOWN[level] - 1:
            break
    else:
        return None
    # The right plays on show come first in the list, and a copy of one would stand out.
    wrong = next(_slips(card, layout, lays[::-1], numbers), None)
    if wrong is None:
        return None
    choices = rng.sample([str(move) for move in (*right.values(), wrong)], PLAYS_SHOWN[level])
    position = tables.written(layout.table, (card, *numbers))
    return Draft(position, (str(wrong),), choices=tuple(choices))


def _hand_of_variants(card: str, rng: random.Random) -> list[str]:
    """A run that solves a card, a card that spoils it, and others that would do in its place."""
    run = solving(card, rng, rng.choice(lengths(card, 3)))
    variants = [near for near in neighbours(run, rng) if is_solved(card, near)]
    rng.shuffle(variants)
    hand = Counter(run)
    for other in (near_miss(card, run, rng) or run, *variants[:2]):
        hand |= Counter(other)
    return list(hand.elements())[: FULL_HAND - 1]


def _runs_of(card: str, layout: Layout, move: Move) -> tuple[Cards, ...]:
    runs = tables.rules().shape(layout, 0, move).runs
    return tuple(sorted(run.cards for run in runs if run.action == card))


def _slips(card: str, layout: Layout, lays: Sequence[Move], numbers: list[str]) -> Iterator[Move]:
    """Right plays with one Number Card changed, so that ``card``, and no other, is not solved."""
    rules = tables.rules()
    for move in lays:
        places = places_of(move)
        for face in Counter(numbers) - Counter(places.values()):
            for cell in (cell for cell in places if places[cell] != card):
                slip = placing("lay", places | {cell: face})
                fault = rules.fault(layout, rules.shape(layout, 0, slip))
                if fault and all(run.action == card for run in fault.runs):
                    yield slip
