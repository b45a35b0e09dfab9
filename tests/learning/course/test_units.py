"""A unit's steps and questions."""

import pytest

from cobblekey.cards.deck import ONE_CARD_KINDS
from cobblekey.cards.families import family_cards
from cobblekey.cards.language import compile_card
from cobblekey.cards.numbers import FACES
from cobblekey.core.messages import catalogue
from cobblekey.learning.concepts import CONCEPTS
from cobblekey.learning.course.questions import QUESTIONS, questions
from cobblekey.learning.course.units import units

each_unit = pytest.mark.parametrize("unit", units().values(), ids=units())


@each_unit
def test_a_unit_has_its_words(unit):
    parts = ["title", "about", *(step.name for step in unit.steps)]
    keys = [f"course.{unit.id}.{part}" for part in parts]
    keys += [f"course.rule.{rule}" for rule in unit.rules]
    assert [key for key in keys if key not in catalogue()] == []
    assert set(unit.concepts) <= set(CONCEPTS)


def test_the_course_uses_both_card_games():
    assert {unit.game for unit in units().values()} == {"cobble", "league"}


@each_unit
def test_each_step_has_examples_on_both_sides_that_differ_in_one_card(unit):
    for step in unit.steps:
        program = compile_card(step.code, step.kind in ONE_CARD_KINDS)
        verdicts = {run: program.run([FACES[card] for card in run]) for run in step.runs}
        assert [verdict.error for verdict in verdicts.values() if verdict.error] == []
        solving = [run for run in step.runs if verdicts[run].solved]
        missing = [run for run in step.runs if not verdicts[run].solved]
        differences = [
            sum(a != b for a, b in zip(one, other, strict=False)) + abs(len(one) - len(other))
            for one in solving
            for other in missing
        ]
        assert 1 in differences, step.name


@each_unit
def test_questions_repeat_by_seed_and_range_over_the_units_cards(unit):
    asked = questions(unit, 1)
    assert asked == questions(unit, 1)
    assert len(asked) == QUESTIONS
    assert {question.card.unit for question in asked} == {unit.id}
    assert len({question.card.id for question in asked}) >= 10


def test_a_run_does_not_give_its_answer_away():
    asked = [question for seed in range(40) for question in questions(units()["comparisons"], seed)]
    high = [question for question in asked if FACES[question.run[0]].value > 3]
    for some in (asked, high):
        assert 0.42 < sum(question.solves for question in some) / len(some) < 0.58


@pytest.mark.slow
def test_any_card_can_come_back_as_a_question():
    cards = list(family_cards().values())
    for at in range(0, len(cards), 3):
        reviews = cards[at : at + 3]
        asked = questions(units()["equals"], at, reviews)
        assert all(card in [question.card for question in asked] for card in reviews)
