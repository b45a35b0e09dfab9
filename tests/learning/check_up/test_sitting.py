"""Whole check-ups. ``benchmarks.check_up`` measures them with pupils who slip."""

import json
import os
import random
import subprocess
import sys

import pytest

from cobblekey import BadSetup, check_up
from cobblekey.learning.check_up import MAX_QUESTIONS, CheckUp, is_cleared, practice, start
from cobblekey.learning.check_up.scope import UNIT_MISREADINGS
from cobblekey.learning.course.units import units
from cobblekey.learning.misreadings import MISREADINGS
from tests.learning.check_up.pupils import deck_of, reader, sit
from tests.learning.syntax import taught_by, used_by

HIGH = deck_of("return card.value > 3", "return card.value < 5")
each_unit = pytest.mark.parametrize("unit", units().values(), ids=list(units()))


@pytest.mark.slow
@pytest.mark.parametrize(
    "held", [(), *((name,) for name in MISREADINGS), ("and-as-or", "loop-runs-once")], ids=" ".join
)
def test_it_names_exactly_the_pupils_misreadings(held):
    check = sit(check_up(seed=1), reader(*held))
    assert check.findings == list(held)
    assert not check.is_guessing and not check.diagnosis.is_thin
    assert check.answered <= MAX_QUESTIONS


@pytest.mark.slow
@pytest.mark.parametrize("yes", [0, 0.5, 1])
def test_a_guesser_is_reported_as_guessing(yes):
    rng = random.Random(1)
    check = sit(check_up(seed=1), lambda question: [rng.random() < yes for _ in question.runs])
    assert check.is_guessing and check.findings == []


@pytest.mark.slow
@each_unit
def test_a_units_check_up_shows_nothing_later_and_stops_early(unit):
    check = sit(start(1, unit=unit), reader())
    assert check.answered <= 7 and check.findings == [] and not check.diagnosis.is_thin
    assert all(used_by(question.code) <= taught_by(unit) for question, _ in check.asked)


@pytest.mark.slow
@each_unit
def test_a_units_check_up_finds_the_misreadings_of_its_idea(unit):
    for name in UNIT_MISREADINGS.get(unit.id, ()):
        check = sit(start(2, unit=unit), reader(name))
        assert check.findings == [name]
        assert all(used_by(question.code) <= taught_by(unit) for question, _ in check.asked)


@pytest.mark.slow
@pytest.mark.parametrize("name", MISREADINGS)
def test_practice_clears_a_misreading_only_once_it_has_gone(name):
    questions = practice(name, 1)

    def judged_by(pupil):
        return [each for question in questions for each in question.judge(pupil(question))]

    assert is_cleared(name, judged_by(reader()))
    assert not is_cleared(name, judged_by(reader(name)))


@pytest.mark.slow
def test_the_questions_are_the_same_under_any_hash_seed():
    code = """
import cobblekey
check = cobblekey.check_up(1, ["and-or"])
for _ in range(3):
    check = check.answer([True, False, False, True])
print(check.to_json())
"""
    one, other = (
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    )
    assert one == other


@pytest.mark.slow
def test_it_keeps_to_the_concepts_and_stops_when_their_cards_can_show_no_more():
    check = sit(check_up(1, concepts=["sets"]), reader())
    assert {question.concept for question, _ in check.asked} == {"sets"}
    assert check.answered < MAX_QUESTIONS


@pytest.mark.slow
def test_slow_cards_still_give_a_whole_check_up():
    codes = [
        f"for i in range({9000 + n}):\n    n = i\nreturn cards[0].value > 3" for n in range(40)
    ]
    check = sit(check_up(1, deck=deck_of(*codes, kind="for")), lambda question: question.truths)
    assert check.answered >= 4


def test_it_keeps_to_a_teachers_deck():
    check = sit(check_up(1, deck=HIGH), reader("strict-includes-equal"))
    assert check.findings == ["strict-includes-equal"]
    assert {each.code for each in check.judgements} == {card["code"] for card in HIGH["actions"]}


def test_a_deck_can_be_a_file(tmp_path):
    path = tmp_path / "deck.csv"
    path.write_text("id,kind,points,code\nA1,condition,1,return card.value > 3\n", "utf-8")
    assert check_up(1, deck=path).question.code == "return card.value > 3"


def test_the_next_question_depends_on_the_answers():
    def codes(pupil):
        return [each.code for each in sit(check_up(1, ["comparisons"]), pupil).judgements]

    assert codes(reader()) != codes(reader("or-equal-left-out"))


def test_an_answer_leaves_the_old_check_up_as_it_was():
    check = check_up(1, deck=HIGH)
    after = check.answer([True, False, False, True])
    assert (check.answered, after.answered) == (0, 1)
    assert check == check_up(1, deck=HIGH) != check_up(2, deck=HIGH)


def test_it_goes_on_from_json_as_it_would_have():
    answers = [True, False, False, True]
    check = check_up(1, ["comparisons"]).answer(answers)
    loaded = CheckUp.from_json(json.loads(json.dumps(check.to_json())))
    assert loaded.answer(answers) == check.answer(answers)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"seed": "one"}, "seed"),
        ({"concepts": "lists"}, "must be a list"),
        ({"concepts": ["loops"]}, "for-loops"),
        ({"concepts": []}, "at least one concept"),
        ({"concepts": ["lists"], "deck": HIGH}, "one of: condition"),
        ({"deck": 3}, "deck"),
        ({"deck": "missing.toml"}, "missing.toml"),
        ({"deck": deck_of("import os")}, "cannot import"),
        ({"deck": deck_of("return True", "return False")}, "give no question"),
    ],
)
def test_a_bad_start_names_its_cause(arguments, words):
    with pytest.raises(BadSetup, match=words):
        check_up(**arguments)


@pytest.mark.parametrize("answers", [[True], [True, False, "no", True], "TFFT", None])
def test_bad_answers_are_refused(answers):
    with pytest.raises(BadSetup, match="answers"):
        check_up(1, deck=HIGH).answer(answers)


def test_a_finished_check_up_takes_no_answer():
    with pytest.raises(BadSetup, match="is over"):
        sit(check_up(1, deck=HIGH), reader()).answer([True] * 4)
