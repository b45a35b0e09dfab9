"""Advice for Codinca. The best turn leaves its player fewest actions from a key.

It spends a Spirit Card only to claim a key at once, and takes no account of blocking.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from cobblekey.bots.codinca.distance import distance
from cobblekey.coach.advice import Advice, Clue, Verdict, sentence
from cobblekey.core.log import Event
from cobblekey.core.move import Move
from cobblekey.core.state import State, View
from cobblekey.games.codinca.keys import arrangement, group_of
from cobblekey.games.codinca.position import BOTH_TAKEN, START, Position
from cobblekey.games.codinca.rules import Codinca

BASIC = ("switch", "flip")


class Plan(NamedTuple):
    left: int
    """Switches and flips from ``key`` once the moves are made."""
    spent: int
    key: str
    moves: tuple[Move, ...]
    events: tuple[Event, ...]


def advise(view: View) -> Advice:
    plan = best_turn(view)
    actions = [event.to_json() for event in plan.events if event.verb != "end"]
    places = [cell for action in actions for cell in action.get("cells", ())]
    cards = [f"card {action['card']}" for action in actions if "card" in action]
    group = group_of(plan.key)
    first = actions[0].get("cells", []) if actions else []
    which = sentence("spirit" if cards else "tiles" if first else "no_actions", cells=first)
    outcome = sentence("nearer", count=plan.left, group=group) if plan.left else None
    steps = [sentence(f"do.{action['verb']}", **action) for action in actions]
    clues = (
        Clue([sentence("key" if plan.left else "key_now", group=group)]),
        Clue([which], cards or first),
        Clue([*steps, outcome or sentence("claims", group=group)], [*cards, *places]),
    )
    return Advice(tuple(map(str, plan.moves)), clues)


def best_turn(view: View) -> Plan:
    rules, position = cast(Codinca, view.rules), view.observation.known
    plans = _plans(rules, position, (), ())
    return min(plans, key=lambda plan: (plan.left, plan.spent, len(plan.moves)))


def _nearest(rules: Codinca, keys: Sequence[str], board: int, seat: int) -> tuple[int, str]:
    found = arrangement(board, rules.setup.mask_starts[seat])
    return min((distance(found, key), key) for key in keys)


def _plans(
    rules: Codinca, position: Position, moves: tuple[Move, ...], events: tuple[Event, ...]
) -> Iterator[Plan]:
    seat, keys = position.to_move, position.cards.keys[position.to_move]
    spent = sum(move.verb not in BASIC for move in moves)
    tried = set()
    for move in rules.legal_moves(position):
        spirit = move.verb not in (*BASIC, "end")
        if spirit and (moves or (move.verb == "trap" and rules.setup.blind_traps)):
            continue
        after, _, happened = rules.apply(position, move)
        if spirit and after.board in tried:
            continue
        tried.add(after.board if spirit else None)
        left, key = _nearest(rules, keys, after.board, seat)
        made, told = (*moves, move), (*events, happened[0])
        if left == 0 or after.to_move != seat or after.ending:
            if left == 0 or not spent:
                yield Plan(left, spent + spirit, key, made, told)
        elif not (spent or spirit) or left <= _actions_left(after):
            yield from _plans(rules, after, made, told)


def _actions_left(position: Position) -> int:
    return {START: 2, BOTH_TAKEN: 0}.get(position.stage, 1)


def begins_turn(before: State | None, state: State) -> bool:
    return before is None or (before.to_move, before.scores) != (state.to_move, state.scores)


def judge(states: Sequence[State], moves: Sequence[str]) -> Verdict:
    seat = states[0].to_move
    view = states[0].view(seat)
    plan, keys = best_turn(view), view.observation.known.cards.keys[seat]
    got, _ = _nearest(
        cast(Codinca, view.rules), keys, states[-1].view(None).observation.known.board, seat
    )
    cost = max(0, got - plan.left)
    best = tuple(map(str, plan.moves)) if cost else tuple(moves)
    return Verdict(tuple(moves), best, got, min(got, plan.left), cost)
