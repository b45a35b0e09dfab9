"""Tasks on a deck's Action Cards. They may run in a worker process."""

from collections.abc import Mapping

from cobblekey.art import ActionCardArt, action_cards
from cobblekey.cards.deck import action_entries
from cobblekey.cards.translation import translated_card
from cobblekey.coach.practice import PracticeBoard
from cobblekey.core import time_slice
from cobblekey.core.messages import DEFAULT_LANGUAGE
from cobblekey.service.json_text import to_text


def drawn_cards(material: Mapping[str, object], language: str) -> bytes:
    """``ActionCards`` as JSON, which for a large deck is many megabytes."""
    drawn: dict[str, ActionCardArt] = {}
    for card in action_entries(material):
        time_slice.check()
        drawn |= action_cards({"actions": [translated_card(card, language)]})
    return to_text({"actions": drawn}).encode()


def practice_cards(board: PracticeBoard, language: str) -> bytes:
    return drawn_cards(board.material(DEFAULT_LANGUAGE), language)


def practice_view(board: PracticeBoard) -> bytes:
    """``PracticeViewJson`` as JSON. It holds the whole deck."""
    return to_text({"view": board.view()}).encode()
