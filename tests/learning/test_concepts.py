import pytest

from cobblekey.cards.deck import standard_deck
from cobblekey.cards.families import family_cards
from cobblekey.core.messages import catalogue, languages
from cobblekey.learning.concepts import CONCEPTS


def test_the_course_lists_each_concept_of_our_own_cards_once():
    cards = [*standard_deck().actions.values(), *family_cards().values()]
    assert sorted(CONCEPTS) == sorted({card.concept for card in cards})


@pytest.mark.parametrize("language", languages())
def test_the_course_and_the_catalogue_name_the_same_concepts(language):
    worded = {key for key in catalogue(language) if key.startswith("concept.")}
    assert worded == {f"concept.{name}.{part}" for name in CONCEPTS for part in ("name", "about")}
