"""Playing a deal of League to its end, with a quick policy in every seat."""

from cobblekey.bots.cards.compiled import automata
from cobblekey.bots.cards.compiled.automata import POINTS, WILD
from cobblekey.bots.jit import Array, entry, inner
from cobblekey.bots.league.compiled.rules import (
    BOTTOM,
    COMMUNITY,
    HANDS,
    HELD,
    MASKS,
    MAX_HAND,
    OVER,
    PHASE,
    PLAY,
    PLAYERS,
    SCORES,
    SEAT,
    SLOT_SHIFT,
    TOP,
    add_card,
    apply,
    solves,
    teammate,
    to_part_with,
)

# In tenths of a Number Card's points, from games between policies with the standard deck.
DRAW_WORTH = 7
LAST_CARD_WORTH = 22
ASTERISK_WORTH = 8
LAST_COMMUNITY_WORTH = 7
MAX_MOVES = 200
"""A playout of a very large deck stops here. One of the standard deck is shorter."""


@entry(automata.__file__)
def play_out(
    deals: Array,
    seeds: Array,
    moves: Array,
    cards: Array,
    states: Array,
    game: Array,
    scratch: Array,
    leads: Array,
) -> int:
    """Fill ``leads[move, deal]`` with the mover's final lead, and count the moves made."""
    made = 0
    for deal in range(len(deals)):
        team = min(deals[deal, SEAT], teammate(deals[deal], deals[deal, SEAT]))
        for pick in range(len(moves)):
            _load(game, deals[deal])
            move, in_first_turn = moves[pick], True
            for _ in range(MAX_MOVES):
                apply(game, cards, move)
                made += 1
                if game[PHASE] == OVER:
                    break
                in_first_turn &= game[PHASE] != PLAY
                # Later gifts and discards matter too little to be worth a search.
                move = 0
                if game[PHASE] == PLAY or in_first_turn:
                    move = _best_solve(game, cards, states, scratch)
                if game[PHASE] != PLAY:
                    move = _spare_cards(game, move, seeds[deal])
            leads[pick, deal] = _lead(game, team)
    return made


@inner
def _load(game: Array, deal: Array) -> None:
    for at in range(deal[BOTTOM]):
        game[at] = deal[at]
    for seat in range(game[PLAYERS]):
        game[HELD + seat] = 0
        for at in range(deal[HELD + seat]):
            add_card(game, seat, deal[HANDS + MAX_HAND * seat + at])


@inner
def _best_solve(game: Array, cards: Array, states: Array, scratch: Array) -> int:
    """The most points, but it spends freely while the pile lasts, and sparingly after that."""
    seat = game[SEAT]
    hand, pile = HANDS + MAX_HAND * seat, game[BOTTOM] - game[TOP]
    each = cards[WILD + 1, POINTS]
    wild = 0
    for at in range(game[HELD + seat]):
        wild |= (game[hand + at] == WILD) << at
    wild_cost = 10 * (each - cards[WILD, POINTS]) + (ASTERISK_WORTH * each if pile else 0)
    community_worth = 0 if pile else LAST_COMMUNITY_WORTH * each
    best, most = 0, -(1 << 40)
    for at in range(solves(game, cards, states, scratch)):
        move = scratch[at]
        slot, used = move >> SLOT_SHIFT & 255, _count(move & (MASKS - 1))
        drawn = min(used, pile)
        worth = 10 * (cards[game[slot], POINTS] + each * used) - wild_cost * _count(move & wild)
        worth += each * (DRAW_WORTH * drawn - LAST_CARD_WORTH * (used - drawn))
        worth += community_worth * (slot >= COMMUNITY)
        if worth > most:
            best, most = move, worth
    return best


@inner
def _spare_cards(game: Array, wanted: int, seed: int) -> int:
    """Cards to give or discard: any but Asterisks and those of a solve that is ``wanted``.

    Their order comes from the deal's seed, so that the moves being compared have the same luck.
    """
    seat = game[SEAT]
    mask = 0
    for _ in range(to_part_with(game)):
        spare, least = 0, 1 << 40
        for at in range(game[HELD + seat]):
            card = game[HANDS + MAX_HAND * seat + at]
            rank = ((card + 41 * seat + 1) * (seed | 1) * 40503 >> 20) & 0xFFFF
            rank |= (wanted >> at & 1) << 16 | (card == WILD) << 17 | (mask >> at & 1) << 18
            if rank < least:
                spare, least = at, rank
        mask |= 1 << spare
    return mask


@inner
def _count(mask: int) -> int:
    """The bits set in a byte."""
    mask -= mask >> 1 & 0x55
    mask = (mask & 0x33) + (mask >> 2 & 0x33)
    return (mask + (mask >> 4)) & 15


@inner
def _lead(game: Array, team: int) -> int:
    rival = -(1 << 40)
    for other in range(game[PLAYERS] >> 1):
        if other != team:
            rival = max(rival, game[SCORES + other])
    return int(game[SCORES + team] - rival)
