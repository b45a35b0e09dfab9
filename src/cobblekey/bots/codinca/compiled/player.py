"""Converts a view into the search's input, and the search's plan into moves."""

import copy
import random
from collections.abc import Sequence
from itertools import islice

from cobblekey.bots.codinca.compiled.beliefs import evidence
from cobblekey.bots.codinca.compiled.board import END, FIRST_SHIFT, FIRST_TRAP
from cobblekey.bots.codinca.compiled.distances import MAX_CARDS
from cobblekey.bots.codinca.compiled.rules import encode
from cobblekey.bots.codinca.compiled.search import Situation, plan
from cobblekey.bots.codinca.history import Turn, rewound, turns_back
from cobblekey.bots.codinca.params import SearchParams
from cobblekey.bots.strategy import SearchLimit
from cobblekey.core.move import Move
from cobblekey.core.state import View
from cobblekey.games.codinca import actions
from cobblekey.games.codinca.position import Position, Setup, with_seat
from cobblekey.games.codinca.rules import Codinca

ROUNDS_REMEMBERED = 10
_BASICS = (*actions.SWITCHES, *actions.FLIPS)
_SHIFTS = tuple(actions.SHIFTS.values())


def choose(view: View, rng: random.Random, limit: SearchLimit, params: SearchParams) -> Move:
    """Follow the plan for the whole turn, or make a new one if the turn has left it."""
    assert isinstance(view.rules, Codinca)
    setup, position = view.rules.setup, view.observation.known
    # Drawn from a copy, so that each action of a turn finds the same plan.
    seed = copy.copy(rng).getrandbits(63)
    turns = turns_back(position.board, view.log)
    remembered = ROUNDS_REMEMBERED * len(setup.elements)
    past = list(islice(turns, remembered + 1))
    this_turn = past.pop(0) if past and past[0].seat == position.to_move else None
    past = past[:remembered] if params.infers else []

    def moves_from(start: Position) -> list[Move]:
        found = situation(setup, start, view.observation.spirit_counts, past)
        return as_moves(plan(found, params, seed, limit), start.cards.spirits[start.to_move])

    if this_turn and (start := rewound(setup, position, this_turn)):
        moves, made = moves_from(start), this_turn.moves
        if moves[: len(made)] == made:
            return moves[len(made)]
    return moves_from(position)[0]


def situation(
    setup: Setup, position: Position, spirit_counts: tuple[int, ...], past: Sequence[Turn]
) -> Situation:
    seat, material = position.to_move, setup.material
    hand = position.cards.spirits[seat]
    # A blind Trap is a worse bet than the push or rotate that the same card buys.
    patterns = [] if setup.blind_traps else [material.traps[material.cards.index(c)] for c in hand]
    traps = (actions.trap_faces(p, side) for p in patterns[:MAX_CARDS] for side in actions.SIDES)
    rivals = (rival for rival in range(len(spirit_counts)) if rival != seat)
    return Situation(
        encode(setup, position, with_seat(spirit_counts, seat, len(hand))),
        material.keys,
        tuple(traps),
        tuple(evidence(setup, position, rival, spirit_counts[rival], past) for rival in rivals),
    )


def as_moves(numbers: Sequence[int], hand: Sequence[str]) -> list[Move]:
    """A plan springs one Trap at most, and that is the first card that it spends."""
    moves = []
    left = list(hand)
    for action in numbers:
        if action < FIRST_SHIFT:
            moves.append(_BASICS[action].move)
        elif action < END:
            shift = _SHIFTS[action - FIRST_SHIFT]
            moves.append(Move(shift.verb, (left.pop(), *shift.parts)))
        elif action == END:
            moves.append(actions.END)
        else:
            card, side = divmod(action - FIRST_TRAP, len(actions.SIDES))
            moves.append(Move("trap", (left.pop(card), actions.SIDES[side])))
    return moves
