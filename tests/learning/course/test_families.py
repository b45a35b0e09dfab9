"""Each unit has enough cards, all solvable and different, that use only what has been taught."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest

from cobblekey.art.lettering import MIN_FONT_SIZE, ROOM, ems
from cobblekey.cards.deck import ONE_CARD_KINDS, read_deck, standard_deck
from cobblekey.cards.families import extra_cards, family_cards
from cobblekey.cards.language import compile_card
from cobblekey.cards.numbers import FACES
from cobblekey.cards.translation import translated_card
from cobblekey.core.messages import languages
from cobblekey.decks.odds import odds
from cobblekey.learning.concepts import CONCEPTS
from cobblekey.learning.course.units import units
from cobblekey.learning.lessons import concept_deck
from cobblekey.learning.misreadings import MISREADINGS, misread
from tests.learning.syntax import taught_by, used_by

CARDS = list(family_cards().values())
WITH_EXTRAS = [*CARDS, *extra_cards().values()]
SINGLES = [(face,) for face in FACES.values()]
RUNS = SINGLES + Random(1).sample(list(product(FACES.values(), repeat=2)), 200)
RUNS += Random(2).sample(list(product(FACES.values(), repeat=3)), 200)
each_unit = pytest.mark.parametrize("unit", units().values(), ids=units())

# The first unit that teaches all that each misreading is about.
FIRST_SHOWN = {
    "strict-includes-equal": "comparisons",
    "or-equal-left-out": "comparisons",
    "comparison-reversed": "comparisons",
    "not-ignored": "comparisons",
    "remainder-as-division": "variables",
    "return-carries-on": "if-else",
    "and-as-or": "and-or",
    "or-as-and": "and-or",
    "counts-from-one": "lists",
    "loop-runs-once": "totals",
    "update-forgotten": "totals",
    "end-included": "for-loops",
    "last-case-wins": "match",
    "assigns-one-by-one": "dicts",
}


@cache
def program_of(name):
    card = {**family_cards(), **extra_cards()}[name]
    return compile_card(card.code, card.kind in ONE_CARD_KINDS)


def runs_for(program):
    return SINGLES if program.takes_one else RUNS


@cache
def accepted(program):
    return frozenset(run for run in runs_for(program) if program.run(run).solved)


def test_every_card_belongs_to_a_unit_and_a_concept():
    assert {card.unit for card in CARDS} == set(units())
    assert {card.concept for card in CARDS} <= set(CONCEPTS)


def test_the_cards_can_share_a_deck_with_the_standard_ones():
    actions = [*standard_deck().to_json()["actions"], *(card.to_json() for card in WITH_EXTRAS)]
    assert len(read_deck({"actions": actions}).actions) == len(actions)


@each_unit
def test_a_unit_has_twelve_cards_that_can_be_solved_and_missed(unit):
    assert len(unit.cards) >= 12
    for card in unit.cards:
        program = program_of(card.id)
        assert 0 < len(accepted(program)) < len(runs_for(program)), card.id


def test_the_extra_cards_can_be_solved_and_missed_and_differ():
    programs = [program_of(name) for name in extra_cards()]
    assert all(0 < len(accepted(each)) < len(runs_for(each)) for each in programs)
    assert len({accepted(each) for each in programs}) == len(programs)


def test_no_two_cards_accept_the_same_runs():
    alike = {}
    for card in CARDS:
        alike.setdefault(accepted(program_of(card.id)), []).append(card.id)
    assert [names for names in alike.values() if len(names) > 1] == []


@each_unit
def test_a_unit_uses_only_what_has_been_taught(unit):
    for code in [each.code for each in (*unit.cards, *unit.steps)]:
        assert used_by(code) <= taught_by(unit), code


@each_unit
def test_a_units_steps_show_all_that_its_cards_bring_in(unit):
    shown = set().union(*(used_by(step.code) for step in unit.steps))
    # A comparison is explained beside its mirror image.
    shown |= {"<", ">="} if {">", "<="} <= shown else set()
    for card in unit.cards:
        assert used_by(card.code) & set(unit.teaches) <= shown, card.id


@pytest.mark.parametrize(
    ("code", "untaught"),
    [
        ("return card.value > 4", {">"}),
        ("return card.value in [1, 2]", {"In", "List"}),
        ("n = len(card.colour)\nreturn n == 3", {"=", "len"}),
        ("return card.colour.upper() == 'RED'", {"Call", "Attribute"}),
    ],
)
def test_the_reader_of_syntax_finds_what_the_first_unit_lacks(code, untaught):
    assert used_by(code) - taught_by(units()["equals"]) == untaught


@pytest.mark.parametrize("name", MISREADINGS)
def test_a_misreading_changes_six_cards_and_one_as_soon_as_it_could(name):
    def is_changed(program):
        reading = misread(program, name)
        return reading and any(
            reading.run(run).solved != (run in accepted(program)) for run in runs_for(program)
        )

    changed = [card for card in CARDS if is_changed(program_of(card.id))]
    assert len(changed) >= 6
    assert min(units()[card.unit].number for card in changed) == units()[FIRST_SHOWN[name]].number


@pytest.mark.slow
def test_points_follow_the_odds():
    deck = read_deck({"actions": [card.to_json() for card in WITH_EXTRAS]})
    pile = Counter(deck.numbers)
    assert {card.id: card.points for card in WITH_EXTRAS} == {
        card.id: odds(deck.trees[card.id], pile).points for card in WITH_EXTRAS
    }


@pytest.mark.parametrize("language", languages())
def test_titles_differ_and_faces_fit(language):
    cards = [translated_card(card.to_json(), language) for card in WITH_EXTRAS]
    assert cards == [card.to_json(language) for card in WITH_EXTRAS]
    titles = Counter(card["title"] for card in cards)
    assert [title for title, count in titles.items() if count > 1 or len(title) > 60] == []
    lines = {line for card in cards for line in card["face"]}
    assert sorted(line for line in lines if not 0 < ems(line) * (MIN_FONT_SIZE + 2) <= ROOM) == []


@pytest.mark.parametrize("concept", ["equals", "variables", "if-else", "totals"])
def test_a_class_deck_draws_on_the_families(concept):
    names = {card["id"] for card in concept_deck([concept])["actions"]}
    assert names >= {card.id for card in CARDS if card.concept == concept}
    assert len(names) >= 8
