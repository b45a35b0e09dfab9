"""Which moves are legal, and why the others are not."""

from cobblekey.core.errors import IllegalMove
from cobblekey.core.move import Move
from cobblekey.games.codinca.actions import (
    BASIC_ON,
    END,
    FLIP_MOVES,
    FLIPS,
    Basic,
    openings_for,
    shifts_over,
    spirit_moves,
    switches_for,
)
from cobblekey.games.codinca.board import EVERY_CELL, Change, names
from cobblekey.games.codinca.position import BOTH_TAKEN, FLIPPED, START, SWITCHED, Position, Setup


def legal_moves(setup: Setup, position: Position) -> tuple[Move, ...]:
    """Never empty: a turn can always go on with one of several flips, and at most one is barred."""
    board, seat, _, cards, stage, used, _, barred, _, _ = position
    own = (board >> setup.mask_starts[seat]) & EVERY_CELL
    if stage == START:
        moves = openings_for(own)
    elif stage == FLIPPED:
        # One of the two flips must be of the seat's own tile.
        allowed = ~used if used & own else own
        moves = tuple([flip.move for flip in FLIPS if flip.cells & allowed])
    elif stage == SWITCHED:
        needed = own if setup.same_tile_twice or not used & ~own else own & ~used
        moves = FLIP_MOVES + tuple(
            [move for cells, move in switches_for(own) if cells & needed and cells != used]
        )
    else:
        moves = (END,)
    hand = cards.spirits[seat]
    for card in hand:
        moves += spirit_moves(card)
    if barred and (board & barred.span) == barred.left:
        return _without_undoing(moves, board, barred, bool(hand))
    return moves


def _without_undoing(
    moves: tuple[Move, ...], board: int, barred: Change, has_spirits: bool
) -> tuple[Move, ...]:
    """The moves, less those that the rule of no reverse bars."""
    undone = board ^ barred.difference
    cells = barred.span & EVERY_CELL
    basic = BASIC_ON.get(cells)
    if basic and basic.on(board) == undone:
        undoing = basic.move
        moves = tuple([move for move in moves if move is not undoing])
    if has_spirits:
        shifts = [shift.parts for shift in shifts_over(cells) if shift.on(board) == undone]
        if shifts:
            moves = tuple([move for move in moves if move.parts[1:] not in shifts])
    return moves


def check_basic(setup: Setup, position: Position, basic: Basic) -> None:
    """Raise unless this switch or flip can be the turn's next basic action."""
    stage, used = position.stage, position.used
    cells = basic.cells
    own = (position.board >> setup.mask_starts[position.to_move]) & EVERY_CELL
    if stage == BOTH_TAKEN:
        fault = "codinca_both_taken"
    elif not basic.gap:
        if stage != FLIPPED or (cells != used and (cells | used) & own):
            return
        fault = "codinca_flip_again" if cells == used else "codinca_flip_own"
    elif stage == FLIPPED:
        fault = "codinca_switch_after_flip"
    elif not cells & own:
        fault = "codinca_switch_own"
    elif stage == START:
        return
    elif cells == used:
        fault = "codinca_switch_back"
    elif setup.same_tile_twice or ((cells | used) & own).bit_count() > 1:
        return
    else:
        fault = "codinca_switch_another"
    raise IllegalMove(fault, cells=list(names(cells)), element=setup.elements[position.to_move])


def check_no_reverse(position: Position, after: int) -> None:
    board, barred = position.board, position.barred
    if barred and (board ^ after) == barred.difference and (board & barred.span) == barred.left:
        raise IllegalMove("codinca_no_reverse", cells=list(names(barred.cells)))
