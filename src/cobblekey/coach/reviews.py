"""A game turn by turn, each beside the best play that its player could have known about."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from cobblekey.coach.advice import adviser_for
from cobblekey.core import history
from cobblekey.core.errors import BadSetup, IllegalMove
from cobblekey.core.state import State

COSTLIEST = 3


@dataclass(frozen=True)
class Turn:
    """In the card games ``got`` and ``could`` are points, and in Codinca actions from a key.

    ``start`` counts the moves before the turn, and ``scores`` are those after it. ``wrong`` holds
    the code and facts of the refusal that a wrong play escaped, because nobody challenged it.
    """

    start: int
    seat: int
    scores: tuple[int, ...]
    played: tuple[str, ...]
    best: tuple[str, ...]
    got: int
    could: int
    cost: int
    wrong: dict[str, Any] | None


@dataclass(frozen=True)
class Review:
    turns: tuple[Turn, ...]

    def costliest(self, seat: int) -> list[Turn]:
        """The three turns that cost a seat most, the worst first."""
        lost = [turn for turn in self.turns if turn.seat == seat and turn.cost > 0]
        return sorted(lost, key=lambda turn: -turn.cost)[:COSTLIEST]

    @property
    def unchallenged(self) -> list[Turn]:
        return [turn for turn in self.turns if turn.wrong]


def review(state: State) -> Review:
    """Review a game as far as it has gone."""
    if not isinstance(state, State):
        raise BadSetup("review_needs_state", found=type(state).__name__)
    states = list(history.states(state))
    return Review(tuple(judge(states[turn]) for turn in turns_of(states)))


def turns_of(states: Sequence[State]) -> list[slice]:
    """For each turn, the states from its start to its end."""
    begins = adviser_for(states[0].game).begins_turn
    befores = [None, *states]
    starts = [at for at, state in enumerate(states[:-1]) if begins(befores[at], state)]
    return [slice(start, end + 1) for start, end in pairwise([*starts, len(states) - 1])]


def judge(states: Sequence[State]) -> Turn:
    first, last = states[0], states[-1]
    moves = history.notations(last)
    start = len(moves) - len(states) + 1
    adviser = adviser_for(first.game)
    if not adviser.begins_turn(None, first):
        raise IllegalMove("review_mid_turn")
    verdict = adviser.judge(states, moves[start:])
    return Turn(start, first.to_move, last.scores, **verdict._asdict())
