"""Bayesian inference of a rival's keys, from the ones that its turns have headed for."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from cobblekey.bots.codinca.compiled.distances import FAR, place
from cobblekey.bots.codinca.history import Turn
from cobblekey.bots.jit import Array, ints
from cobblekey.games.codinca.keys import GROUPS, KEYS_TO_WIN, arrangement, group_of
from cobblekey.games.codinca.position import Position, Setup

WOULD_SPEND = 4 * KEYS_TO_WIN
"""In a deal's row, the first column of cards to spend. Before it are four keys for each seat."""


class OpponentModel(NamedTuple):
    """A kind of player: its prior ``share``, and its turns' likelihoods beside a perfect one."""

    share: float
    waste: tuple[float, ...]
    """Indexed by the number of actions that the turn wasted."""
    missed_key: float
    spends: bool
    missed_card: float
    """For a turn on which a Spirit Card would have claimed a key."""


# People block, blunder and forget their cards, so no turn rules a hand out.
OPPONENT_MODELS = (
    OpponentModel(0.2, (1, 0.03, 0.01, 0.01), missed_key=0.3, spends=False, missed_card=1),
    OpponentModel(0.3, (1, 0.03, 0.01, 0.01), missed_key=0.3, spends=True, missed_card=0.3),
    OpponentModel(0.5, (0.6, 0.25, 0.1, 0.05), missed_key=0.2, spends=True, missed_card=0.5),
)


class ObservedTurn(NamedTuple):
    """A rival's turn: its place before and after, and the keys held then that are claimed now."""

    before: int
    after: int
    since_claimed: tuple[int, ...]
    had_cards: bool


class Evidence(NamedTuple):
    """What is known of one rival, which holds a key from each of ``holds`` of the ``groups``."""

    seat: int
    holds: int
    spirits: int
    has_spent: bool
    groups: tuple[tuple[int, ...], ...]
    observed: tuple[ObservedTurn, ...]


def evidence(
    setup: Setup, position: Position, seat: int, spirits: int, turns: Sequence[Turn]
) -> Evidence:
    """``turns`` go from the latest back."""
    keys, cards = setup.material.keys, position.cards
    seen = {key for held in cards.keys + cards.claimed for key in held} | {*cards.ruled_out[seat]}
    groups = [
        tuple(n for n, key in enumerate(keys) if group_of(key) == group and key not in seen)
        for group in GROUPS
        if group not in map(group_of, cards.claimed[seat])
    ]
    groups = [group for group in groups if group]
    count = KEYS_TO_WIN - position.scores[seat]
    if len(groups) < count:
        # A written position that no deal could give.
        groups = [tuple(range(len(keys)))[first::count] or (0,) for first in range(count)]
    start = setup.mask_starts[seat]
    observed = []
    claimed: list[int] = []
    held = spirits
    for turn in turns:
        if turn.seat != seat:
            continue
        held += sum(event.verb in ("push", "rotate", "trap") for event in turn.events)
        if turn.claimed:
            claimed.append(keys.index(turn.claimed))
        else:
            before = place(arrangement(turn.before, start))
            after = place(arrangement(turn.after, start))
            observed.append(ObservedTurn(before, after, tuple(claimed), held > 0))
    return Evidence(seat, count, spirits, held > spirits, tuple(groups), tuple(observed))


def weighed_hands(rival: Evidence, table: Array) -> tuple[Array, Array]:
    """Every hand that a rival could hold, and each one's chance under each opponent model."""
    hands = _hands(rival.groups, rival.holds)
    shares = [
        model.share if model.spends or not rival.has_spent else 0.0 for model in OPPONENT_MODELS
    ]
    odds = np.outer(shares, np.ones(len(hands)))
    for turn in rival.observed:
        before, after, with_card = (
            np.minimum(steps[hands].min(axis=1), steps[list(turn.since_claimed)].min(initial=FAR))
            for steps in (
                table[:, 0, turn.before],
                table[:, 0, turn.after],
                table[:, 1, turn.before],
            )
        )
        wasted = after - np.maximum(before - 2, 0)
        for row, model in zip(odds, OPPONENT_MODELS, strict=True):
            row *= np.take(model.waste, wasted, mode="clip")
            row[before <= 2] *= model.missed_key
            row[(with_card <= 2) & turn.had_cards] *= model.missed_card
    return hands, odds / odds.sum()


@lru_cache(maxsize=64)
def _hands(groups: tuple[tuple[int, ...], ...], holds: int) -> Array:
    return ints([hand for chosen in combinations(groups, holds) for hand in product(*chosen)])


def deal(rivals: Sequence[Evidence], table: Array, count: int, rng: np.random.Generator) -> Array:
    """Likely deals, a row each. Rivals are sampled separately, so two may get the same key."""
    deals = np.zeros((count, WOULD_SPEND + 4), np.int64)
    spends = ints([model.spends for model in OPPONENT_MODELS])
    for rival in rivals:
        hands, chances = weighed_hands(rival, table)
        model, hand = np.divmod(rng.choice(chances.size, count, p=chances.ravel()), len(hands))
        first = KEYS_TO_WIN * rival.seat
        deals[:, first : first + rival.holds] = hands[hand]
        deals[:, WOULD_SPEND + rival.seat] = spends[model] * rival.spirits
    return deals
