"""The house rule ``level``: a deck of the easier Action Cards alone."""

from collections.abc import Iterator
from itertools import count, cycle, islice

from cobblekey.cards.deck import ActionCard, Deck
from cobblekey.cards.numbers import ASTERISK
from cobblekey.core.errors import BadSetup


def up_to_level(deck: Deck, level: int, needed: int) -> Deck:
    """The cards up to a level and those with none, with copies if there are under ``needed``.

    A record holds the result and passes it through here again, which changes nothing.
    """
    kept = [card for card in deck.actions.values() if card.level <= level]
    if not kept:
        raise BadSetup("deck_no_level", level=level)
    kept += list(islice(_copies(deck, kept), max(0, needed - len(kept))))
    return Deck(kept, deck.numbers, deck.points["b0"], deck.points[ASTERISK], deck.name)


def _copies(deck: Deck, cards: list[ActionCard]) -> Iterator[ActionCard]:
    """One more of each card in turn, each with an id that is not taken: ``C1x2``, ``C1x3``."""
    taken = set(deck.spellings)
    for card in cycle(cards):
        names = (f"{card.id}x{number}" for number in count(2))
        name = next(name for name in names if name.lower() not in taken)
        taken.add(name.lower())
        yield card._replace(id=name)
