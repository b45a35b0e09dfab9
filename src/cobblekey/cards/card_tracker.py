"""Card tracking: what a seat can infer about hidden cards from its log, and deals that fit it.

A card that was seen going into a hand or under a pile leaves a clue: the places where it could
be by now. A place is a seat's hand, or a pile with a slot counted from the first card drawn.
"""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from cobblekey.cards.hands import ACTION, NUMBER, PILES, Cards, Hands, pile_of
from cobblekey.cards.position import Observation
from cobblekey.core.log import Event

Place = int | tuple[str, int]


class CardTracker:
    """The clues in one seat's log."""

    def __init__(self, seat: int | None, log: Iterable[Event]) -> None:
        self._seat = seat
        self._clues: list[tuple[str, set[Place]]] = []
        self._drawn = dict.fromkeys(PILES, 0)
        for event in log:
            self._track(event)

    def _track(self, event: Event) -> None:
        seat, facts = event.seat, event.facts
        seen = event.secrets.get("cards")
        if seat is None:
            # A redeal shuffles every card.
            self._clues = []
            return
        match event.verb:
            case "lay" | "replace" | "solve":
                self._move({seat}, [], facts["cards"])
            case "take_back" | "take_asterisk":
                self._move(set(), [seat] * len(facts["cards"]), facts["cards"])
            case "draw":
                self._draw(seat, NUMBER, facts["numbers"], seen)
                self._draw(seat, ACTION, facts["actions"], seen)
            case "exchange":
                given, taken = (None, None) if seen is None else (seen[:1], seen[1:])
                self._put_under(seat, facts["gave"], facts["under"], 1, given)
                self._draw(seat, facts["took"], 1, taken)
            case "give":
                self._move({seat}, [facts["to"]] * facts["count"], seen)
            case "discard":
                self._put_under(seat, NUMBER, facts["under"], facts["count"], seen)

    def _draw(self, seat: int, pile: str, count: int, seen: Sequence[str] | None) -> None:
        slots: set[Place] = {(pile, self._drawn[pile] + depth) for depth in range(count)}
        self._drawn[pile] += count
        cards = None if seen is None else [card for card in seen if pile_of(card) == pile]
        self._move(slots, [seat] * count, cards)
        for _, places in self._clues:
            places -= slots

    def _put_under(
        self, seat: int, pile: str, under: int, count: int, seen: Sequence[str] | None
    ) -> None:
        self._move({seat}, [(pile, self._drawn[pile] + under + n) for n in range(count)], seen)

    def _move(self, source: set[Place], ends: Sequence[Place], seen: Sequence[str] | None) -> None:
        """Update the clues for cards that moved. ``seen`` is None if they moved face down."""
        if seen is None:
            for _, places in self._clues:
                if places & source:
                    places.update(ends)
            return
        for card in seen:
            alike = [clue for clue in self._clues if clue[0] == card and clue[1] & source]
            if alike:
                # Any copy may be the one that moved, so the rest inherit where this one could be.
                self._clues.remove(alike[0])
                for _, places in alike[1:]:
                    places |= alike[0][1]
        moved = zip(seen, ends, strict=False)
        self._clues += [(card, {end}) for card, end in moved if end != self._seat]

    def located(self) -> list[tuple[str, int | None]]:
        """The hidden cards that can be in only one place: a seat's hand, or None for a pile."""
        sure = [(card, next(iter(places))) for card, places in self._clues if len(places) == 1]
        return [(card, place if isinstance(place, int) else None) for card, place in sure]

    def deal(
        self,
        observation: Observation[Any],
        unseen: Counter[str],
        rng: random.Random,
        *,
        blanks: bool = False,
    ) -> tuple[Hands, Cards, Cards]:
        """The hands and both piles, with the unseen cards dealt at random around the clues.

        With ``blanks``, only the clues are dealt, and every other card is the name of its pile.
        """
        hands: list[list[str]] = [[] for _ in observation.held]
        piles: dict[str, list[str]] = {pile: [] for pile in PILES}
        for side, pile in enumerate(PILES):
            slots: list[Place] = [
                (pile, self._drawn[pile] + n) for n in range(observation.piles[side])
            ]
            for seat, held in enumerate(observation.held):
                if seat != observation.seat:
                    slots += [seat] * held[side]
            cards = Counter({card: n for card, n in unseen.items() if pile_of(card) == pile})
            clues = self._place_clues(slots, cards, rng)
            rest = [pile] * len(slots) if blanks else _shuffled(cards, rng)
            for slot, place in enumerate(slots):
                card = clues[slot] if slot in clues else rest.pop()
                if isinstance(place, int):
                    hands[place].append(card)
                else:
                    piles[pile].append(card)
        if observation.seat is not None:
            hands[observation.seat] = list(observation.hand)
        dealt = tuple(tuple(sorted(hand)) for hand in hands)
        return dealt, tuple(piles[NUMBER]), tuple(piles[ACTION])

    def _place_clues(
        self, slots: Sequence[Place], cards: Counter[str], rng: random.Random
    ) -> dict[int, str]:
        """Take each clue's card from ``cards``, and find it a slot by bipartite matching."""
        order = list(range(len(slots)))
        taken: dict[int, tuple[str, set[Place]]] = {}

        def assign(clue: tuple[str, set[Place]], visited: set[int]) -> bool:
            for slot in order:
                if slots[slot] in clue[1] and slot not in visited:
                    visited.add(slot)
                    if slot not in taken or assign(taken[slot], visited):
                        taken[slot] = clue
                        return True
            return False

        for clue in self._clues:
            if cards[clue[0]]:
                rng.shuffle(order)
                if assign(clue, set()):
                    cards[clue[0]] -= 1
        return {slot: card for slot, (card, _) in taken.items()}


def _shuffled(cards: Counter[str], rng: random.Random) -> list[str]:
    shuffled = sorted(cards.elements())
    rng.shuffle(shuffled)
    return shuffled
