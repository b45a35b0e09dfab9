"""A game's history: its earlier states, what the log has gained, and taking a turn back."""

from collections.abc import Iterable, Iterator
from itertools import islice

from cobblekey.core import time_slice
from cobblekey.core.chance import RecordedChance
from cobblekey.core.errors import IllegalMove
from cobblekey.core.game_json import GameView
from cobblekey.core.json_types import StepJson
from cobblekey.core.log import Event
from cobblekey.core.move import ACCEPT, CHALLENGE
from cobblekey.core.rules import AnyRules
from cobblekey.core.state import State


def states(state: State) -> Iterator[State]:
    """The state before the first move, and after each move since."""
    past = State(state._start, state._start.position)
    yield past
    for step in state._steps():
        time_slice.check()
        past = past._play(step.move, RecordedChance(step.chance))
        yield past


def rules_of(state: State) -> AnyRules:
    return state._start.rules


def starting_scores(state: State) -> tuple[int, ...]:
    scores: tuple[int, ...] = state._start.position.scores
    return scores


def last_step(state: State) -> StepJson:
    """The newest move, as a record lists it."""
    assert state._last
    return state._last.to_json()


def view_json(state: State, seat: int | None, events: Iterable[Event]) -> GameView:
    """``View.to_json()`` without ``material``, and with only these events in its ``log``.

    Its cost does not grow with the length of the game. The events are filtered for the seat.
    """
    return state._view(seat, events)._to_json(with_material=False)


def events_since(state: State, earlier: State, seat: int | None) -> list[Event] | None:
    """What a seat's log has gained since ``earlier``, or None if that is not an ancestor."""
    if earlier._start is not state._start:
        return None
    events: list[Event] = []
    step = state._last
    while step is not earlier._last:
        if step is None:
            return None
        events[:0] = [event.seen_by(seat) for event in step.events]
        step = step.before
    return events


def notations(state: State) -> list[str]:
    return [str(step.move) for step in state._steps()]


def round_begins(state: State) -> bool:
    """Whether the seat that started the game is about to start a turn."""
    rules = state._start.rules
    first = state._start.position.to_move
    return not state.is_over and state.to_move == first and rules.between_turns(state._position)


def last_turn(state: State, seat: int) -> int:
    """How many moves came before a seat's last turn. Raises ``IllegalMove`` if it had none."""
    own = [step.seat == seat and step.move not in (ACCEPT, CHALLENGE) for step in state._steps()]
    if True not in own:
        raise IllegalMove("take_back_nothing")
    first = len(own) - 1 - own[::-1].index(True)
    while first > 0 and own[first - 1]:
        first -= 1
    return first


def taken_back(state: State, seat: int, keep: int) -> State:
    """The state after ``keep`` moves. Raises ``IllegalMove`` if a secret has been seen since."""
    earlier = next(islice(states(state), keep, None))
    events = [event for step in state._steps()[keep:] for event in step.events]
    if not state._start.rules.can_undo(earlier._position, state._position, events, seat):
        raise IllegalMove("take_back_seen")
    return earlier
