"""What is made for a unit tests that unit's cards, and shows nothing that is taught later."""

import pytest

from benchmarks.puzzles import faults
from cobblekey import new_game, puzzle
from cobblekey.cards.deck import standard_deck
from cobblekey.learning import lessons
from cobblekey.learning.concepts import CONCEPTS
from cobblekey.learning.course.units import units
from cobblekey.learning.puzzles import KINDS, LEVELS
from cobblekey.printing import Worksheets
from tests.learning.syntax import taught_by, used_by

OF_CARDS = [kind for kind in KINDS if kind != "key"]
each_unit = pytest.mark.parametrize("unit", units().values(), ids=units())


def assert_taught(unit, codes):
    assert codes
    for code in codes:
        assert used_by(code) <= taught_by(unit), code


def assert_suits(unit, made):
    assert made.card in {card.id for card in unit.cards}
    assert_taught(unit, [action["code"] for action in made.position["actions"].values()])


@each_unit
@pytest.mark.parametrize("kind", OF_CARDS)
def test_a_units_puzzles(unit, kind):
    made = [puzzle(kind, unit.number, level=level, topic=f"unit-{unit.id}") for level in LEVELS]
    for each in made:
        assert_suits(unit, each)
    assert faults(made[0]) == []


@each_unit
def test_a_units_worksheet(unit):
    sheets, made = Worksheets("cobble", 4, seed=1, topic=f"unit-{unit.id}"), []
    while len(made) < sheets.count:
        made.append(sheets.puzzle_after(made))
        assert_suits(unit, made[-1])


@each_unit
def test_a_units_class_deck(unit):
    deck = lessons.unit_deck(unit)
    assert_taught(unit, [card["code"] for card in deck["actions"]])
    for game in ("cobble", "league"):
        assert new_game(game, players=4, seed=1, deck=deck, level=1, rounds=6).legal_moves()


@each_unit
def test_a_units_quiz(unit):
    codes = [question["card"]["code"] for question in lessons.unit_quiz(unit, 1)]
    assert_taught(unit, codes)
    assert len(set(codes)) == len(codes) == lessons.UNIT_QUESTIONS


@pytest.mark.parametrize("concept", CONCEPTS)
def test_no_card_is_more_than_a_sixth_of_a_concepts_deck(concept):
    cards = lessons.concept_deck([concept])["actions"]
    assert len({card["code"] for card in cards}) == len(cards) >= 6
    assert len({card["copies"] for card in cards}) == 1


def test_a_card_that_suits_no_puzzle_gives_way_to_another():
    """Only four cards miss ``card.value != 3``, and level 2 wants eight to choose from."""
    for seed in range(20):
        assert faults(puzzle("asterisk", seed, level=2, topic="comparisons")) == []


@pytest.mark.parametrize("concept", CONCEPTS)
def test_every_concept_is_a_topic_and_keeps_its_standard_cards(concept):
    standard = {card.id for card in standard_deck().actions.values() if card.concept == concept}
    for kind in OF_CARDS:
        made = puzzle(kind, 1, level=1, topic=concept)
        assert made.concept == concept
        assert (made.card in standard) == bool(standard)
