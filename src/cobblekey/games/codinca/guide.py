"""Trying out a turn before sending it, from what the mover can see and nothing else."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from cobblekey.core.errors import IllegalMove
from cobblekey.core.move import Move
from cobblekey.games.codinca.board import write_board
from cobblekey.games.codinca.observation import Observation
from cobblekey.games.codinca.position import Position

if TYPE_CHECKING:
    from cobblekey.games.codinca.rules import Codinca


def guide(rules: "Codinca", observation: Observation, draft: Sequence[str]) -> dict[str, Any]:
    """The board after the draft, its ``steps``, and the ``next`` moves, each as a log entry.

    ``matched`` is the key that the draft claims, and ``done`` says that it is a whole turn.
    ``barred`` has the moves that only the rule of no reverse keeps out of ``next``.
    """
    position, seat = observation.known, observation.seat
    if position.ending:
        raise IllegalMove("game_over")
    if seat is None or seat != position.to_move:
        raise IllegalMove("codinca_not_your_turn")
    steps, matched, done = [], None, False
    for notation in draft:
        if done:
            raise IllegalMove("codinca_turn_over")
        move = rules.parse(notation)
        if _is_blind(rules, move):
            raise IllegalMove("codinca_blind_trap")
        position, _, events = rules.apply(position, move)
        steps.append({"move": str(move), **events[0].to_json()})
        matched = next((event.to_json() for event in events if event.verb == "claim"), None)
        done = position.to_move != seat or position.ending is not None
    moves = () if done else rules.legal_moves(position)
    free = position._replace(barred=None)
    barred = () if done else [move for move in rules.legal_moves(free) if move not in moves]
    return {
        "board": write_board(position.board),
        "steps": steps,
        "stage": None if done else position.stage,
        "spirits": list(position.cards.spirits[seat]),
        "matched": matched,
        "done": done,
        "next": [_preview(rules, position, move) for move in moves],
        "barred": [_preview(rules, free, move) for move in barred],
    }


def _is_blind(rules: "Codinca", move: Move) -> bool:
    return move.verb == "trap" and rules.setup.blind_traps


def _preview(rules: "Codinca", position: Position, move: Move) -> dict[str, Any]:
    if _is_blind(rules, move):
        card, side = move.parts
        return {"move": str(move), "verb": "trap", "card": card, "side": side, "blind": True}
    _, _, events = rules.apply(position, move)
    return {"move": str(move), **events[0].to_json()}
