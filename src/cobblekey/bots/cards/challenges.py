"""Play with ``referee=challenge``: challenging wrong plays, and making a few on purpose."""

import random
from contextlib import suppress
from typing import Any, cast

from cobblekey.bots.strategy import SearchLimit, Strategy
from cobblekey.cards import hands
from cobblekey.cards.numbers import FACES
from cobblekey.cards.rules import CardRules
from cobblekey.core.errors import TooComplex
from cobblekey.core.move import ACCEPT, CHALLENGE, Move
from cobblekey.core.state import View

EASY_MISTAKE_RATE = 0.15


def levels(
    beginner: Strategy, easy: Strategy, medium: Strategy, hard: Strategy
) -> dict[str, Strategy]:
    """The levels: each strategy, wrapped so that it also handles challenges."""
    return {
        "beginner": _with_challenges(beginner, catch_rate=0.2, mistake_rate=EASY_MISTAKE_RATE),
        "easy": _with_challenges(easy, catch_rate=0.4, mistake_rate=EASY_MISTAKE_RATE),
        "medium": _with_challenges(medium, catch_rate=0.8),
        "hard": _with_challenges(hard, catch_rate=1.0),
    }


def with_every_challenge(strategy: Strategy) -> Strategy:
    """The strategy, wrapped so that it challenges every wrong play."""
    return _with_challenges(strategy, catch_rate=1.0)


def _with_challenges(strategy: Strategy, catch_rate: float, mistake_rate: float = 0.0) -> Strategy:
    """The rates are the chances of challenging a wrong play, and of making one."""

    def choose(view: View, rng: random.Random, limit: SearchLimit) -> Move:
        rules, observation = cast(CardRules[Any], view.rules), view.observation
        if observation.pending:
            with suppress(TooComplex):
                checks = rng.random() < catch_rate
                if checks and rules.fault(observation.face_up, observation.pending):
                    return CHALLENGE
            return ACCEPT
        move = strategy(view, rng, limit)
        if not rules.strict and move.verb in ("lay", "solve") and rng.random() < mistake_rate:
            with suppress(TooComplex):
                return _mistake(rules, view, move, rng)
        return move

    return choose


def _mistake(rules: CardRules[Any], view: View, move: Move, rng: random.Random) -> Move:
    """Make a correct play wrong by swapping one card for the most similar one in the hand."""
    face_up, seat = view.observation.face_up, view.to_move
    spare = hands.without(view.observation.hand, rules.shape(face_up, seat, move).cards)
    candidates = []
    for at, part in enumerate(move.parts):
        place, equals, right = part.rpartition("=")
        for wrong in spare:
            if right in FACES and wrong in FACES:
                parts = (*move.parts[:at], place + equals + wrong, *move.parts[at + 1 :])
                candidates.append((_difference(right, wrong), rng.random(), parts))
    for _, _, parts in sorted(candidates)[:4]:
        play = rules.shape(face_up, seat, Move(move.verb, parts))
        if rules.fault(face_up, play):
            return play.move
    return move


def _difference(one: str, other: str) -> int:
    a, b = FACES[one], FACES[other]
    return abs(a.value - b.value) + 2 * (a.colour != b.colour)
