"""Simple strategies for both card games. Each plays as ``hard`` does, but for one habit."""

import random
from collections.abc import Callable
from functools import partial

from cobblekey.bots.cobble.forecast import Forecast
from cobblekey.bots.registry import strategy_for
from cobblekey.bots.strategy import SearchLimit, Strategy
from cobblekey.cards.numbers import ASTERISK
from cobblekey.core.move import PASS, Move
from cobblekey.core.state import View
from cobblekey.games.cobble.notation import places_of

Habit = Callable[[View, list[Move], random.Random], Move | None]
"""Chooses among the plays, which come best first, or leaves the turn to ``hard``."""

BLOCKS_WEIGHED = 20
REPLY_WEIGHT = 2


def block_when_ahead(view: View, plays: list[Move], rng: random.Random) -> Move | None:
    if not _is_ahead(view):
        return None
    if view.game == "league":
        community = view.observation.face_up.community
        return next((play for play in plays if play.parts[0] in community), None)
    forecast = Forecast(view, rng, rivals=64, draws=1)
    return max(
        plays[:BLOCKS_WEIGHED],
        key=lambda play: (
            play.points - REPLY_WEIGHT * forecast.after(places_of(play), (), (0, 0))[0]
        ),
    )


def stall(view: View, plays: list[Move], rng: random.Random) -> Move | None:
    return min(plays, key=lambda play: len(play.parts))


def hoard(view: View, plays: list[Move], rng: random.Random) -> Move | None:
    if ASTERISK not in view.observation.hand or not view.observation.piles[0]:
        return None
    return next((play for play in plays if ASTERISK not in str(play)), None)


def pass_when_ahead(view: View, plays: list[Move], rng: random.Random) -> Move | None:
    return PASS if _is_ahead(view) else None


def _is_ahead(view: View) -> bool:
    scores = view.observation.scores
    side = next(team for team in view.rules.teams() if view.to_move in team)
    return all(scores[view.to_move] > s for seat, s in enumerate(scores) if seat not in side)


def _play(habit: Habit, view: View, rng: random.Random, limit: SearchLimit) -> Move:
    plays = [move for move in view.legal_moves() if move.verb in ("lay", "replace", "solve")]
    plays.sort(key=lambda play: -play.points)
    move = habit(view, plays, rng) if plays else None
    return move or strategy_for(view.game, "hard")(view, rng, limit)


TACTICS: dict[str, Strategy] = {
    habit.__name__: partial(_play, habit)
    for habit in (block_when_ahead, stall, hoard, pass_when_ahead)
}
