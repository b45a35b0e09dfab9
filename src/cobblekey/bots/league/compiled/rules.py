"""League's rules over one row of integers. A property test holds them to the plain ones.

A move is a slot of the offer and a mask, which has a bit for each card of the sorted hand that it
uses. A gift and a discard have only the mask, and a pass has an empty one.
"""

from collections.abc import Sequence

from cobblekey.bots.cards.compiled.automata import GOES_ON, POINTS, SOLVED, START
from cobblekey.bots.jit import Array, inner, ints
from cobblekey.cards.hands import FULL_HAND
from cobblekey.cards.position import Observation
from cobblekey.games.league.legal import GIFT
from cobblekey.games.league.offer import Offer
from cobblekey.games.league.rules import OWN_ACTIONS, League

MAX_PLAYERS = max(League.player_counts)
MAX_HAND = FULL_HAND + GIFT
PLAY, GIVE, DISCARD, OVER = range(4)
EMPTY = 0
"""A slot with no Action Card."""

# The row. Each pile lies between its two indexes, and the Number pile has room after it.
PLAYERS, SEAT, PHASE, IDLE, TURNS_LEFT, TOP, BOTTOM, ACTION_TOP, ACTION_BOTTOM, SCORES = range(10)
HELD = SCORES + MAX_PLAYERS // 2
HANDS = HELD + MAX_PLAYERS
OWN = HANDS + MAX_PLAYERS * MAX_HAND
COMMUNITY = OWN + MAX_PLAYERS * OWN_ACTIONS
PILES = COMMUNITY + MAX_PLAYERS

# A run being tried is packed as its automaton's state, its slot and its mask.
MASKS = 1 << MAX_HAND
SLOT_SHIFT = MAX_HAND
STATE_SHIFT = SLOT_SHIFT + 8
MAX_RUNS = 1 << 18
"""More than the orders of up to six cards out of eight, for each of eight Action Cards."""
SEEN = MAX_RUNS
SCRATCH = SEEN + MASKS


def fits(observation: Observation[Offer]) -> bool:
    """Whether the row has room for it. Only a position written by hand can be too large."""
    offer = observation.face_up
    in_hand = [numbers for numbers, _ in observation.held]
    if observation.phase != "play":
        in_hand[observation.to_move] -= GIFT
    return (
        max(in_hand) <= FULL_HAND
        and max(map(len, offer.own)) <= OWN_ACTIONS
        and len(offer.community) <= len(in_hand)
    )


def slots(offer: Offer) -> dict[str, int]:
    """Where in the row each face-up card is."""
    firsts = [*range(OWN, OWN + OWN_ACTIONS * len(offer.own), OWN_ACTIONS), COMMUNITY]
    groups = zip(firsts, (*offer.own, offer.community), strict=True)
    return {card: slot for first, cards in groups for slot, card in enumerate(cards, first)}


def encode(
    rules: League,
    observation: Observation[Offer],
    number_of: dict[str, int],
    hands: Sequence[Sequence[int]],
    numbers: Sequence[int],
    actions: Sequence[int],
) -> Array:
    row = [0] * PILES
    row[PLAYERS], row[SEAT], row[IDLE] = rules.players, observation.to_move, observation.idle
    row[PHASE] = OVER if observation.ending else rules.phases.index(observation.phase)
    # With no limit this starts at 0, and counting down never brings it back there.
    row[TURNS_LEFT] = rules.turn_limit - observation.turns
    row[ACTION_TOP] = PILES
    row[ACTION_BOTTOM] = row[TOP] = PILES + len(actions)
    row[BOTTOM] = row[TOP] + len(numbers)
    teams = rules.players // 2
    row[SCORES : SCORES + teams] = observation.scores[:teams]
    for seat, hand in enumerate(hands):
        row[HELD + seat] = len(hand)
        row[HANDS + MAX_HAND * seat : HANDS + MAX_HAND * seat + len(hand)] = hand
    for card, slot in slots(observation.face_up).items():
        row[slot] = number_of[card]
    # A solve uses up at least one Action Card and one Number Card, and may lead to a discard.
    solves = min(len(rules.deck.actions), len(rules.deck.numbers))
    return ints([*row, *actions, *numbers, *[0] * (GIFT * solves + GIFT)])


@inner
def teammate(game: Array, seat: int) -> int:
    half = game[PLAYERS] >> 1
    return int(seat + half if seat < half else seat - half)


