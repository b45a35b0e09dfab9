"""Advice for Codinca. The best turn leaves its player fewest actions from a key.

It spends a Spirit Card only to claim a key at once, and takes no account of blocking.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from cobblekey.bots.codinca.distance import distance
from cobblekey.coach.advice import Advice, Clue, TurnComparison, sentence
from cobblekey.core.log import Event
from cobblekey.core.move import Move
from cobblekey.core.state import State, View
from cobblekey.games.codinca.keys import arrangement, group_of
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


class CodincaAdviser:
    def advise(self, view: View, draft: Sequence[str]) -> Advice:
        plan = _best_plan(view, draft)
        actions = [event.to_json() for event in plan.events if event.verb != "end"]
        places = [cell for action in actions for cell in action.get("cells", ())]
        cards = [f"card {action['card']}" for action in actions if "card" in action]
        first_cells = actions[0].get("cells", []) if actions else []
        group = group_of(plan.key)

        if cards:
            start = "spirit"
        elif first_cells:
            start = "tiles"
        else:
            start = "no_actions"
        steps = [sentence(f"do.{action['verb']}", **action) for action in actions]
        if plan.distance:
            target = sentence("key", group=group)
            outcome = sentence("nearer", count=plan.distance, group=group)
        else:
            target = sentence("key_now", group=group)
            outcome = sentence("claims", group=group)
        clues = (
            Clue([target]),
            Clue([sentence(start, cells=first_cells)], cards or first_cells),
            Clue([*steps, outcome], [*cards, *places]),
        )
        return Advice(tuple(map(str, plan.moves)), clues)

    def begins_turn(self, before: State | None, state: State) -> bool:
        return before is None or (before.to_move, before.scores) != (state.to_move, state.scores)

    def compare_turn(self, states: Sequence[State], moves: Sequence[str]) -> TurnComparison:
        seat = states[0].to_move
        view = states[0].view(seat)
        plan = _best_plan(view)
        keys = view.observation.known.cards.keys[seat]
        board = states[-1].view(None).observation.known.board
        got, _ = _nearest_key(cast(Codinca, view.rules), keys, board, seat)
        cost = max(0, got - plan.distance)
        best = tuple(map(str, plan.moves)) if cost else tuple(moves)
        return TurnComparison(tuple(moves), best, got, min(got, plan.distance), cost)


def _best_plan(view: View, draft: Sequence[str] = ()) -> Plan:
    """The best way to go on from a draft, which is tried out on what the seat knows."""
    rules, seat = cast(Codinca, view.rules), view.to_move
    # The guide refuses a draft that breaks a rule or would reveal a face-down Trap.
    turn_is_over = rules.guide(view.observation, draft)["done"]
    position: Position = view.observation.known
    keys = position.cards.keys[seat]
    for notation in draft:
        position, _, _ = rules.apply(position, rules.parse(notation))
    if turn_is_over:
        away, key = _nearest_key(rules, keys, position.board, seat)
        return Plan(away, 0, key, (), ())
    plans = _plans(rules, position, (), ())
    return min(plans, key=lambda plan: (plan.distance, plan.spent, len(plan.moves)))


def _nearest_key(rules: Codinca, keys: Sequence[str], board: int, seat: int) -> tuple[int, str]:
    """The distance to the nearest of a seat's keys, and that key."""
    found = arrangement(board, rules.setup.mask_starts[seat])
    return min((distance(found, key), key) for key in keys)


def _plans(
    rules: Codinca, position: Position, moves: tuple[Move, ...], events: tuple[Event, ...]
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
        away, key = _nearest_key(rules, keys, after.board, seat)
        plan = Plan(away, spent + int(is_spirit), key, (*moves, move), (*events, new_events[0]))
        if away == 0:
            yield plan
        elif after.to_move != seat or after.ending:
            if not spent:
                yield plan
        elif not plan.spent or away <= _actions_left(after):
            yield from _plans(rules, after, plan.moves, plan.events)


def _actions_left(position: Position) -> int:
    return {START: 2, BOTH_TAKEN: 0}.get(position.stage, 1)
