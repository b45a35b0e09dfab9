"""What a child alone is told of their reading, from a check-up, a practice, plays and puzzles."""

import random
from dataclasses import replace
from itertools import product

import pytest

import cobblekey
from benchmarks.check_up_readers import solves
from cobblekey.core.errors import BadSetup
from cobblekey.learning.check_up import runs_of, start, tells
from cobblekey.learning.check_up.scope import UNIT_MISREADINGS
from cobblekey.learning.course.advice import Practice, advise
from cobblekey.learning.course.attempt import Attempt
from cobblekey.learning.course.match import SEAT
from cobblekey.learning.course.puzzle_advice import advise_on_puzzle
from cobblekey.learning.course.units import units
from cobblekey.learning.misreadings import MISREADINGS
from cobblekey.service.tasks import course_check_up, course_tasks

STRICT = "strict-includes-equal"
UNIT = units()["comparisons"]

pytestmark = pytest.mark.slow


def answers_to(question, *misreadings):
    return [solves(question.code, question.kind, run, misreadings) for run in question.runs]


def finished(answer, unit=UNIT):
    check = start(1, unit=unit)
    while not check.is_over:
        check = check.answer(answer(check.question))
    return check


def test_each_wrong_answer_is_shown_once_and_a_finding_comes_first():
    check = finished(lambda question: answers_to(question, STRICT))
    findings, mistakes = advise(check, [])
    assert [finding.misreading for finding in findings] == [STRICT]
    assert {mistake.misreading for mistake in mistakes} == {STRICT}
    wrong = [each for each in check.judgements if not each.is_right]
    assert sorted(mistake.judgement for mistake in mistakes) == sorted(wrong)


def test_a_guesser_is_told_of_no_misreading():
    rng = random.Random(1)
    check = finished(lambda question: [rng.random() < 0.5 for _ in question.runs])
    assert check.is_guessing
    assert advise(check, []).findings == []


def test_earlier_answers_name_a_misreading_that_the_check_up_did_not_look_for():
    earlier = finished(lambda question: answers_to(question, STRICT)).judgements
    check = finished(answers_to, units()["equals"])
    assert advise(check, []) == ([], [])
    assert [finding.misreading for finding in advise(check, earlier).findings] == [STRICT]


def practised(name, *misreadings):
    unit = units()[next(unit for unit, names in UNIT_MISREADINGS.items() if name in names)]
    questions = Practice.replay(name, unit, 1, []).questions
    return Practice.replay(name, unit, 1, [answers_to(each, *misreadings) for each in questions])


@pytest.mark.parametrize("name", MISREADINGS)
def test_a_practice_is_passed_only_without_the_misreading(name):
    assert practised(name).is_passed
    failed = practised(name, name)
    assert failed.question is None and not failed.is_passed
    assert {mistake.misreading for mistake in failed.last_mistakes()} == {name}


@pytest.mark.parametrize("seed", range(3))
def test_a_practice_repeats_no_run_of_the_check_up_before_it(seed):
    check = finished(lambda question: answers_to(question, STRICT))
    seen = runs_of(question for question, _ in check.asked)
    questions = Practice.replay(STRICT, UNIT, seed, [], seen).questions
    assert len(questions) == 3
    assert not runs_of(questions) & seen


@pytest.mark.parametrize(
    ("name", "answers"), [("typo", []), (STRICT, [[True]]), (STRICT, [[True] * 4] * 4)]
)
def test_a_practice_that_makes_no_sense_is_refused(name, answers):
    with pytest.raises(BadSetup):
        Practice.replay(name, UNIT, 1, answers)


def test_a_check_up_belongs_to_its_unit():
    attempt = Attempt.start(UNIT, 1).to_json()
    other = start(1, unit=units()["equals"]).to_json()
    with pytest.raises(BadSetup, match="not the unit’s check-up"):
        course_check_up.check_up(UNIT.id, attempt, other, None, "en")


def tempting_play(attempt):
    """A first play that only a pupil who reads ``>`` as ``>=`` would make."""
    hand = attempt.match.state.view(SEAT).to_json()["hand"]
    for action, number in product(hand, hand):
        move = f"lay 0,0={action} 1,0={number}"
        if any(
            not one.right and tells(STRICT, one.judgement) for one in attempt.match.tries_in(move)
        ):
            return move
    return None


def test_a_refused_play_is_refuted_and_kept_as_evidence():
    attempt = next(one for seed in range(50) if tempting_play(one := Attempt.start(UNIT, seed)))
    status = course_tasks.play(UNIT.id, attempt.to_json(), tempting_play(attempt), "en")
    assert status["refusal"] and status["example"]["refutation"]["misreading"]
    [judgement] = Attempt.from_json(status["attempt"]).judgements
    assert judgement.is_chosen and not judgement.is_right


def test_a_hinted_play_is_no_evidence():
    match, advice = Attempt.start(UNIT, 1).match.hint()
    assert match.play(advice.moves[0])[0].tries == ()


def test_an_attempt_from_before_plays_were_kept_still_opens():
    attempt = Attempt.start(UNIT, 1)
    move = str(attempt.match.state.legal_moves()[0])
    stored = dict(replace(attempt, match=attempt.match.play(move)[0]).to_json())
    assert stored.pop("tries")
    assert len(Attempt.from_json(stored).match.marks) == 1


@pytest.mark.parametrize("misreadings", [(), ("comparison-reversed",)])
def test_puzzle_answers_add_up_to_a_finding(misreadings):
    evidence, found = [], {}
    for seed in range(14):
        puzzle = cobblekey.puzzle("solves", seed, topic=UNIT.id)
        card, [run] = puzzle.position["actions"][puzzle.card], puzzle.runs
        said = solves(card["code"], card["kind"], tuple(run["cards"]), misreadings)
        advice = advise_on_puzzle(puzzle, "yes" if said else "no", False, evidence)
        evidence, found = advice.evidence, found | advice.found
    assert found == dict.fromkeys(misreadings, UNIT.id)


def test_accepting_and_challenging_are_evidence():
    puzzle = cobblekey.puzzle("wrong-play", 1, level=1, topic=UNIT.id)
    for play, accepts in product(puzzle.choices, (True, False)):
        evidence = advise_on_puzzle(puzzle, play, accepts, []).evidence
        assert evidence and {each.solves for each in evidence} == {accepts}
        assert all(each.is_right for each in evidence) == (accepts != puzzle.is_right(play))
