"""The ways to play the rest of a turn in Codinca, and how near each ends to a key."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cobblekey.bots.codinca.distance import distance
from cobblekey.coach.advisers.codinca_rivals import ACTIONS_IN_A_TURN
from cobblekey.core.log import Event
from cobblekey.core.move import Move
from cobblekey.games.codinca.keys import arrangement
from cobblekey.games.codinca.position import BOTH_TAKEN, START, Position
from cobblekey.games.codinca.rules import Codinca

BASIC_ACTIONS = ("switch", "flip")


class Plan(NamedTuple):
    """One way to play the rest of a turn."""

    distance: int
    """Switches and flips from ``key`` once the moves are made."""
    spent: int
    """How many Spirit Cards it uses."""
    key: str
    moves: tuple[Move, ...]
    events: tuple[Event, ...]
    after: Position

    @property
    def notations(self) -> tuple[str, ...]:
        return tuple(map(str, self.moves))


def plans_by_distance(rules: Codinca, position: Position) -> list[Plan]:
    """The nearest to a key first. A Spirit Card is spent only to claim one at once."""
    return sorted(_plans(rules, position), key=merit)


def plan_of(rules: Codinca, position: Position, moves: Sequence[Move]) -> Plan | None:
    """None if the moves stop mid-turn, or spring a Trap that the player could not see."""
    after, events = position, []
    for move in moves:
        if move.verb == "trap" and rules.setup.blind_traps:
            return None
        after, _, new_events = rules.apply(after, move)
        events.append(new_events[0])
    seat = position.to_move
    away, key = nearest_key(rules, position.cards.keys[seat], after.board, seat)
    spent = len(position.cards.spirits[seat]) - len(after.cards.spirits[seat])
    plan = Plan(away, spent, key, tuple(moves), tuple(events), after)
    return plan if _ends_turn(plan) else None


def merit(plan: Plan) -> tuple[int, int, int]:
    return plan.distance, plan.spent, len(plan.moves)


def nearest_key(rules: Codinca, keys: Sequence[str], board: int, seat: int) -> tuple[int, str]:
    """The distance to the nearest of a seat's keys, and that key."""
    found = arrangement(board, rules.setup.mask_starts[seat])
    return min((distance(found, key), key) for key in keys)


def _can_claim(plan: Plan) -> bool:
    return plan.distance <= _actions_left(plan)


def _ends_turn(plan: Plan) -> bool:
    return plan.after.to_move != plan.events[0].seat or plan.after.ending is not None


def _plans(
    rules: Codinca,
    position: Position,
    moves: tuple[Move, ...] = (),
    events: tuple[Event, ...] = (),
) -> Iterator[Plan]:
    """A depth-first search of the rest of the turn. ``moves`` have been made already."""
    seat = position.to_move
    keys = position.cards.keys[seat]
    spent = sum(move.verb not in BASIC_ACTIONS for move in moves)
    boards_after_spirit: set[int] = set()
    for move in rules.legal_moves(position):
        is_spirit = move.verb not in (*BASIC_ACTIONS, "end")
        # A Spirit Card is tried only as the first move, and never as a Trap that is face down.
        if is_spirit and (moves or (move.verb == "trap" and rules.setup.blind_traps)):
            continue
        after, _, new_events = rules.apply(position, move)
        if is_spirit:
            if after.board in boards_after_spirit:
                continue
            boards_after_spirit.add(after.board)
        away, key = nearest_key(rules, keys, after.board, seat)
        used = spent + int(is_spirit)
        plan = Plan(away, used, key, (*moves, move), (*events, new_events[0]), after)
        if away and used and not _can_claim(plan):
            continue
        if away == 0 or _ends_turn(plan):
            yield plan
        else:
            yield from _plans(rules, after, plan.moves, plan.events)


def _actions_left(plan: Plan) -> int:
    if _ends_turn(plan):
        return 0
    return {START: ACTIONS_IN_A_TURN, BOTH_TAKEN: 0}.get(plan.after.stage, 1)
