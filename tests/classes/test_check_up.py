"""A class's check-up, from its questions to the report and the clearing of a misreading."""

import pytest

from cobblekey.cards.families import family_cards
from cobblekey.learning.check_up import MAX_QUESTIONS
from cobblekey.learning.course.units import units
from tests.classes.client import Class
from tests.classes.readers import answer_question, code_of, practise, reader, sit_check_up
from tests.server.harness import refusal

pytestmark = pytest.mark.slow

ADA, BEN = "Pupil 0", "Pupil 1"
STRICT = "strict-includes-equal"
CHECK_UP = {"kind": "check-up", "unit": "comparisons"}


def reported(lesson, name):
    return next(one for one in lesson.teach("/misreadings")["pupils"] if one["name"] == name)


def stages(lesson, name):
    return {one["misreading"]: one["stage"] for one in reported(lesson, name)["findings"]}


def flagged(lesson):
    pupils = lesson.teach("/report")["pupils"]
    return {one["name"] for one in pupils if any(t["needs_help"] for t in one["concepts"].values())}


@pytest.fixture
def checked(server):
    """Ada treats > as >=, and Ben reads soundly."""
    lesson = Class(server, 2)
    lesson.teach("/task", CHECK_UP)
    sit_check_up(lesson, ADA, reader(STRICT))
    sit_check_up(lesson, BEN, reader())
    return lesson


def test_a_misreading_is_reported_with_its_examples_and_a_perfect_check_up_is_not_thin(checked):
    [finding] = reported(checked, ADA)["findings"]
    assert finding["misreading"] == STRICT
    assert finding["times"] == finding["chances"] >= 2
    examples = checked.teach(f"/misreadings/{STRICT}")["examples"]
    own = checked.ask("/me/check-up", checked.tokens[ADA]).json()["examples"]
    for shown in (examples, own):
        assert {one["refutation"]["misreading"]["name"] for one in shown} == {STRICT}
    assert flagged(checked) == {ADA}

    ben = reported(checked, BEN)
    assert (ben["findings"], ben["guessing"], ben["thin"]) == ([], False, False)
    assert ben["check_up"]["right"] == ben["check_up"]["runs"]
    concepts = checked.teach("/report")["pupils"][1]["concepts"]
    assert {tally["thin"] for tally in concepts.values()} == {False}
    assert refusal(checked.ask("/misreadings", checked.tokens[BEN])) == (403, "teacher_only")


def test_a_misreading_is_cleared_by_a_practice_and_a_later_one(checked):
    failed = practise(checked, ADA, STRICT, reader(STRICT))
    assert failed[0][0]["reminder"]
    assert all(marks["examples"][0]["refutation"]["misreading"] for _, marks in failed)
    assert stages(checked, ADA) == {STRICT: "found"}

    passed = practise(checked, ADA, STRICT, reader())
    assert [one["runs"] for one, _ in passed] != [one["runs"] for one, _ in failed]
    assert checked.me(ADA)["misreadings"] == [
        {"misreading": STRICT, "stage": "practised", "due": False}
    ]
    too_soon = checked.ask(f"/me/practice/{STRICT}", checked.tokens[ADA], {})
    assert refusal(too_soon) == (409, "practice_not_due")

    board = checked.teach("/practice", {"misreading": STRICT, "interrupt": False})
    assert [one["finished"] for one in board["pupils"]] == [False, None]
    assert checked.me(BEN)["task"] is None
    assert practise(checked, ADA, STRICT, reader())[0][0]["reminder"] is None
    assert checked.me(ADA)["task"]["next"] is None
    assert stages(checked, ADA) == {STRICT: "cleared"}
    again = checked.ask("/practice", checked.key, {"misreading": STRICT})
    assert refusal(again) == (409, "nobody_misreads")

    checked.teach("/task", CHECK_UP)
    sit_check_up(checked, ADA, reader(STRICT))
    assert stages(checked, ADA) == {STRICT: "found"}


def test_a_repeated_answer_counts_once_and_a_bad_one_is_refused(server):
    lesson = Class(server, 1)
    lesson.teach("/task", CHECK_UP)
    token, place = lesson.tokens[ADA], {"task": lesson.me(ADA)["task"]["number"], "item": 0}
    for bad in (None, "yes no", "yes no yes maybe"):
        answer = lesson.ask("/answers", token, place | {"answer": bad})
        assert refusal(answer) == (422, "yes_or_no_each")
    for words in ("yes no yes no", "no no no no"):
        assert lesson.ask("/answers", token, place | {"answer": words}).json() == {}
    [pupil] = lesson.teach("/report")["pupils"]
    assert sum(tally["tries"] for tally in pupil["concepts"].values()) == 4
    assert reported(lesson, ADA)["thin"]
    assert refusal(lesson.ask("/me/check-up", token)) == (409, "no_check_up")


def test_a_second_press_can_ask_before_it_restarts_anyone(server):
    lesson, careful = Class(server, 2), {"interrupt": False}
    lesson.teach("/task", CHECK_UP | careful)
    answer_question(lesson, ADA, reader())
    for other in (CHECK_UP, {"kind": "puzzles"}):
        assert refusal(lesson.ask("/task", lesson.key, other | careful)) == (409, "task_under_way")
    assert lesson.me(ADA)["task"]["done"] == 1
    sit_check_up(lesson, ADA, reader())
    assert lesson.ask("/task", lesson.key, CHECK_UP | careful).status_code == 409
    lesson.teach("/task", CHECK_UP)
    assert lesson.me(ADA)["task"]["done"] == 0


def test_it_keeps_to_the_unit_the_concepts_or_the_deck(server):
    lesson = Class(server, 1)

    def asked(**choice):
        lesson.teach("/task", {"kind": "check-up", **choice})
        questions = sit_check_up(lesson, ADA, reader())
        assert 0 < len(questions) <= MAX_QUESTIONS
        return {code_of(question).strip() for question in questions}

    asked(concepts=["match"])
    assert lesson.teach("/report")["concepts"] == ["match"]
    last = units()["if-else"].number
    taught = [card for card in family_cards().values() if units()[card.unit].number <= last]
    assert asked(unit="if-else") <= {card.code.strip() for card in taught}
    codes = [f"return card.value > {number}" for number in (2, 4, 6)]
    cards = [
        {"id": f"A{at}", "kind": "condition", "points": 1, "code": code}
        for at, code in enumerate(codes)
    ]
    assert asked(deck={"actions": cards}) <= set(codes)


def test_a_check_up_and_a_practice_go_on_after_a_restart(own_server):
    lesson = Class(own_server, 2)
    lesson.teach("/task", CHECK_UP)
    sit_check_up(lesson, ADA, reader(STRICT))
    answer_question(lesson, BEN, reader())

    def everything():
        practice = lesson.ask(f"/me/practice/{STRICT}", lesson.tokens[ADA], {}).json()
        return practice["runs"], lesson.me(ADA), lesson.me(BEN), lesson.teach("/misreadings")

    before = everything()
    own_server.restart()
    assert everything() == before
