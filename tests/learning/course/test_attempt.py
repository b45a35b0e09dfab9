"""Stars are for answers and plays that are right first time, with no hint."""

import json
from dataclasses import replace

import pytest

import cobblekey
from cobblekey.learning.course.attempt import Attempt
from cobblekey.learning.course.marks import Mark, stars
from cobblekey.learning.course.match import Match
from cobblekey.learning.course.units import units

RED = {"kind": "condition", "points": 2, "code": 'return card.colour == "red"'}
RIGHT, WRONG = "lay 0,1=r2", "lay 0,1=b2"


def match_with(*hand):
    position = {"game": "cobble", "to_move": 0, "scores": [0, 0], "actions": {"E3a": RED}}
    position |= {"table": {"0,0": "E3a", "1,0": "r1"}, "hands": [list(hand), ["g1"]]}
    position |= {"number_pile": ["y1", "y2"], "action_pile": []}
    return Match(cobblekey.from_position(position, rounds=6))


def marks_after(match, *moves):
    for move in moves:
        match = match.hint()[0] if move == "hint" else match.play(move)[0]
    return list(match.marks.values())


@pytest.mark.parametrize(
    ("moves", "mark"),
    [
        ([RIGHT], Mark(("E3",), True)),
        ([RIGHT, "hint", "draw 2 0"], Mark(("E3",), True)),
        (["lay 5,5=r2", "nonsense", RIGHT], Mark(("E3",), True)),
        ([WRONG, RIGHT], Mark(("E3",), False)),
        (["hint", RIGHT], Mark(("E3",), False)),
        (["pass"], Mark((), False)),
        (["exchange b2 number"], Mark((), False)),
    ],
)
def test_a_turns_first_deed_settles_its_mark(moves, mark):
    assert marks_after(match_with("r2", "b2"), *moves) == [mark]


def test_a_turn_with_no_play_to_find_is_not_marked_unless_one_is_tried():
    assert marks_after(match_with("b2"), "pass") == []
    assert marks_after(match_with("b2"), WRONG, "pass") == [Mark(("E3",), False)]


def test_the_child_cannot_move_for_a_bot():
    match, _ = match_with("b2").play("pass")
    same, refusal = match.play("pass")
    assert (same, refusal.code) == (match, "course_bots_turn")


@pytest.mark.parametrize(
    ("right", "earned"), [(11, 0), (12, 1), (15, 1), (16, 2), (18, 2), (19, 3)]
)
def test_stars_go_by_the_share_that_was_right(right, earned):
    marks = [Mark((), number < right) for number in range(20)]
    assert stars(marks[:14], marks[14:]) == earned


@pytest.mark.parametrize(("right", "earned"), [(10, 1), (11, 1), (12, 2)])
def test_a_flawless_match_does_not_make_up_for_guessed_answers(right, earned):
    answers = [Mark((), number < right) for number in range(14)]
    assert stars(answers, [Mark((), True)] * 6) == earned


def stored(attempt):
    return Attempt.from_json(json.loads(json.dumps(attempt.to_json())))


def finished(attempt, slips=0):
    while attempt.question:
        attempt = attempt.answer(attempt.question.solves != (len(attempt.answers) < slips))
    player = cobblekey.bot("greedy", seed=1)
    while not attempt.match.state.is_over:
        assert attempt.result() is None
        match, _ = attempt.match.play(str(player.choose(attempt.match.state.view(0))))
        attempt = stored(replace(attempt, match=match.bot_moves(attempt.seed)[0]))
    return attempt


@pytest.mark.parametrize("unit", ["equals", "if-else"])
def test_a_reader_earns_three_stars_and_the_titles_of_the_cards_played(unit):
    start = Attempt.start(units()[unit], 3)
    end = finished(start)
    result = end.result()
    assert (result["stars"], result["passed"], result["missed"]) == (3, True, [])
    assert start.solved == []
    assert end.solved
    assert set(end.solved) <= {card.id for card in units()[unit].cards}


def test_a_miss_comes_back_in_later_units_until_it_is_right():
    missed = finished(Attempt.start(units()["comparisons"], 1), slips=2).result()["missed"]
    assert len(missed) == 2
    assert Attempt.start(units()["equals"], 1, missed).reviews == ()
    later = finished(Attempt.start(units()["variables"], 1, ["gone", *missed]))
    assert set(missed) <= set(later.result()["cleared"])


@pytest.mark.parametrize(
    "change",
    [{"unit": "if-else"}, {"unit": "none"}, {"reviews": ["C1"]}, {"answers": [{}]}, {"seed": "1"}],
)
def test_a_damaged_attempt_is_refused(change):
    with pytest.raises(cobblekey.BadSetup):
        Attempt.from_json(Attempt.start(units()["comparisons"], 1).to_json() | change)
