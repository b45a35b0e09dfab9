import random
from dataclasses import replace

import pytest

from benchmarks import course, course_answers, course_plays, figures
from benchmarks.course_reading import solves
from cobblekey.learning.course.attempt import Attempt
from cobblekey.learning.course.units import units

UNIT = "if-else"


def test_the_reader_passes_and_children_who_guess_do_not():
    passes, _ = course.measure(UNIT, seeds=10)
    assert passes[course.READER].two_tries >= course.READER_AT_LEAST
    assert passes[course.TRIER].two_tries == 0
    assert passes[course.HINT_TAKER].two_tries == 0


def test_shared_questions_and_matches_give_the_result_of_a_try_played_straight_through():
    def by_colour(shown, told, rng):
        return shown.run[0][0] in "bg"

    first = course.Questions(UNIT, 0)
    missed = replace(first.attempt, match=played(first.attempt, 0)).result()["missed"]
    assert missed
    attempt = Attempt.start(units()[UNIT], 1, missed=tuple(missed))
    while attempt.question:
        attempt = attempt.answer(by_colour(attempt.question, (), random.Random(0)))
    shared, told = course.Questions(UNIT, 1, missed).answer(by_colour)
    shared_match = played(Attempt.start(units()[UNIT], 1, missed=()), 1)
    assert shared.answers == attempt.answers
    assert (
        replace(shared, match=shared_match).result()
        == replace(attempt, match=played(attempt, 1)).result()
    )
    assert [old.answer for old in told] == [solves(*old.shown) for old in told]


def played(attempt, seed):
    return course_plays.play_match(attempt.match, course_plays.try_until_accepted, seed)


def test_the_reader_slips_on_one_answer_in_ten():
    question = Attempt.start(units()[UNIT], 0, missed=()).question
    shown, rng = (
        course_answers.Shown(question.card.code, question.card.kind, question.run),
        random.Random(0),
    )
    slips = sum(course_answers.read(shown, (), rng) != solves(*shown) for _ in range(2000))
    assert slips == pytest.approx(200, abs=40)


def test_a_reader_who_fails_and_a_looker_who_passes_each_break_a_limit():
    passes = dict.fromkeys(course.NON_READERS, course.Passes(0, 0.045))
    passes[course.READER] = course.Passes(0.5, 0.895)
    passes[course.LOOKERS[-1]] = course.Passes(0, 0.05)
    report = figures.Report("benchmarks.course", None)
    course.check(report, UNIT, passes)
    assert report.failures == [
        f"{UNIT}: the reader passes only 89.5%",
        f"{UNIT}: {course.LOOKERS[-1].name} passes 5.0%",
    ]
