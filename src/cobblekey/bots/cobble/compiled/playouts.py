"""Playing some turns of a deal of Cobble, with a quick policy in every seat.

A seat with no play passes, where a real one would exchange.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cobblekey.bots.cards.compiled import automata
from cobblekey.bots.cards.compiled.automata import FIRST_ACTION, POINTS, WILD
from cobblekey.bots.cobble.compiled.board import EMPTY
from cobblekey.bots.cobble.compiled.plays import GAIN, SCORE, best_play
from cobblekey.bots.jit import Array, entry, inner, ints
from cobblekey.cards.hands import FULL_HAND
from cobblekey.cards.position import Observation
from cobblekey.games.cobble.grid import Layout
from cobblekey.games.cobble.rules import Cobble

MAX_PLAYERS = max(Cobble.player_counts)

# The row. Each pile lies between its two indexes, and FILLED counts the cells that hold cards.
PLAYERS, SEAT, IDLE, RETURNS, FILLED, TOP, BOTTOM, ACTION_TOP, ACTION_BOTTOM, HELD = range(10)
HANDS = HELD + MAX_PLAYERS
PILES = HANDS + MAX_PLAYERS * FULL_HAND

# What spending a card costs, in tenths of a Number Card's points, from games between policies
# with the standard deck. Number Cards run out first, and a hand without them scores little.
ASTERISK_COST = 35
ACTION_COST = -12
LAST_NUMBER_COST = 30
SCARCE_NUMBER_COST = 15
SCARCE_NUMBERS = 6
WANTED_ACTIONS = 1


class Scratch(NamedTuple):
    """The playouts' working arrays, since compiled code may not make any."""

    game: Array
    costs: Array
    openings: Array
    prefixes: Array
    play: Array


def encode(
    rules: Cobble,
    observation: Observation[Layout],
    hands: Sequence[Sequence[int]],
    numbers: Sequence[int],
    actions: Sequence[int],
) -> Array:
    row = [0] * PILES
    row[PLAYERS], row[SEAT], row[IDLE] = rules.players, observation.to_move, observation.idle
    row[RETURNS], row[FILLED] = rules.options["asterisk_returns"], len(observation.face_up.table)
    row[TOP] = PILES
    row[BOTTOM] = row[ACTION_TOP] = PILES + len(numbers)
    row[ACTION_BOTTOM] = row[ACTION_TOP] + len(actions)
    for seat, hand in enumerate(hands):
        row[HELD + seat] = len(hand)
        row[HANDS + FULL_HAND * seat : HANDS + FULL_HAND * seat + len(hand)] = hand
    return ints([*row, *numbers, *actions])


@entry(automata.__file__)
def play_out(
    deals: Array,
    plays: Array,
    board: Array,
    cells: Array,
    table: Array,
    cards: Array,
    states: Array,
    scratch: Scratch,
    turns: Array,
) -> int:
    """Fill ``turns[play, deal, turn]`` with each turn's score and gain, and count the moves.

    ``table`` has the card in each of the first ``cells``. The board is left as it was.
    """
    game, costs, openings, prefixes, play = scratch
    made = 0
    for deal in range(len(deals)):
        for pick in range(len(plays)):
            for at in range(len(game)):
                game[at] = deals[deal, at]
            for turn in range(turns.shape[2]):
                for at in range(len(play)):
                    play[at] = 0 if turn else plays[pick, at]
                if turn:
                    first = HANDS + FULL_HAND * game[SEAT]
                    hand = game[first : first + game[HELD + game[SEAT]]]
                    price(hand, game[BOTTOM] - game[TOP], cards, costs)
                    filled = cells[: game[FILLED]]
                    best_play(board, filled, hand, costs, cards, states, openings, prefixes, play)
                turns[pick, deal, turn, 0], turns[pick, deal, turn, 1] = play[SCORE], play[GAIN]
                made += _take_turn(game, board, cells, play)
                if game[IDLE] >= game[PLAYERS] and game[ACTION_TOP] == game[ACTION_BOTTOM]:
                    break
            for at in range(game[FILLED]):
                board[cells[at]] = table[at] if at < len(table) else EMPTY
    return made


@entry(automata.__file__)
def price(hand: Array, pile: int, cards: Array, costs: Array) -> None:
    """Fill in the cost of each set of the hand's cards, given the size of the Number pile."""
    numbers = pile
    for card in hand:
        numbers += card < FIRST_ACTION
    for mask in range(1 << len(hand)):
        cost, left = 0, numbers
        for at, card in enumerate(hand):
            if not mask >> at & 1:
                continue
            if card >= FIRST_ACTION:
                cost += ACTION_COST
                continue
            cost += ASTERISK_COST * (card == WILD) + LAST_NUMBER_COST * (pile == 0)
            cost += SCARCE_NUMBER_COST * (left <= SCARCE_NUMBERS)
            left -= 1
        costs[mask] = cost * cards[WILD + 1, POINTS]


@inner
def _take_turn(game: Array, board: Array, cells: Array, play: Array) -> int:
    """Make a play and draw, or pass if it has no cards. Returns how many moves that is."""
    seat = game[SEAT]
    hand, kept, actions, moves = HANDS + FULL_HAND * seat, 0, 0, 1
    game[IDLE] += 1
    for at in range(game[HELD + seat]):
        card, cell = game[hand + at], play[at]
        if cell:
            game[IDLE] = 0
            replaces = board[cell] == WILD
            board[cell] = card
            if not replaces:
                cells[game[FILLED]] = cell
                game[FILLED] += 1
            if not (replaces and game[RETURNS]):
                continue
            card = WILD
        game[hand + kept] = card
        kept += 1
        actions += card >= FIRST_ACTION
    # As ``hard`` draws: Number Cards run out first, so it takes all that it can of the last ones.
    wanted = WANTED_ACTIONS if game[BOTTOM] - game[TOP] > FULL_HAND else 0
    while kept < FULL_HAND and not game[IDLE]:
        has_numbers, has_actions = game[TOP] < game[BOTTOM], game[ACTION_TOP] < game[ACTION_BOTTOM]
        if not (has_numbers or has_actions):
            break
        top = ACTION_TOP if has_actions and (actions < wanted or not has_numbers) else TOP
        game[hand + kept] = game[game[top]]
        game[top] += 1
        actions += top == ACTION_TOP
        kept, moves = kept + 1, 2
    game[HELD + seat] = kept
    game[SEAT] = seat + 1 if seat + 1 < game[PLAYERS] else 0
    return moves
