import pytest

from cobblekey.learning.exercises import exercise

NAME = "fix/totals/7"
PATH = f"/api/exercises/{NAME}"


def test_a_bug_is_shown_marked_and_fixed(server):
    posed = server.http.get(PATH, headers={"Accept-Language": "es"}).json()
    assert posed["title"] == "Corrige el fallo"
    wrong = server.http.post(f"{PATH}/mark", json={"code": posed["code"]}).json()
    assert wrong["message"].startswith("Yours ")
    assert wrong["counterexample"]["trace"]["solved"] == wrong["counterexample"]["accepted"]
    right = server.http.post(f"{PATH}/mark", json={"code": exercise(NAME).answer}).json()
    assert (right["outcome"], right["counterexample"]) == ("right", None)


@pytest.mark.parametrize("code", ["", "return (", "return '\x00'", "x = 1\n" * 1000])
def test_code_that_cannot_be_read_is_an_outcome(server, code):
    marked = server.http.post(f"{PATH}/mark", json={"code": code}).json()
    assert (marked["outcome"], marked["card"]) == ("error", None)


@pytest.mark.parametrize("name", ["sing/totals/1", "fix/knitting/1", "fix/totals/1000001"])
def test_an_unknown_exercise_is_refused(server, name):
    assert server.http.get(f"/api/exercises/{name}").status_code == 422
