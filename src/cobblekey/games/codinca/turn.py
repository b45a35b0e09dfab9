"""Making a move: the action itself, then matching a key, then passing the turn on."""

from cobblekey.core.errors import IllegalMove
from cobblekey.core.log import Event
from cobblekey.core.move import Move
from cobblekey.core.rules import Events
from cobblekey.games.codinca.actions import SHIFTS, Basic, spring
from cobblekey.games.codinca.board import EVERY_CELL, GOLD, change_of, names
from cobblekey.games.codinca.keys import KEYS_TO_WIN, arrangement, in_order
from cobblekey.games.codinca.legal import check_basic, check_no_reverse
from cobblekey.games.codinca.position import (
    BOTH_TAKEN,
    FLIPPED,
    FOUR_KEYS,
    STALEMATE,
    START,
    SWITCHED,
    Position,
    Setup,
    with_seat,
    without,
)

Outcome = tuple[Position, Events]


def take_basic(setup: Setup, position: Position, basic: Basic) -> Outcome:
    check_basic(setup, position, basic)
    before, seat, scores, cards, stage, _, _, barred, idle, _ = position
    board = basic.on(before)
    check_no_reverse(position, board)
    if stage == START:
        stage = SWITCHED if basic.gap else FLIPPED
        used = basic.cells
    else:
        stage = BOTH_TAKEN
        used = 0
    after = Position(board, seat, scores, cards, stage, used, board ^ before, barred, idle)
    is_gold = (board & basic.low) != 0
    return _after_action(setup, after, basic.events[is_gold][seat])


def spend_spirit(setup: Setup, position: Position, move: Move) -> Outcome:
    before, seat, scores, cards, stage, used, _, barred, idle, _ = position
    card = move.parts[0]
    if card not in cards.spirits[seat]:
        raise IllegalMove("codinca_card_not_held", card=card)
    if move.verb == "trap":
        pattern = cards.traps[setup.material.cards.index(card)]
        side = move.parts[1]
        board = spring(before, pattern, side)
        turned = names((board ^ before) >> GOLD)
        facts = {"card": card, "side": side, "pattern": pattern, "cells": turned}
        event = Event(seat, "trap", facts)
    else:
        shift = SHIFTS[move.verb, move.parts[1], move.parts[2]]
        board, used = shift.on(before), shift.on(used)
        check_no_reverse(position, board)
        event = Event(seat, move.verb, shift.facts, {"card": card}, (seat,))
    cards = cards._replace(spirits=without(cards.spirits, seat, card))
    after = Position(board, seat, scores, cards, stage, used, board ^ before, barred, idle)
    return _after_action(setup, after, (event,))


def end_turn(setup: Setup, position: Position) -> Outcome:
    if position.stage != BOTH_TAKEN:
        raise IllegalMove("codinca_end_early", count=2 if position.stage == START else 1)
    return _next_turn(setup, position, position.idle + 1, (Event(position.to_move, "end"),))


def open_turn(setup: Setup, position: Position) -> Outcome:
    """Claim a key that the tiles of the seat to move already match."""
    return (position, ()) if position.ending else _after_action(setup, position, ())


def _after_action(setup: Setup, position: Position, events: Events) -> Outcome:
    """Claim or rule out a matched key, and end the turn if the seat can do nothing more."""
    seat, cards = position.to_move, position.cards
    found = arrangement(position.board, setup.mask_starts[seat])
    if key := setup.matches.get(found):
        if key in cards.keys[seat]:
            claim = Event(seat, "claim", {"key": key, "cells": names(found & EVERY_CELL)})
            return _claim(setup, position, key, (*events, claim))
        if key not in cards.ruled_out[seat]:
            ruled_out = with_seat(cards.ruled_out, seat, in_order([*cards.ruled_out[seat], key]))
            position = position._replace(cards=cards._replace(ruled_out=ruled_out))
    if position.stage == BOTH_TAKEN and not cards.spirits[seat]:
        return _next_turn(setup, position, position.idle + 1, events)
    return position, events


def _claim(setup: Setup, position: Position, key: str, events: Events) -> Outcome:
    seat, cards = position.to_move, position.cards
    cards = cards._replace(
        keys=without(cards.keys, seat, key),
        claimed=with_seat(cards.claimed, seat, (*cards.claimed[seat], key)),
    )
    scores = with_seat(position.scores, seat, position.scores[seat] + 1)
    if scores[seat] == KEYS_TO_WIN:
        return Position(position.board, seat, scores, cards, ending=FOUR_KEYS), events
    return _next_turn(setup, position._replace(scores=scores, cards=cards), 0, events)


def _next_turn(setup: Setup, position: Position, idle: int, events: Events) -> Outcome:
    board, seat, scores, cards, _, _, difference, _, _, _ = position
    seat = (seat + 1) % len(scores)
    if 0 < setup.stall_turns <= idle:
        return Position(board, seat, scores, cards, idle=idle, ending=STALEMATE), events
    barred = change_of(difference, board)
    return _after_action(
        setup, Position(board, seat, scores, cards, START, 0, 0, barred, idle), events
    )
