"""The class deck, which is the pupils' approved cards, and who wrote each card at a table."""

import math
import re
from collections.abc import Mapping

from cobblekey.cards.deck import (
    MAX_COPIES,
    ActionCardJson,
    DeckJson,
    action_entries,
    standard_deck,
)
from cobblekey.learning.lessons import MIN_ACTION_CARDS
from cobblekey.server.classes.state import ClassState
from cobblekey.tables.errors import Conflict

_ID = re.compile(r"P(\d{1,9})[a-z]*")
"""A card's number, and then the letters that tell its copies apart."""


def approved_cards(state: ClassState) -> DeckJson:
    """One of each, with the standard Number Cards."""
    cards: list[ActionCardJson] = [
        {"id": f"P{card.number}", **card.text, "copies": 1, "face": [], "concept": "", "level": 0}
        for card in state.handed.with_status("approved")
    ]
    if not cards:
        raise Conflict("class_deck_empty")
    return {**standard_deck().to_json(), "name": state.name, "actions": cards}


def playable(state: ClassState) -> DeckJson:
    """With enough copies for any table."""
    deck = approved_cards(state)
    cards = deck["actions"]
    if len(cards) * MAX_COPIES < MIN_ACTION_CARDS:
        cards += [{**card, "id": f"{card['id']}x"} for card in cards]
    copies = math.ceil(MIN_ACTION_CARDS / len(cards))
    return {**deck, "actions": [{**card, "copies": copies} for card in cards]}


def authors(state: ClassState, material: Mapping[str, object]) -> dict[str, str]:
    """Nicknames by card id. No table stores them, so they follow a rename or a removal."""
    names = {}
    for card in action_entries(material):
        if found := _ID.fullmatch(card["id"]):
            pupil = state.handed.writers.get((int(found[1]), card["code"]))
            if pupil is not None and pupil in state.pupils:
                names[card["id"]] = state.pupils[pupil].name
    return names


def with_authors(state: ClassState, material: Mapping[str, object]) -> Mapping[str, object]:
    """A table's cards, to be drawn."""
    if not (names := authors(state, material)):
        return material
    cards = [{**card, "author": names.get(card["id"], "")} for card in action_entries(material)]
    return {**material, "actions": cards}
