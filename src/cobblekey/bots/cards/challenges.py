"""Where the players are the judges: catching wrong plays, and making a few to be caught."""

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

EASY_SLIPS = 0.15


def levels(easy: Strategy, medium: Strategy, hard: Strategy) -> dict[str, Strategy]:
    """The three levels, from ways of choosing that know nothing of challenges."""
    return {
        "easy": _judging(easy, notices=0.4, slips=EASY_SLIPS),
        "medium": _judging(medium, notices=0.8),
        "hard": _judging(hard, notices=1.0),
    }


def _judging(strategy: Strategy, notices: float, slips: float = 0.0) -> Strategy:
    def choose(view: View, rng: random.Random, allowance: SearchLimit) -> Move:
        rules, observation = cast(CardRules[Any], view.rules), view.observation
        if observation.pending:
            with suppress(TooComplex):
                if rng.random() < notices and rules.fault(observation.face_up, observation.pending):
                    return CHALLENGE
            return ACCEPT
        move = strategy(view, rng, allowance)
        if not rules.strict and move.verb in ("lay", "solve") and rng.random() < slips:
            with suppress(TooComplex):
                return _slip(rules, view, move, rng)
        return move

    return choose


def _slip(rules: CardRules[Any], view: View, move: Move, rng: random.Random) -> Move:
    """A right play made wrong by one card, the likest to the right one that the hand holds."""
    face_up, seat = view.observation.face_up, view.to_move
    spare = hands.without(view.observation.hand, rules.shape(face_up, seat, move).cards)
    slips = []
    for at, part in enumerate(move.parts):
        place, equals, right = part.rpartition("=")
        for wrong in spare:
            if right in FACES and wrong in FACES:
                parts = (*move.parts[:at], place + equals + wrong, *move.parts[at + 1 :])
                slips.append((_unlikeness(right, wrong), rng.random(), parts))
    for _, _, parts in sorted(slips)[:4]:
        play = rules.shape(face_up, seat, Move(move.verb, parts))
        if rules.fault(face_up, play):
            return play.move
    return move


def _unlikeness(one: str, other: str) -> int:
    a, b = FACES[one], FACES[other]
    return abs(a.value - b.value) + 2 * (a.colour != b.colour)