@inner
def to_part_with(game: Array) -> int:
    return int(game[HELD + game[SEAT]] - FULL_HAND)


@inner
def add_card(game: Array, seat: int, card: int) -> None:
    """Keeps the hand sorted."""
    first = HANDS + MAX_HAND * seat
    at = first + game[HELD + seat]
    while at > first and game[at - 1] > card:
        game[at] = game[at - 1]
        at -= 1
    game[at] = card
    game[HELD + seat] += 1


@inner
def solves(game: Array, cards: Array, states: Array, scratch: Array) -> int:
    """List the mover's solves at the start of ``scratch``, some more than once, and count them.

    It is a breadth-first search, which merges orders of the same cards that reach the same state.
    """
    seat = game[SEAT]
    hand, held = HANDS + MAX_HAND * seat, game[HELD + seat]
    for mask in range(1 << held):
        scratch[SEEN + mask] = 0
    end = 0
    for at in range(OWN_ACTIONS + game[PLAYERS]):
        slot = OWN + OWN_ACTIONS * seat + at if at < OWN_ACTIONS else COMMUNITY + at - OWN_ACTIONS
        scratch[end] = (cards[game[slot], START] << STATE_SHIFT) | (slot << SLOT_SHIFT)
        end += game[slot] != EMPTY
    symbols = 0
    for at in range(held):
        symbols |= 1 << game[hand + at]
    found = done = 0
    while done < end:
        run = scratch[done]
        done += 1
        state = run >> STATE_SHIFT
        # Writing always, and counting only what is wanted, avoids unpredictable branches.
        scratch[found] = run
        found += states[state, SOLVED]
        if states[state, GOES_ON] & symbols:
            rest = run & ((1 << STATE_SHIFT) - 1)
            for at in range(held):
                after = states[state, game[hand + at]]
                longer = (after << STATE_SHIFT) | rest | (1 << at)
                seen = SEEN + (longer & (MASKS - 1))
                is_new = (after != 0) & (rest >> at & 1 == 0) & (scratch[seen] != longer)
                scratch[end] = longer
                scratch[seen] = longer if is_new else scratch[seen]
                end += is_new
    return found


@inner
def apply(game: Array, cards: Array, move: int) -> None:
    """Make a legal move."""
    seat, phase = game[SEAT], game[PHASE]
    mate = teammate(game, seat)
    slot, mask = (move & ((1 << STATE_SHIFT) - 1)) >> SLOT_SHIFT, move & (MASKS - 1)
    hand, kept, points = HANDS + MAX_HAND * seat, 0, 0
    held = game[HELD + seat]
    for at in range(held):
        card = game[hand + at]
        if not mask >> at & 1:
            game[hand + kept] = card
            kept += 1
        elif phase == PLAY:
            points += cards[card, POINTS]
        elif phase == GIVE:
            add_card(game, mate, card)
        else:
            game[game[BOTTOM]] = card
            game[BOTTOM] += 1
    game[HELD + seat] = kept
    game[IDLE] = 0 if mask else game[IDLE] + 1
    if phase == PLAY and mask:
        game[SCORES + min(seat, mate)] += points + cards[game[slot], POINTS]
        game[slot] = EMPTY
        if game[ACTION_TOP] < game[ACTION_BOTTOM]:
            game[slot] = game[game[ACTION_TOP]]
            game[ACTION_TOP] += 1
        for _ in range(min(held - kept + GIFT, game[BOTTOM] - game[TOP])):
            add_card(game, seat, game[game[TOP]])
            game[TOP] += 1
    if game[HELD + seat] > FULL_HAND:
        game[PHASE] = GIVE
    elif game[HELD + mate] > FULL_HAND:
        game[SEAT], game[PHASE] = mate, DISCARD
    else:
        _end_turn(game, mate if phase == DISCARD else seat)


@inner
def _end_turn(game: Array, seat: int) -> None:
    players = game[PLAYERS]
    in_hands = face_up = 0
    for at in range(HELD, HANDS):
        in_hands |= game[at]
    for slot in range(OWN, PILES):
        face_up |= game[slot]
    game[SEAT] = seat + 1 if seat + 1 < players else 0
    game[TURNS_LEFT] -= 1
    goes_on = in_hands and face_up and game[IDLE] < players and game[TURNS_LEFT]
    game[PHASE] = PLAY if goes_on else OVER
