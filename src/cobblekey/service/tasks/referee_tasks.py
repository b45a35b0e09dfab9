"""Reading a deck for the referee page. It runs in a worker process."""

from typing_extensions import TypedDict

from cobblekey.art import ActionCardArt, action_cards
from cobblekey.cards.deck import ActionCard, read_deck, standard_deck
from cobblekey.cards.translation import translated_card


class RefereeDeck(TypedDict):
    """``copies`` has the printed ids of each of the ``actions``. ``points`` is by Number Card."""

    actions: dict[str, ActionCardArt]
    copies: dict[str, list[str]]
    points: dict[str, int]


def referee_deck(material: object, language: str) -> RefereeDeck:
    """Each design once, under its first copy's id. ``material`` is None for the standard deck."""
    deck = standard_deck() if material is None else read_deck(material)
    by_design: dict[ActionCard, list[str]] = {}
    for card in sorted(deck.actions.values(), key=lambda card: card.id):
        by_design.setdefault(card._replace(id=""), []).append(card.id)
    copies = {ids[0]: ids for ids in by_design.values()}
    designs = [translated_card(deck.actions[first].to_json(), language) for first in copies]
    return {
        "actions": action_cards({"actions": designs}),
        "copies": copies,
        "points": dict(deck.points),
    }
