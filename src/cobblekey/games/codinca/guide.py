"""Trying out a turn before sending it, from what the mover can see and nothing else."""

from collections.abc import Sequence
from typing import cast

from cobblekey.core.errors import IllegalMove
from cobblekey.core.log import Event
from cobblekey.core.move import Move
from cobblekey.core.rules import Rules
from cobblekey.games.codinca.board import write_board
from cobblekey.games.codinca.json_types import BlindTrapStep, ClaimEntry, CodincaGuide, CodincaStep
from cobblekey.games.codinca.observation import Observation
from cobblekey.games.codinca.position import Position

_Rules = Rules[Position, Observation]


def guide(rules: _Rules, observation: Observation, draft: Sequence[str]) -> CodincaGuide:
    """A draft is the moves of the turn so far. Only the seat to move can have one."""
    position, seat = observation.known, observation.seat
    if position.ending:
        raise IllegalMove("game_over")
    if seat is None or seat != position.to_move:
        raise IllegalMove("codinca_not_your_turn")
    steps: list[CodincaStep] = []
    matched = None
    done = False
    for notation in draft:
        if done:
            raise IllegalMove("codinca_turn_over")
        move = rules.parse(notation)
        if _is_blind(rules, move):
            raise IllegalMove("codinca_blind_trap")
        position, _, events = rules.apply(position, move)
        steps.append(_step(move, events[0]))
        matched = _first_claim(events)
        done = position.to_move != seat or position.ending is not None
    moves = () if done else rules.legal_moves(position)
    unbarred = position._replace(barred=None)
    barred = () if done else [move for move in rules.legal_moves(unbarred) if move not in moves]
    return {
        "board": write_board(position.board),
        "steps": steps,
        "stage": None if done else position.stage,
        "spirits": list(position.cards.spirits[seat]),
        "matched": matched,
        "done": done,
        "next": [_preview(rules, position, move) for move in moves],
        "barred": [_preview(rules, unbarred, move) for move in barred],
    }


def _is_blind(rules: _Rules, move: Move) -> bool:
    return move.verb == "trap" and rules.options["blind_traps"]


def _preview(rules: _Rules, position: Position, move: Move) -> CodincaStep | BlindTrapStep:
    if _is_blind(rules, move):
        card, side = move.parts
        return {"move": str(move), "verb": "trap", "card": card, "side": side, "blind": True}
    _, _, events = rules.apply(position, move)
    return _step(move, events[0])


# An event's fields depend on its verb, which mypy cannot follow. The tests check these two casts.


def _step(move: Move, event: Event) -> CodincaStep:
    return cast("CodincaStep", {"move": str(move), **event.to_json()})


def _first_claim(events: Sequence[Event]) -> ClaimEntry | None:
    for event in events:
        if event.verb == "claim":
            return cast(ClaimEntry, event.to_json())
    return None
