"""The best play of a hand. A property test holds it to the plain rules.

It leaves out runs longer than the deck was compiled for, and a kind of play that seldom scores
most: a new Action Card that touches nothing, and whose first few cards lengthen no other run.
"""

from cobblekey.bots.cards.compiled.automata import (
    ENDS,
    FIRST_ACTION,
    GOES_ON,
    POINTS,
    SOLVED,
    START,
    WILD,
)
from cobblekey.bots.cobble.compiled.board import (
    EMPTY,
    SIDE,
    STEPS,
    WRONG,
    is_number,
    line_points,
    read,
)
from cobblekey.bots.jit import Array, inner
from cobblekey.cards.hands import FULL_HAND

# A play has the cell for each card of the hand, or 0, and then these.
SCORE, GAIN, PLAY_SIZE = range(FULL_HAND, FULL_HAND + 3)
SCALE = 10
"""A gain is in tenths of a point: the score, less the cost of the cards that it uses."""

# An opening is a run to add cards to: its first gap, and what is known up to there. HOME and USED
# are the cell and the hand's bit of a new Action Card, and FEWEST is how many cards must follow.
GAP, STEP, STATE, SO_FAR, HOME, USED, FEWEST, OPENING_SIZE = range(8)
REACH = 3
"""How far from a crossing a new Action Card is tried."""
OPENINGS_PER_CARD = len(STEPS) * (1 + 2 * REACH * FULL_HAND)

# A prefix is a run being tried. MASK has a bit for each card used, and ORDER three for each laid.
PREFIX_STATE, MASK, ORDER, PREFIX_SCORE, PREFIX_SIZE = range(5)
MAX_PREFIXES = 2000
"""More than the orders of any cards out of six."""


@inner
def best_play(
    board: Array,
    cells: Array,
    hand: Array,
    costs: Array,
    cards: Array,
    states: Array,
    openings: Array,
    prefixes: Array,
    play: Array,
) -> None:
    """Put the play that gains most in ``play``, which must be all zeros, as a pass is.

    ``cells`` are those that hold cards, and ``costs`` is indexed by the mask of the cards used.
    """
    play[GAIN] = WRONG
    symbols = 0
    for card in hand:
        if card < FIRST_ACTION:
            symbols |= 1 << card
    count = 0
    for cell in cells:
        if board[cell] == WILD:
            _replace(board, hand, costs, cards, states, cell, play)
        for step in STEPS:
            if board[cell] >= FIRST_ACTION:
                count = _old_run(board, hand, symbols, cards, states, cell, step, openings, count)
            elif _is_first_beside(board, cell + step, step):
                count = _new_action(
                    board, hand, symbols, costs, cards, states, cell + step, openings, count, play
                )
    for at in range(count):
        _fill(board, hand, symbols, costs, cards, states, openings[at], prefixes, play)
    if play[GAIN] == WRONG:
        play[GAIN] = 0


@inner
def _is_best(play: Array, score: int, cost: int) -> bool:
    """If so, the play is cleared for its cells to be written."""
    if score < 0 or SCALE * score - cost <= play[GAIN]:
        return False
    play[SCORE], play[GAIN] = score, SCALE * score - cost
    for at in range(FULL_HAND):
        play[at] = 0
    return True


@inner
def _replace(
    board: Array, hand: Array, costs: Array, cards: Array, states: Array, cell: int, play: Array
) -> None:
    for at, card in enumerate(hand):
        if WILD < card < FIRST_ACTION:
            score = 0
            for step in (SIDE, 1):
                score += line_points(board, cards, states, cell, step, card)
            if _is_best(play, score, costs[1 << at]):
                play[at] = cell


@inner
def _old_run(
    board: Array,
    hand: Array,
    symbols: int,
    cards: Array,
    states: Array,
    home: int,
    step: int,
    openings: Array,
    count: int,
) -> int:
    """Add the openings at the end of a run: its own, and those of new runs that cross it there."""
    action = board[home]
    state, points, gap = read(board, cards, states, cards[action, START], home + step, step)
    if board[gap] != EMPTY or not states[state, GOES_ON] & symbols:
        return count
    count = _open(openings, count, gap, step, state, points + cards[action, POINTS], 0, 0, 1)
    if not states[state, ENDS] & symbols:
        return count
    across = SIDE + 1 - abs(step)
    for way in (across, -across):
        for away in range(1, REACH + 1):
            cell = gap - away * way
            if board[cell] != EMPTY:
                break
            if max(board[cell - way], board[cell + step], board[cell - step]) < 0:
                for at, card in enumerate(hand):
                    start, points = cards[card, START], cards[card, POINTS]
                    if states[start, GOES_ON] & symbols:
                        count = _open(
                            openings, count, cell + way, way, start, points, cell, 1 << at, away
                        )
    return count


@inner
def _is_first_beside(board: Array, cell: int, came_by: int) -> bool:
    """Whether an Action Card could go here. It is True for only one of the cell's neighbours."""
    if board[cell] != EMPTY:
        return False
    first = 0
    for step in STEPS:
        if board[cell - step] >= FIRST_ACTION:
            return False
        if board[cell - step] >= 0:
            first = step
    return first == came_by


