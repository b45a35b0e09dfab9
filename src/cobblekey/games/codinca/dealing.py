"""Dealing the cards: for a new game, or at random to fit what one seat knows."""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice, product

from cobblekey.core.chance import Chance
from cobblekey.core.errors import BadSetup
from cobblekey.core.log import Event
from cobblekey.games.codinca import fair_start
from cobblekey.games.codinca.actions import Pattern
from cobblekey.games.codinca.keys import GROUPS, KEYS_TO_WIN, group_of, in_order
from cobblekey.games.codinca.observation import Observation
from cobblekey.games.codinca.position import Cards, PerSeat, Position, Setup

SPIRITS_EACH = 3


def deal(setup: Setup, first: int | None, chance: Chance) -> Position:
    material = setup.material
    seats = range(len(setup.elements))

    def take(pile: Sequence[str], each: int, field: str) -> list[list[str]]:
        left = list(pile)
        needed = each * len(seats)
        if len(left) < needed:
            raise BadSetup("codinca_too_few", field=field, found=len(left), needed=needed)
        shares: list[list[str]] = [[] for _ in seats]
        for share in shares:
            for _ in range(each):
                share.append(chance.pick(left))
                left.remove(share[-1])
        return shares

    if setup.fair_start:
        keys = fair_start.deal_keys(material.keys, len(seats), chance)
    else:
        by_group = [
            take([key for key in material.keys if group_of(key) == group], 1, f"keys.{group}")
            for group in GROUPS
        ]
        keys = tuple(tuple(dealt[seat][0] for dealt in by_group) for seat in seats)
    hands = take(material.cards, SPIRITS_EACH, "traps")
    spirits = tuple(tuple(sorted(hand, key=material.cards.index)) for hand in hands)
    traps = material.traps
    if setup.blind_traps:
        traps = tuple(traps[material.cards.index(card)] for card in chance.shuffle(material.cards))
    if first is None:
        first = int(chance.pick([str(seat) for seat in seats]))
    nothing = ((),) * len(seats)
    cards = Cards(keys, nothing, nothing, spirits, traps)
    return Position(material.layout, first, (0,) * len(seats), cards)


def determinize(
    setup: Setup, observation: Observation, log: Sequence[Event], rng: random.Random
) -> Position:
    cards = observation.known.cards._replace(
        keys=_sample_keys(setup, observation, rng),
        spirits=_sample_spirits(setup, observation, log, rng),
        traps=_sample_traps(setup, log, rng),
    )
    return observation.known._replace(cards=cards)


def _sample_keys(setup: Setup, observation: Observation, rng: random.Random) -> PerSeat:
    cards = observation.known.cards
    seen = {key for held in cards.keys + cards.claimed for key in held}
    wanted = {
        seat: KEYS_TO_WIN - score
        for seat, score in enumerate(observation.known.scores)
        if seat != observation.seat
    }
    possible = {
        seat: [
            key
            for key in _shuffled(setup.material.keys, rng)
            if key not in cards.ruled_out[seat] and key not in cards.claimed[seat]
        ]
        for seat in wanted
    }
    unseen = {seat: [key for key in possible[seat] if key not in seen] for seat in wanted}
    group_choices = []
    for seat, count in wanted.items():
        open_groups = [g for g in GROUPS if g not in map(group_of, cards.claimed[seat])]
        group_choices.append(list(combinations(_shuffled(open_groups, rng), count)))
    tries = (
        (dict(zip(wanted, groups, strict=True)), candidates)
        for candidates in _candidate_keys(setup, cards, unseen, rng)
        for groups in product(*group_choices)
    )
    for groups, candidates in tries:
        if dealt := _one_key_a_group(groups, candidates, rng):
            break
    else:
        # Fallback for a loaded position that no deal could give, such as one with shared keys.
        dealt = {seat: possible[seat][:count] for seat, count in wanted.items()}
    return tuple(in_order(dealt.get(seat, list(held))) for seat, held in enumerate(cards.keys))


def _candidate_keys(
    setup: Setup, known: Cards, unseen: Mapping[int, list[str]], rng: random.Random
) -> Iterator[Mapping[int, list[str]]]:
    """What each rival may hold: under each split that a fair start allows, and then under none."""
    if setup.fair_start:
        splits = fair_start.even_splits(setup.material.keys, len(known.keys))
        seen = [
            (seat, key)
            for seat, held in enumerate(known.keys)
            for key in held + known.claimed[seat]
        ]
        for split in rng.sample(splits, len(splits)):
            if all(fair_start.fits(split, seat, key) for seat, key in seen):
                yield {
                    seat: [key for key in keys if fair_start.fits(split, seat, key)]
                    for seat, keys in unseen.items()
                }
    yield unseen


def _one_key_a_group(
    groups: Mapping[int, Sequence[str]], unseen: Mapping[int, list[str]], rng: random.Random
) -> dict[int, list[str]] | None:
    """A distinct key for each seat in each of its groups, or None if there is no such deal."""
    dealt: dict[int, list[str]] = {seat: [] for seat in groups}
    for group in GROUPS:
        seats = [seat for seat in groups if group in groups[seat]]
        rng.shuffle(seats)
        choices = [[key for key in unseen[seat] if group_of(key) == group] for seat in seats]
        keys = next((keys for keys in product(*choices) if len(set(keys)) == len(keys)), None)
        if keys is None:
            return None
        for seat, key in zip(seats, keys, strict=True):
            dealt[seat].append(key)
    return dealt


def _sample_spirits(
    setup: Setup, observation: Observation, log: Sequence[Event], rng: random.Random
) -> PerSeat:
    cards = setup.material.cards
    hands = observation.known.cards.spirits
    seen = [card for hand in hands for card in hand]
    seen += [event.facts.get("card") or event.secrets.get("card", "") for event in log]
    pile = iter(_shuffled([card for card in cards if card not in seen], rng))
    dealt = list(hands)
    for seat, count in enumerate(observation.spirit_counts):
        if seat != observation.seat:
            dealt[seat] = tuple(sorted(islice(pile, count), key=cards.index))
    return tuple(dealt)


def _sample_traps(setup: Setup, log: Sequence[Event], rng: random.Random) -> tuple[Pattern, ...]:
    material = setup.material
    if not setup.blind_traps:
        return material.traps
    shown = {e.facts["card"]: tuple(e.facts["pattern"]) for e in log if e.verb == "trap"}
    unseen = list(material.traps)
    for pattern in shown.values():
        unseen.remove(pattern)
    rng.shuffle(unseen)
    return tuple(shown[card] if card in shown else unseen.pop() for card in material.cards)


def _shuffled(cards: Sequence[str], rng: random.Random) -> list[str]:
    return rng.sample(cards, len(cards))
