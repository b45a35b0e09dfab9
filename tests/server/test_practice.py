"""The practice routes answer with all that the practice board gives."""

import json

import pytest

from cobblekey.coach import tutorials
from cobblekey.coach.practice import PracticeBoard


def as_json(value):
    return json.loads(json.dumps(value))


@pytest.mark.parametrize("game", tutorials.TUTORIALS)
def test_a_response_schema_drops_nothing(server, game):
    chapter = tutorials.chapters(game)[0]
    body = {"record": chapter["record"], "seat": 0}
    board = PracticeBoard(**body)

    def post(path, **more):
        return server.http.post(f"/api/practice{path}", json=body | more).json()

    assert post("") == {"view": as_json(board.view())}
    assert post("/guide", draft=[]) == as_json(board.guide([]))
    played = PracticeBoard(chapter["record"], chapter["answer"])
    assert post("/judge", moves=chapter["answer"]) == played.review()
    cards = [card["id"] for card in board.material("en")["actions"]]
    assert list(post("/cards")["actions"]) == cards
    for card in cards[:2]:
        assert post("/trace", action=card, cards=["r1"]) == as_json(board.trace(card, ["r1"]))


@pytest.mark.parametrize(
    ("more", "code"), [({}, "take_back_nothing"), ({"moves": ["jump"]}, "not_a_move")]
)
def test_a_turn_that_cannot_be_reviewed_is_refused(server, more, code):
    body = {"record": tutorials.chapters("cobble")[0]["record"]} | more
    response = server.http.post("/api/practice/judge", json=body)
    assert (response.status_code, response.json()["error"]["code"]) == (422, code)