@inner
def _new_action(
    board: Array,
    hand: Array,
    symbols: int,
    costs: Array,
    cards: Array,
    states: Array,
    home: int,
    openings: Array,
    count: int,
    play: Array,
) -> int:
    """Try each Action Card of the hand alone in a cell, and add the openings of its runs."""
    for at, card in enumerate(hand):
        if card < FIRST_ACTION:
            continue
        start, own = cards[card, START], cards[card, POINTS]
        score = wrong = wrong_step = 0
        for step in STEPS:
            if board[home + step] >= 0:
                state, points, _ = read(board, cards, states, start, home + step, step)
                score += own + points
                if not states[state, SOLVED]:
                    wrong += 1 if state else 2
                    wrong_step = step
        if not wrong and _is_best(play, score, costs[1 << at]):
            play[at] = home
        # New cards can mend one run, if it is not dead already.
        for step in STEPS:
            if not wrong or (wrong == 1 and step == wrong_step):
                state, _, gap = read(board, cards, states, start, home + step, step)
                if board[gap] == EMPTY and states[state, GOES_ON] & symbols:
                    so_far = score + own if gap == home + step else score
                    count = _open(openings, count, gap, step, state, so_far, home, 1 << at, 1)
    return count


@inner
def _open(
    openings: Array,
    count: int,
    gap: int,
    step: int,
    state: int,
    so_far: int,
    home: int,
    used: int,
    fewest: int,
) -> int:
    row = openings[count]
    row[GAP], row[STEP], row[STATE], row[SO_FAR] = gap, step, state, so_far
    row[HOME], row[USED], row[FEWEST] = home, used, fewest
    return count + 1


@inner
def _fill(
    board: Array,
    hand: Array,
    symbols: int,
    costs: Array,
    cards: Array,
    states: Array,
    opening: Array,
    prefixes: Array,
    play: Array,
) -> None:
    """Breadth first along the line: ``prefixes[first:end]`` are the live ones that reach a cell."""
    cell, step = opening[GAP], opening[STEP]
    across = SIDE + 1 - abs(step)
    prefixes[0, PREFIX_STATE], prefixes[0, MASK] = opening[STATE], opening[USED]
    prefixes[0, ORDER], prefixes[0, PREFIX_SCORE] = 0, opening[SO_FAR]
    first, end, laid = 0, 1, 0
    while board[cell] == EMPTY:
        wanted = 0
        for old in range(first, end):
            wanted |= states[prefixes[old, PREFIX_STATE], GOES_ON]
        if not wanted & symbols:
            return
        crosses = max(board[cell + across], board[cell - across]) >= 0
        new, after = end, cell
        for at, card in enumerate(hand):
            if card >= FIRST_ACTION or not wanted >> card & 1:
                continue
            score = cards[card, POINTS]
            if crosses:
                score += line_points(board, cards, states, cell, across, card)
            for old in range(first, end if score >= 0 else first):
                state = states[prefixes[old, PREFIX_STATE], card]
                if state and not prefixes[old, MASK] >> at & 1:
                    state, points, after = read(board, cards, states, state, cell + step, step)
                    prefixes[new, PREFIX_STATE] = state
                    prefixes[new, MASK] = prefixes[old, MASK] | 1 << at
                    prefixes[new, ORDER] = prefixes[old, ORDER] << 3 | at
                    prefixes[new, PREFIX_SCORE] = prefixes[old, PREFIX_SCORE] + score + points
                    new += 1
        first, end, laid, cell = end, new, laid + 1, after
        if laid >= opening[FEWEST]:
            for at in range(first, end):
                if states[prefixes[at, PREFIX_STATE], SOLVED]:
                    _finish(board, hand, costs, cards, states, opening, prefixes[at], cell, play)


@inner
def _finish(
    board: Array,
    hand: Array,
    costs: Array,
    cards: Array,
    states: Array,
    opening: Array,
    prefix: Array,
    after: int,
    play: Array,
) -> None:
    """Weigh a run that solves its card. If it ends at another, it must solve that one too."""
    step, score = opening[STEP], prefix[PREFIX_SCORE]
    if board[after] >= FIRST_ACTION:
        state, order = cards[board[after], START], prefix[ORDER]
        score += cards[board[after], POINTS]
        for cell in range(after - step, opening[GAP] - step, -step):
            card = board[cell]
            if not is_number(card):
                card, order = hand[order & 7], order >> 3
            state = states[state, card]
            score += cards[card, POINTS]
        state, points, _ = read(board, cards, states, state, opening[GAP] - step, -step)
        score += points if states[state, SOLVED] else WRONG
    if _is_best(play, score, costs[prefix[MASK]]):
        order = prefix[ORDER]
        for cell in range(after - step, opening[GAP] - step, -step):
            if not is_number(board[cell]):
                play[order & 7] = cell
                order >>= 3
        for at in range(len(hand)):
            if opening[USED] >> at & 1:
                play[at] = opening[HOME]
