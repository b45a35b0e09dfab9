"""Cobblekey's own Action Cards: the standard ones, and those of the course's units."""

from functools import cache

from cobblekey.cards.deck import Deck, read_deck, standard_deck
from cobblekey.cards.families import family_cards


@cache
def own_deck() -> Deck:
    """One of each, with the standard Number Cards."""
    deck = standard_deck().to_json()
    deck["actions"] += [card.to_json() for card in family_cards().values()]
    return read_deck(deck)
