"""Reward functions: each seat's return so far. Both are zero-sum, and equal for teammates."""

from collections.abc import Callable

from cobblekey.core.rules import AnyRules
from cobblekey.core.state import State

MAX_MOVES = 20_000
"""Some options let a game go on for ever, so by default the adapters stop it here."""


def win(rules: AnyRules, state: State) -> list[float]:
    """1 for a sole win and 0 when all tie. The losers share the cost."""
    winners, sides = state.winners, len(rules.teams())
    if not winners:
        return [0.0] * rules.players
    prize = rules.players / len(winners)
    return [(prize * (seat in winners) - 1) / (sides - 1) for seat in range(rules.players)]


def lead(rules: AnyRules, state: State) -> list[float]:
    """A side's score less the mean of the others'."""
    scores, teams = state.scores, rules.teams()
    total = sum(scores[team[0]] for team in teams)
    return [score - (total - score) / (len(teams) - 1) for score in scores]


REWARDS: dict[str, Callable[[AnyRules, State], list[float]]] = {"win": win, "score": lead}
