"""Converts a view into the search's input, and the search's plan into moves."""

import copy
import random
from collections.abc import Sequence
from itertools import islice

from cobblekey.bots.codinca.compiled import master, search
from cobblekey.bots.codinca.compiled.beliefs import evidence
from cobblekey.bots.codinca.compiled.board import END, FIRST_SHIFT, FIRST_TRAP
from cobblekey.bots.codinca.compiled.distances import MAX_CARDS
from cobblekey.bots.codinca.compiled.rules import encode
from cobblekey.bots.codinca.compiled.search import Situation
from cobblekey.bots.codinca.history import Turn, rewound, turns_back
from cobblekey.bots.codinca.params import MASTER, SearchParams
from cobblekey.bots.estimates import Choice, Estimate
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
    this_turn, past = _recent_turns(view)
    plan = master.plan if params.weighs_stalemate else search.plan

    def moves_from(start: Position, limit: SearchLimit) -> list[Move]:
        found = situation(
            setup, start, view.observation.spirit_counts, past if params.infers else []
        )
        return as_moves(plan(found, params, seed, limit), start.cards.spirits[start.to_move])

    if this_turn and (start := rewound(setup, position, this_turn)):
        moves, made = moves_from(start, limit), this_turn.moves
        if moves[: len(made)] == made:
            return moves[len(made)]
        if params.weighs_stalemate and limit.seconds:
            # The first plan may have taken its full share of this move's time.
            limit = limit._replace(seconds=limit.seconds * (1 - master.SHARE_OF_TIME))
    return moves_from(position, limit)[0]


def estimate(view: View, also: Sequence[Choice]) -> list[Estimate]:
    """An ``Estimator``. A choice that springs a blind Trap or stops mid-turn is left out."""
    assert isinstance(view.rules, Codinca)
    position = view.observation.known
    found = situation(
        view.rules.setup, position, view.observation.spirit_counts, _recent_turns(view)[1]
    )
    search = master.Search(found, MASTER, seed=0)
    hand = position.cards.spirits[position.to_move]
    liked = [tuple(as_moves(actions, hand)) for actions in search.shortlist()]
    ends = {choice: end for choice in (*liked, *also) if (end := _end_of(view, choice))}
    rated = zip(ends, search.chances(list(ends.values())), strict=True)
    return sorted((Estimate(choice, *rating) for choice, rating in rated), key=lambda e: -e.chance)


def _recent_turns(view: View) -> tuple[Turn | None, list[Turn]]:
    """The viewer's unfinished turn if it has begun, and the turns before it, the latest first."""
    position = view.observation.known
    remembered = ROUNDS_REMEMBERED * len(position.scores)
    past = list(islice(turns_back(position.board, view.log), remembered + 1))
    this_turn = past.pop(0) if past and past[0].seat == position.to_move else None
    return this_turn, past[:remembered]


def _end_of(view: View, choice: Choice) -> tuple[int, ...] | None:
    """The game as a choice leaves it before the turn passes on, like a row of ``Turns.ends``."""
    assert isinstance(view.rules, Codinca)
    setup, seat, after = view.rules.setup, view.to_move, view.observation.known
    for move in choice:
        if move.verb == "trap" and setup.blind_traps:
            return None
        after = view.rules.apply(after, move)[0]
    if after.to_move == seat and not after.ending:
        return None
    last = after.barred.difference if after.barred else 0
    counts = with_seat(view.observation.spirit_counts, seat, len(after.cards.spirits[seat]))
    return encode(setup, after._replace(to_move=seat, difference=last), counts)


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
