"""The standard cards in other languages, and a teacher's cards left alone."""

import pytest

from cobblekey.art.lettering import ROOM, ems
from cobblekey.cards.deck import standard_deck
from cobblekey.cards.translation import translated_card, translated_material, translated_refusal
from cobblekey.core.errors import IllegalMove
from cobblekey.core.messages import languages

MATERIAL = standard_deck().to_json()
GREEN = next(card for card in MATERIAL["actions"] if card["id"] == "F1")
MIN_READABLE = 14


def test_the_catalogue_has_the_english_of_the_deck_file():
    assert translated_material(MATERIAL, "en") == MATERIAL


@pytest.mark.parametrize("language", languages())
def test_titles_differ_and_faces_fit(language):
    cards = translated_material(MATERIAL, language)["actions"]
    assert len({card["title"] for card in cards}) == len(cards)
    assert all(len(card["face"]) <= 2 for card in cards)
    lines = [line for card in cards for line in card["face"]]
    assert [line for line in lines if not 0 < ems(line) * MIN_READABLE <= ROOM] == []


def test_only_the_title_and_face_are_translated():
    words = {"title": "Todas verdes", "face": ["todas", "▲"]}
    assert translated_card(GREEN, "es") == GREEN | words


@pytest.mark.parametrize("change", [{"title": "Grass"}, {"code": "return True"}])
def test_a_teachers_card_keeps_its_words(change):
    assert translated_card(GREEN | change, "es") == GREEN | change


def test_a_copy_of_a_standard_card_is_translated_too():
    assert translated_card(GREEN | {"id": "F1b"}, "es")["title"] == "Todas verdes"


def test_a_teachers_face_is_kept():
    assert translated_card(GREEN | {"face": ["grass"]}, "es")["face"] == ["grass"]


def test_a_refusal_names_cards_as_the_reader_sees_them():
    material = {"actions": [GREEN, GREEN | {"id": "Mine", "code": "return True"}]}
    cause = IllegalMove("cobble_asterisks_disagree", actions=["F1", "Mine"], titles=["All green"])
    error = IllegalMove("pending_illegal", cause=cause.to_json())
    assert translated_refusal(error, material, "es").endswith(": Todas verdes, All green.")
    assert translated_refusal(error, material, "en") == error.message()
