import json
import pickle
from dataclasses import replace
from datetime import date, timedelta

import pytest

import cobblekey
from benchmarks.puzzles import faults
from cobblekey import BadSetup, MalformedMove, puzzle
from cobblekey.cards.deck import KINDS as CARD_KINDS
from cobblekey.cards.deck import standard_deck
from cobblekey.cards.numbers import FACES
from cobblekey.learning.puzzles import KINDS, LEVELS, daily
from cobblekey.learning.puzzles.runs import examples

CARDS = standard_deck().actions
OF_CARDS = [kind for kind in KINDS if kind != "key"]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", KINDS)
def test_the_rules_agree_with_every_answer(kind, level):
    for seed in range(1 if level > 1 and kind in ("key", "best-play") else 4):
        assert faults(puzzle(kind, seed, level=level)) == []


@pytest.mark.parametrize("kind", KINDS)
def test_the_check_notices_a_missing_answer(kind):
    made = puzzle(kind, 1, level=1)
    assert faults(replace(made, answers=made.answers[1:])) == [made.answers[0]]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", OF_CARDS)
def test_every_card_has_a_puzzle_that_tests_it(kind, level):
    for card in CARDS.values():
        made = puzzle(kind, 0, level=level, topic=card.id)
        assert (made.card, made.concept) == (card.id, card.concept)
        if kind.endswith("play"):
            assert all(f"={card.id}" in answer for answer in made.answers)
        else:
            assert made.runs[0]["action"] == card.id


@pytest.mark.parametrize("kind", OF_CARDS)
def test_a_step_of_the_course_shows_no_card_from_a_later_one(kind):
    for last, topic in enumerate(CARD_KINDS):
        for level in LEVELS:
            made = puzzle(kind, 5, level=level, topic=topic)
            assert (CARDS[made.card].kind, CARDS[made.card].level) == (topic, level)
            assert {a["kind"] for a in made.position["actions"].values()} <= {
                *CARD_KINDS[: last + 1]
            }


def test_a_concept_with_no_easy_card_gives_its_easiest():
    made = puzzle("solves", 3, level=1, topic="recursion")
    assert (made.concept, CARDS[made.card].level) == ("recursion", 2)


def test_always_saying_yes_is_no_better_than_a_coin():
    assert 80 < sum(puzzle("solves", seed).is_right("yes") for seed in range(200)) < 120


@pytest.mark.parametrize("kind", KINDS)
def test_a_puzzle_is_repeated_by_its_own_fields(kind):
    made = puzzle(kind, 4)
    again = puzzle(made.kind, made.seed, level=made.level, topic=made.topic)
    assert made == again == pickle.loads(pickle.dumps(made)) != puzzle(kind, 5)
    assert json.loads(json.dumps(made.to_json())) == again.to_json()
    assert made.question("es") != made.question()


def test_an_answer_is_taken_in_any_spelling():
    best = puzzle("best-play", 1, level=2)
    _, *places = best.answers[0].split()
    assert best.is_right("LAY  " + " ".join(places[::-1]).swapcase())
    moves = cobblekey.from_position(best.position).legal_moves()
    assert best.is_right(max(moves, key=lambda move: move.points))
    assert not best.is_right("lay 0,0=b1 0,0=b2")
    starred = puzzle("asterisk", 1, level=2)
    assert starred.is_right(", ".join(starred.answers[0].upper().split()[::-1]))
    key = puzzle("key", 1, level=1)
    assert key.is_right(key.answers[0].upper().replace("; ", " ;"))


@pytest.mark.parametrize("kind", KINDS)
def test_nonsense_is_told_apart_from_a_wrong_answer(kind):
    for nonsense in ("perhaps", "y" * 5000):
        with pytest.raises(MalformedMove):
            puzzle(kind, 0, level=1).is_right(nonsense)


@pytest.mark.parametrize(
    ("wishes", "reason"),
    [
        ({"kind": "sudoku"}, "best-play"),
        ({"seed": "7"}, "whole number"),
        ({"level": 4}, "from 1 to 3"),
        ({"topic": "loops"}, "for-loops"),
        ({"topic": ["for"]}, "no topic"),
        ({"kind": "key", "topic": "for"}, "takes no topic"),
    ],
)
def test_a_puzzle_that_cannot_be_made_says_why(wishes, reason):
    with pytest.raises(BadSetup, match=reason):
        puzzle(**{"kind": "solves", "seed": 0} | wishes)


def test_each_day_has_its_own_puzzle():
    week = [daily(date(2027, 1, 1) + timedelta(days)) for days in range(7)]
    assert len({seed for _, seed, _ in week}) == 7
    assert {kind for kind, _, _ in week} == set(KINDS) - {"solves"}


@pytest.mark.parametrize("card", CARDS)
def test_the_gallery_pairs_each_solving_run_with_a_miss_one_card_away(card):
    program = standard_deck().trees[card].program
    assert len(examples(card)) == 3
    for run, miss in examples(card):
        verdicts = [program.run([FACES[face] for face in cards]).solved for cards in (run, miss)]
        assert verdicts == [True, False]
        assert sum(one != other for one, other in zip(run, miss, strict=True)) == 1
