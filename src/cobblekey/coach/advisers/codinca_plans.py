"""Codinca's plain best turn: the one that leaves its player fewest actions from a key.

Before that comes leaving no rival a win on their next turn. A Spirit Card is spent only to claim a
key at once, or to block such a win.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from cobblekey.bots.codinca.distance import distance
from cobblekey.coach.advisers.codinca_rivals import ACTIONS_IN_A_TURN, Rival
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
    blocks: bool = False
    """Whether it was chosen over a turn that gets nearer to a key, to hinder a rival."""


def plain_best(rules: Codinca, position: Position, rivals: Sequence[Rival]) -> Plan:
    """``rivals`` are those that need only one more key."""
    return _safest(sorted(_plans(rules, position, _can_claim), key=_merit), position, rivals)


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


def danger(plan: Plan, rivals: Sequence[Rival]) -> int:
    """How many keys the rivals could match on their next turn."""
    return sum(len(rival.winning_keys(plan.after)) for rival in rivals)


def _merit(plan: Plan) -> tuple[int, int, int]:
    return plan.distance, plan.spent, len(plan.moves)


def _safest(plans: Sequence[Plan], position: Position, rivals: Sequence[Rival]) -> Plan:
    """The first of ``plans`` that leaves the rivals fewest keys to win with."""
    risk = partial(danger, rivals=rivals)
    if not risk(plans[0]):
        return plans[0]
    # Distances are quick to look up, and a block that they show is the easiest to check.
    best = next((plan for plan in plans if _can_block(plan, rivals)), None)
    if best is None:
        different: dict[object, Plan] = {}
        for plan in plans:
            different.setdefault(tuple(rival.situation(plan.after) for rival in rivals), plan)
        best = min(different.values(), key=risk)
        if risk(best):
            best = _block_with_spirit(position, rivals) or best
    return best._replace(blocks=True) if risk(best) < risk(plans[0]) else plans[0]


def _can_block(plan: Plan, rivals: Sequence[Rival]) -> bool:
    """Whether the turn can end with every rival's keys more than a turn away."""
    nearest = min(rival.distance(plan.after.board) for rival in rivals)
    return nearest + _actions_left(plan) > ACTIONS_IN_A_TURN


def _block_with_spirit(position: Position, rivals: Sequence[Rival]) -> Plan | None:
    """A branch-and-bound search, since a Spirit Card can make fifty times as many turns."""
    best: Plan | None = None

    def may_be_better(plan: Plan) -> bool:
        gets_nearer = best is None or plan.distance - _actions_left(plan) < best.distance
        return gets_nearer and _can_block(plan, rivals)

    for plan in _plans(rivals[0].rules, position, may_be_better):
        if may_be_better(plan):
            best = plan
    return best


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
    is_worth_a_spirit: Callable[[Plan], bool],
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
        if away and used and not is_worth_a_spirit(plan):
            continue
        if away == 0 or _ends_turn(plan):
            yield plan
        else:
            yield from _plans(rules, after, is_worth_a_spirit, plan.moves, plan.events)


def _actions_left(plan: Plan) -> int:
    if _ends_turn(plan):
        return 0
    return {START: 2, BOTH_TAKEN: 0}.get(plan.after.stage, 1)
