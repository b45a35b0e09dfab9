"""A game turn by turn, each beside the best play that its player could have known about."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from typing_extensions import TypedDict

from cobblekey.bots.estimates import Estimator
from cobblekey.bots.registry import estimator_for
from cobblekey.coach.advice import Sentence, SentenceJson
from cobblekey.coach.advisers import adviser_for
from cobblekey.core import history
from cobblekey.core.errors import BadSetup, IllegalMove, RefusalJson
from cobblekey.core.state import State

COSTLIEST = 3


class TurnReviewJson(TypedDict):
    """A turn beside the best one. ``got`` and ``could`` are points, or actions from a key."""

    start: int
    seat: int
    scores: list[int]
    played: list[str]
    best: list[str]
    got: int
    could: int
    cost: int
    wrong: RefusalJson | None
    waiting: bool
    advised: list[str]
    faulted: bool
    chance: float | None
    advised_chance: float | None
    reason: list[SentenceJson]
    praise: list[SentenceJson]


@dataclass(frozen=True)
class Turn:
    """In the card games ``got`` and ``could`` are points, and in Codinca actions from a key.

    ``start`` counts the moves before the turn, and ``scores`` are those after it. ``wrong`` holds
    the code and facts of the refusal that a wrong play escaped, because nobody challenged it.
    ``waiting`` says that the play was never answered: ``got`` is then what it deserved.

    ``advised`` is the coach's own choice, and ``reason`` says why if that is not ``best``.
    ``chance`` and ``advised_chance`` are those of winning after each, as the player could judge
    them, or None with no estimate. ``praise`` is for a good block.
    """

    start: int
    seat: int
    scores: tuple[int, ...]
    played: tuple[str, ...]
    best: tuple[str, ...]
    got: int
    could: int
    cost: int
    wrong: RefusalJson | None
    waiting: bool = False
    advised: tuple[str, ...] = ()
    faulted: bool = False
    chance: float | None = None
    advised_chance: float | None = None
    reason: tuple[Sentence, ...] = field(default=(), hash=False)
    praise: tuple[Sentence, ...] = field(default=(), hash=False)

    def to_json(self) -> TurnReviewJson:
        return {
            "start": self.start,
            "seat": self.seat,
            "scores": list(self.scores),
            "played": list(self.played),
            "best": list(self.best),
            "got": self.got,
            "could": self.could,
            "cost": self.cost,
            "wrong": self.wrong,
            "waiting": self.waiting,
            "advised": list(self.advised),
            "faulted": self.faulted,
            "chance": self.chance,
            "advised_chance": self.advised_chance,
            "reason": [each.to_json() for each in self.reason],
            "praise": [each.to_json() for each in self.praise],
        }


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
    estimator = estimator_for(state.game)
    return Review(tuple(review_turn(states[turn], estimator) for turn in turns_of(states)))


def turns_of(states: Sequence[State]) -> list[slice]:
    """For each turn, the slice of a game's states that ``review_turn`` takes."""
    adviser = adviser_for(states[0].game)
    previous = [None, *states]
    starts = [
        at for at, state in enumerate(states[:-1]) if adviser.begins_turn(previous[at], state)
    ]
    return [slice(start, end + 1) for start, end in pairwise([*starts, len(states) - 1])]


def review_turn(states: Sequence[State], estimator: Estimator | None = None) -> Turn:
    """Review one turn, given as the states from its start to its end."""
    first, last = states[0], states[-1]
    moves = history.notations(last)
    start = len(moves) - len(states) + 1
    adviser = adviser_for(first.game)
    if not adviser.begins_turn(None, first):
        raise IllegalMove("review_mid_turn")
    comparison = adviser.compare_turn(states, moves[start:], estimator)
    return Turn(start, first.to_move, last.scores, **comparison._asdict())
