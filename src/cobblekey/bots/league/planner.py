"""League players that weigh more than the points of this turn."""

import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations
from typing import cast

from cobblekey.bots.cards.choosing import found
from cobblekey.bots.cards.pace import Pace
from cobblekey.bots.league.prospects import LAST_CARD_WORTH, Prospects
from cobblekey.bots.strategy import SearchLimit
from cobblekey.cards import hands
from cobblekey.cards.hands import Cards, Hands
from cobblekey.cards.memory import Memory
from cobblekey.cards.numbers import ASTERISK
from cobblekey.core.errors import TooComplex
from cobblekey.core.move import PASS, Move
from cobblekey.core.state import View
from cobblekey.games.league.rules import League

CARDS_A_TURN = 2.5
MEDIUM_THRIFT = 1.2
KEPT_WEIGHT = 0.5
DENIAL_WEIGHT = 0.7
DEALS = 5
GIFTS_WEIGHED = 6


def medium(view: View, rng: random.Random, allowance: SearchLimit) -> Move:
    """Keeps its Asterisks, and spends its last cards sparingly."""
    observation = view.observation
    if observation.phase != "play":
        return Move(
            observation.phase, min(_partings(view, rng), key=lambda cards: cards.count(ASTERISK))
        )
    return max(
        _plays(view, rng),
        key=lambda move: move.points - MEDIUM_THRIFT * _unreplaced(view, move),
        default=PASS,
    )


def hard(view: View, rng: random.Random, allowance: SearchLimit) -> Move:
    """Plans its hand and its teammate's, and takes community cards that rivals would want."""
    prospects = Prospects(cast(League, view.rules), view.observation.face_up)
    choose = _solve if view.observation.phase == "play" else _part_with
    with suppress(TooComplex):
        return choose(view, rng, prospects, Pace(allowance))
    return medium(view, rng, allowance)


def _solve(view: View, rng: random.Random, prospects: Prospects, pace: Pace) -> Move:
    observation = view.observation
    plays = {(move.parts[0], *sorted(move.parts[1:])): move for move in _plays(view, rng)}
    if len(plays) < 2:
        return next(iter(plays.values()), PASS)
    solves = prospects.solves(view.to_move, observation.hand)
    denied = _denials(view, rng, prospects, pace)

    def worth(move: Move) -> float:
        action, cards = move.parts[0], move.parts[1:]
        kept, is_last = hands.without(observation.hand, cards), _is_last(view, len(cards))
        ahead = prospects.worth(solves, kept, is_last=is_last, gone=[action])
        ahead *= 1 if is_last else KEPT_WEIGHT
        ahead -= LAST_CARD_WORTH * _unreplaced(view, move)
        return move.points + ahead + DENIAL_WEIGHT * denied.get(action, 0)

    return max(plays.values(), key=worth)


def _denials(view: View, rng: random.Random, prospects: Prospects, pace: Pace) -> dict[str, float]:
    """For each community card, what the rivals would lose with it, less what the teammate would."""
    rules, community = cast(League, view.rules), view.observation.face_up.community
    lost, deals = dict.fromkeys(community, 0.0), 0
    for dealt in pace.through(_deals(view, rng)):
        deals += 1
        for seat, hand in enumerate(dealt):
            if seat != view.to_move:
                solves, is_last = prospects.solves(seat, hand), not view.observation.piles[0]
                now = prospects.worth(solves, hand, is_last=is_last)
                sign = -1 if seat == rules.teammate(view.to_move) else 2 / (rules.players - 2)
                for action in lost.keys() & {solve.action for solve in solves}:
                    after = prospects.worth(solves, hand, is_last=is_last, gone=[action])
                    lost[action] += sign * (now - after)
    return {action: total / deals for action, total in lost.items()}


def _part_with(view: View, rng: random.Random, prospects: Prospects, pace: Pace) -> Move:
    observation, is_last = view.observation, _is_last(view, 0)
    solves = prospects.solves(view.to_move, observation.hand)
    worths = {
        cards: prospects.worth(solves, hands.without(observation.hand, cards), is_last=is_last)
        for cards in _partings(view, rng)
    }
    if observation.phase == "discard":
        return Move("discard", max(worths, key=worths.__getitem__))
    mate = cast(League, view.rules).teammate(view.to_move)
    theirs = prospects.solves(mate, observation.hand)
    promise = {
        c: own + prospects.worth(theirs, c, is_last=is_last) / 2 for c, own in worths.items()
    }
    gifts = sorted(promise, key=promise.__getitem__, reverse=True)[:GIFTS_WEIGHED]
    team = dict.fromkeys(gifts, 0.0)
    for dealt in pace.through(_deals(view, rng)):
        for gift in gifts:
            hand = tuple(sorted(dealt[mate] + gift))
            gain = prospects.worth(prospects.solves(mate, hand), hand, is_last=is_last)
            team[gift] += worths[gift] + gain
    return Move("give", max(team, key=team.__getitem__))


def _deals(view: View, rng: random.Random) -> Iterator[Hands]:
    memory, unseen = Memory(view.seat, view.log), cast(League, view.rules).unseen(view.observation)
    return (memory.deal(view.observation, unseen, rng)[0] for _ in range(DEALS))


def _plays(view: View, rng: random.Random) -> list[Move]:
    rules, observation = cast(League, view.rules), view.observation
    plays = found(rules.plays(observation.face_up, view.to_move, observation.hand, correct=True))
    rng.shuffle(plays)
    return plays


def _partings(view: View, rng: random.Random) -> list[Cards]:
    hand = view.observation.hand
    partings = sorted(
        set(combinations(hand, League.to_part_with(view.observation.phase, len(hand))))
    )
    rng.shuffle(partings)
    return partings


def _unreplaced(view: View, solve: Move) -> int:
    """How many of a solve's cards the pile is too short to replace."""
    return int(max(len(solve.parts) - 1 - view.observation.piles[0], 0))


def _is_last(view: View, spent: int) -> bool:
    """Whether the pile will probably be empty by this player's next turn."""
    return bool(view.observation.piles[0] - spent < CARDS_A_TURN * (view.rules.players - 1))
