import pytest

import cobblekey
from cobblekey.cards.deck import standard_deck
from cobblekey.learning.puzzles import KINDS


@pytest.mark.parametrize("kind", KINDS)
def test_the_answers_come_only_with_a_verdict(server, kind):
    route, puzzle = f"/api/puzzles/{kind}/8?level=1", cobblekey.puzzle(kind, 8, level=1)
    posed = server.http.get(route).json()
    assert posed["position"] == puzzle.position
    assert not posed.keys() & {"answers", "points"}
    assert all(not cobblekey.from_record(record).is_over for record in posed["records"])
    assert server.http.post(route, json={"answer": puzzle.answers[-1]}).json()["right"]
    given_up = server.http.post(route, json={"answer": None}).json()
    assert (given_up["right"], given_up["answers"][0]) == (False, puzzle.answers[0])
    assert server.http.post(route, json={"answer": "perhaps"}).status_code == 422


@pytest.mark.parametrize(
    "path",
    ["sudoku/1", "solves/x", "solves/1?level=9", "solves/1?level=", "key/1?topic=for"],
)
def test_an_address_that_names_no_puzzle_is_refused(server, path):
    assert server.http.get(f"/api/puzzles/{path}").status_code == 422
    assert server.http.get(f"/puzzles/{path}").status_code == 404


def test_a_fresh_puzzle_and_the_daily_one_lead_to_links_of_their_own(server):
    fresh = [server.http.get("/puzzles/solves?topic=sets").headers["location"] for _ in range(3)]
    assert len(set(fresh)) > 1 and all(link.endswith("?topic=sets") for link in fresh)
    daily = server.http.get("/puzzles/daily").headers["location"]
    today = server.http.get("/api/puzzles/daily").json()
    assert daily == "/puzzles/{kind}/{seed}?level={level}".format(**today)
    assert server.http.get(daily).status_code == 200


def test_every_card_has_a_page(server):
    gallery = server.http.get("/cards").text
    for card in standard_deck().actions:
        assert f'href="/cards/{card}"' in gallery
        assert server.http.get(f"/cards/{card.lower()}").status_code == 200
    for path in ("/cards/Z9", "/learn/rust", "/puzzles/sudoku"):
        assert server.http.get(path).status_code == 404


@pytest.mark.slow
@pytest.mark.parametrize("bad", [{"code": "return ("}, {"run": ["b1"] * 999}, {"solves": None}])
def test_advice_refuses_evidence_that_does_not_load(server, bad):
    route = "/api/puzzles/solves/8/advice?level=1"
    [judgement] = server.http.post(route, json={"answer": "yes"}).json()["evidence"]
    refused = server.http.post(route, json={"answer": "yes", "evidence": [judgement | bad]})
    assert refused.status_code == 422
