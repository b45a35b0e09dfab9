"""The routes of a unit of the course."""

import pytest

from cobblekey.cards.families import family_cards
from cobblekey.games import from_record
from cobblekey.learning.course.attempt import Attempt
from cobblekey.learning.course.questions import QUESTIONS
from cobblekey.learning.course.units import units
from cobblekey.service.tasks import course_tasks


def post(server, route, unit="equals", language="en", **body):
    headers = {"Accept-Language": language}
    return server.http.post(f"/api/course/{unit}/{route}", json=body, headers=headers)


def start(server, unit="equals", **more):
    return post(server, "start", unit, seed=1, **more).json()


@pytest.mark.parametrize("unit", units())
def test_each_run_of_each_step_is_a_prediction(unit):
    predictions = course_tasks.describe_unit(unit)["predictions"]
    expected = [(step.code, list(run)) for step in units()[unit].steps for run in step.runs]
    assert [(one["card"]["code"], one["run"]) for one in predictions] == expected
    assert {one["trace"]["solved"] for one in predictions} == {True, False}


def test_units_lead_on_and_each_game_is_introduced_once(server):
    described = [server.http.get(f"/api/course/{unit}").json() for unit in units()]
    assert [unit["next"] for unit in described] == [*list(units())[1:], None]
    assert [unit["id"] for unit in described if unit["introduces_game"]] == ["equals", "if-else"]


def test_a_question_has_no_title_and_no_answer_until_it_is_answered(server):
    status = start(server)
    question = Attempt.from_json(status["attempt"]).question
    assert status["answered"] is None
    assert status["question"].keys() == {"card", "run", "is_review"}
    assert (status["question"]["card"]["title"], status["question"]["card"]["face"]) == ("", [])
    after = post(server, "answer", attempt=status["attempt"], solves=not question.solves).json()
    assert after["answered"]["right"] is False
    assert after["answered"]["trace"]["solved"] == question.solves
    assert after["answered"]["run"] == status["question"]["run"]
    assert post(server, "resume", attempt=after["attempt"]).json() == after


def test_only_an_earlier_miss_is_called_a_review():
    status, reviews = course_tasks.start("comparisons", 1, ["E1", "gone"], "en"), []
    while question := status["question"]:
        if question["is_review"]:
            reviews.append(question["card"]["code"])
        status = course_tasks.answer("comparisons", status["attempt"], True, "en")
    assert reviews == [family_cards()["E1"].code]


def test_a_hint_is_marked_as_a_miss(server):
    hinted = post(server, "hint", attempt=start(server)["attempt"], step=3).json()
    played = post(server, "move", attempt=hinted["attempt"], move=hinted["clue"]["moves"][0]).json()
    assert played["refusal"] is None
    assert [turn["right"] for turn in played["attempt"]["turns"]] == [False]
    assert played["solved"] == []


def test_a_refusal_is_worded_and_leaves_the_game_as_it_was(server):
    attempt = start(server)["attempt"]
    refused = post(server, "move", language="es", attempt=attempt, move="jump").json()
    assert refused["refusal"]["code"] == "not_a_move"
    assert "jugada" in refused["refusal"]["message"]
    assert (refused["attempt"], refused["replies"]) == (attempt, [])


@pytest.mark.parametrize("unit", ["equals", "if-else"])
def test_the_replies_lead_to_the_new_record_and_the_last_move_brings_the_result(server, unit):
    attempt = Attempt.start(units()[unit], 2)
    for _ in range(QUESTIONS):
        attempt = attempt.answer(attempt.question.solves)
    status, state = {"attempt": attempt.to_json(), "result": None}, attempt.match.state
    while not state.is_over:
        assert status["result"] is None
        move = str(max(state.legal_moves(), key=lambda move: move.points))
        status = post(server, "move", unit, "es", attempt=status["attempt"], move=move).json()
        for made in [move, *status["replies"]]:
            state = state.play(made)
        assert from_record(status["attempt"]["record"]).record() == state.record()
    result = status["result"]
    assert (result["stars"], result["questions"]) == (3, {"right": QUESTIONS, "count": QUESTIONS})
    assert result["turns"]["right"] == result["count"] - QUESTIONS
    titles = [family_cards()[card].to_json("es")["title"] for card in status["solved"]]
    assert [card["title"] for card in result["cards"]] == titles != []


def test_an_attempt_that_does_not_load_is_refused(server):
    attempt = start(server)["attempt"]
    broken = [{}, attempt | {"record": {}}, attempt | {"reviews": ["gone"]}, attempt | {"seed": ""}]
    for stored in broken:
        assert post(server, "resume", attempt=stored).status_code == 422
    other = post(server, "resume", "comparisons", attempt=attempt)
    assert other.json()["error"]["code"] == "course_other_game"


def test_an_unknown_unit_is_refused(server):
    assert server.http.get("/course/algebra").status_code == 404
    assert server.http.get("/api/course/algebra").status_code == 422
    assert post(server, "start", "algebra", seed=1).status_code == 422
