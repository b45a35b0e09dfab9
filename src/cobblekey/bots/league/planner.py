"""League players that weigh more than the points of this turn."""

import random
from collections.abc import Iterator
from itertools import combinations
from typing import cast

from cobblekey.bots.cards.limiter import Limiter
from cobblekey.bots.league.evaluation import LAST_CARD_WORTH, HandEvaluator
from cobblekey.bots.strategy import SearchLimit
from cobblekey.cards import hands
from cobblekey.cards.card_tracker import CardTracker
from cobblekey.cards.hands import Cards, Hands
from cobblekey.cards.numbers import ASTERISK
from cobblekey.core.move import PASS, Move
from cobblekey.core.state import View
from cobblekey.games.league.rules import League

CARDS_PER_TURN = 2.5
MEDIUM_THRIFT = 1.2
KEPT_WEIGHT = 0.5
DENIAL_WEIGHT = 0.7
DEALS = 5
GIFTS_WEIGHED = 6


def medium(view: View, rng: random.Random, limit: SearchLimit) -> Move:
    """Keeps its Asterisks, and spends its last cards sparingly."""
    observation = view.observation
    if observation.phase != "play":
        cards = min(_card_sets(view, rng), key=lambda cards: cards.count(ASTERISK))
        return Move(observation.phase, cards)
    return max(
        _plays(view, rng),
        key=lambda move: move.points - MEDIUM_THRIFT * _unreplaced(view, move),
        default=PASS,
    )


def hard(view: View, rng: random.Random, limit: SearchLimit) -> Move:
    """Plans its hand and its teammate's, and takes community cards that rivals would want."""
    evaluator = HandEvaluator(cast(League, view.rules), view.observation.face_up)
    choose = _solve if view.observation.phase == "play" else _give_or_discard
    return choose(view, rng, evaluator, Limiter(limit))


def _solve(view: View, rng: random.Random, evaluator: HandEvaluator, limiter: Limiter) -> Move:
    observation = view.observation
    plays = {(move.parts[0], *sorted(move.parts[1:])): move for move in _plays(view, rng)}
    if len(plays) < 2:
        return next(iter(plays.values()), PASS)
    solves = evaluator.solves(view.to_move, observation.hand)
    denied = _denials(view, rng, evaluator, limiter)

    def worth(move: Move) -> float:
        action, cards = move.parts[0], move.parts[1:]
        kept = hands.without(observation.hand, cards)
        is_last = _is_last(view, len(cards))
        ahead = evaluator.worth(solves, kept, is_last=is_last, gone=[action])
        if not is_last:
            ahead *= KEPT_WEIGHT
        ahead -= LAST_CARD_WORTH * _unreplaced(view, move)
        return move.points + ahead + DENIAL_WEIGHT * denied.get(action, 0)

    return max(plays.values(), key=worth)


def _denials(
    view: View, rng: random.Random, evaluator: HandEvaluator, limiter: Limiter
) -> dict[str, float]:
    """For each community card, what the rivals would lose with it, less what the teammate would."""
    rules, community = cast(League, view.rules), view.observation.face_up.community
    is_last = not view.observation.piles[0]
    lost = dict.fromkeys(community, 0.0)
    deals = 0
    for dealt in limiter.take(_deals(view, rng)):
        deals += 1
        for seat, hand in enumerate(dealt):
            if seat != view.to_move:
                solves = evaluator.solves(seat, hand)
                now = evaluator.worth(solves, hand, is_last=is_last)
                sign = -1 if seat == rules.teammate(view.to_move) else 2 / (rules.players - 2)
                for action in lost.keys() & {solve.action for solve in solves}:
                    after = evaluator.worth(solves, hand, is_last=is_last, gone=[action])
                    lost[action] += sign * (now - after)
    return {action: total / deals for action, total in lost.items()}


def _give_or_discard(
    view: View, rng: random.Random, evaluator: HandEvaluator, limiter: Limiter
) -> Move:
    observation = view.observation
    is_last = _is_last(view, 0)
    solves = evaluator.solves(view.to_move, observation.hand)
    worths = {
        cards: evaluator.worth(solves, hands.without(observation.hand, cards), is_last=is_last)
        for cards in _card_sets(view, rng)
    }
    if observation.phase == "discard":
        return Move("discard", max(worths, key=worths.__getitem__))
    mate = cast(League, view.rules).teammate(view.to_move)
    theirs = evaluator.solves(mate, observation.hand)
    promise = {
        c: own + evaluator.worth(theirs, c, is_last=is_last) / 2 for c, own in worths.items()
    }
    gifts = sorted(promise, key=promise.__getitem__, reverse=True)[:GIFTS_WEIGHED]
    team = dict.fromkeys(gifts, 0.0)
    for dealt in limiter.take(_deals(view, rng)):
        for gift in gifts:
            hand = tuple(sorted(dealt[mate] + gift))
            gain = evaluator.worth(evaluator.solves(mate, hand), hand, is_last=is_last)
            team[gift] += worths[gift] + gain
    return Move("give", max(team, key=team.__getitem__))


def _deals(view: View, rng: random.Random) -> Iterator[Hands]:
    memory = CardTracker(view.seat, view.log)
    unseen = cast(League, view.rules).unseen(view.observation)
    return (memory.deal(view.observation, unseen, rng)[0] for _ in range(DEALS))


def _plays(view: View, rng: random.Random) -> list[Move]:
    rules, observation = cast(League, view.rules), view.observation
    plays = list(rules.plays(observation.face_up, view.to_move, observation.hand, correct=True))
    rng.shuffle(plays)
    return plays


def _card_sets(view: View, rng: random.Random) -> list[Cards]:
    """Each set of cards that could be given or discarded now, in a random order."""
    hand = view.observation.hand
    count = League.to_part_with(view.observation.phase, len(hand))
    card_sets = sorted(set(combinations(hand, count)))
    rng.shuffle(card_sets)
    return card_sets


def _unreplaced(view: View, solve: Move) -> int:
    """How many of a solve's cards the pile is too short to replace."""
    return int(max(len(solve.parts) - 1 - view.observation.piles[0], 0))


def _is_last(view: View, spent: int) -> bool:
    """Whether the pile will probably be empty by this player's next turn."""
    return bool(view.observation.piles[0] - spent < CARDS_PER_TURN * (view.rules.players - 1))
