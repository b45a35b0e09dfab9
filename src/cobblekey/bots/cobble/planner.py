"""Cobble players that weigh more than the points of this turn."""

import random
from collections.abc import Sequence
from typing import NamedTuple, cast

from cobblekey.bots.cards.limiter import Limiter
from cobblekey.bots.cobble.forecast import Forecast
from cobblekey.bots.strategy import SearchLimit
from cobblekey.cards import hands
from cobblekey.cards.hands import ACTION, FULL_HAND, NUMBER, Cards
from cobblekey.cards.numbers import ASTERISK
from cobblekey.core.move import PASS, Move
from cobblekey.core.state import View
from cobblekey.games.cobble.notation import places_of
from cobblekey.games.cobble.rules import Cobble

# What a card in the hand is worth, in points of the standard deck.
LAST_CARD_WORTH = 4.0
SCARCE_NUMBER_WORTH = 1.5
# The first Asterisk in the hand, and each one after it.
ASTERISK_WORTHS = (5.0, 5.0)
# A forecast already counts what an Asterisk could score next turn, and spare ones clog the hand.
FORECAST_ASTERISK_WORTHS = (2.5, 1.0)

REPLY_WEIGHT = 0.7
FOLLOW_WEIGHT = 0.6
MAX_WEIGHED = 20
PRUNING_MARGIN = 8
"""A play that starts this many points behind is not worth a forecast."""


class Option(NamedTuple):
    """A play, whose ``worth`` is its points and those that the kept cards promise."""

    worth: float
    move: Move
    places: dict[int, str]
    kept: Cards


def medium(view: View, rng: random.Random, limit: SearchLimit) -> Move:
    """Weighs the cards that a play spends."""
    observation = view.observation
    if observation.phase == "draw":
        return Move("draw", _draw(observation.hand, observation.piles, actions=2))
    options = _options(view, rng, ASTERISK_WORTHS)
    return options[0].move if options else exchange(view, rng)


def hard(view: View, rng: random.Random, limit: SearchLimit) -> Move:
    """Also weighs the next player's reply and its own next turn, over sampled hands."""
    limiter = Limiter(limit)
    observation = view.observation
    # Number Cards run out first, and whoever has had more of them scores more.
    wanted = 1 if observation.piles[0] > FULL_HAND else 0
    if observation.phase == "draw":
        return Move("draw", _draw(observation.hand, observation.piles, wanted))
    if not (options := _options(view, rng, FORECAST_ASTERISK_WORTHS)):
        return exchange(view, rng)
    close = [
        each for each in options[:MAX_WEIGHED] if each.worth > options[0].worth - PRUNING_MARGIN
    ]
    rivals = view.rules.players - 1
    weighed = []
    if len(close) > 1:
        forecast = Forecast(view, rng, rivals=64, draws=24)
        for worth, move, places, kept in limiter.take(close):
            reply, follow = forecast.after(places, kept, _draw(kept, observation.piles, wanted))
            # With more players, one rival's gain matters less, and fewer anchors stay free.
            ahead = FOLLOW_WEIGHT * follow / rivals**0.5 - REPLY_WEIGHT * reply / rivals
            weighed.append((worth + ahead, move))
    return max(weighed, key=lambda pair: pair[0])[1] if weighed else options[0].move


def _options(view: View, rng: random.Random, asterisks: tuple[float, float]) -> list[Option]:
    """Every play, best first, with ties in a random order."""
    rules, observation = cast(Cobble, view.rules), view.observation
    options = []
    for move in rules.plays(observation.face_up, observation.hand, correct=True):
        places = places_of(move)
        kept = hands.without(observation.hand, places.values())
        if move.verb == "replace" and rules.options["asterisk_returns"]:
            kept = (ASTERISK, *kept)
        worth = move.points + _worth(kept, observation.piles, asterisks)
        options.append(Option(worth, move, places, kept))
    rng.shuffle(options)
    return sorted(options, key=lambda option: -option.worth)


def _worth(kept: Cards, piles: Sequence[int], asterisks: tuple[float, float]) -> float:
    numbers, _ = hands.split(kept)
    cards = min(len(kept) + sum(piles), FULL_HAND)
    # Once a hand cannot be refilled, each card in it is another turn that scores.
    worth = LAST_CARD_WORTH * cards
    if held := numbers.count(ASTERISK):
        first, further = asterisks
        worth += (first + further * (held - 1)) * (1 if cards == FULL_HAND else 0.4)
    return worth + SCARCE_NUMBER_WORTH * min(len(numbers) + piles[0], 3)


def _draw(hand: Cards, piles: Sequence[int], actions: int) -> tuple[int, ...]:
    """The draw that comes nearest to holding this many Action Cards."""
    lacking = actions - len(hands.split(hand)[1])
    draws = (draw.parts for draw in Cobble.draws(hand, piles))
    return min(draws, key=lambda draw: abs(draw[1] - lacking), default=(0, 0))


def exchange(view: View, rng: random.Random) -> Move:
    """Swap a card of the kind that the hand has most of, for one of the other if it can."""
    rules, observation = cast(Cobble, view.rules), view.observation
    numbers, actions = hands.split(observation.hand)
    spare = NUMBER if len(numbers) > len(actions) else ACTION

    def merit(move: Move) -> tuple[bool, bool, bool, float]:
        card, pile = move.parts
        return card != ASTERISK, hands.pile_of(card) == spare, pile != spare, rng.random()

    others = rules.other_moves(observation.face_up, observation.hand, observation.piles)
    return max((move for move in others if move != PASS), key=merit, default=PASS)
