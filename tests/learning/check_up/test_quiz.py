"""The one-of-four quiz, which the check-up's question maker also makes."""

from statistics import mean

import pytest

from benchmarks.check_up_non_readers import MEASURES, Question
from benchmarks.check_up_readers import solves
from cobblekey.learning.lessons import quiz
from tests.learning.check_up.pupils import deck_of


@pytest.fixture(scope="module")
def marked():
    return [
        (Question(card["code"], card["kind"], tuple(map(tuple, item["choices"]))), item["answer"])
        for seed in range(8)
        for item in quiz(None, seed)
        for card in [item["card"]]
    ]


@pytest.mark.slow
def test_exactly_the_answer_solves_the_card(marked):
    for (code, kind, runs), answer in marked:
        assert len(set(runs)) == 4
        assert [at for at, run in enumerate(runs) if solves(code, kind, run)] == [answer]


@pytest.mark.slow
@pytest.mark.parametrize("sign", [1, -1], ids=["most", "least"])
@pytest.mark.parametrize("trick", MEASURES)
def test_no_look_picks_the_answer_on_cards_that_take_several(marked, trick, sign):
    def chance(question, answer):
        scores = [sign * MEASURES[trick](question, place) for place in range(4)]
        return (scores[answer] == max(scores)) / scores.count(max(scores))

    assert mean(chance(*each) for each in marked if len(each[0].runs[0]) > 1) < 0.35


def test_a_card_that_everything_or_nothing_solves_gives_no_question():
    assert quiz(deck_of("return True", "return False"), 1) == []


def test_a_seed_repeats_a_quiz():
    deck = deck_of("return card.value > 3")
    assert quiz(deck, 1) == quiz(deck, 1) != quiz(deck, 2)
