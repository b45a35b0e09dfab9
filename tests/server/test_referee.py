import pytest

pytestmark = pytest.mark.slow

CARD = {"id": "K1", "kind": "for", "points": 3, "code": "return len(cards) == 2"}
TRIAL = {"action": "K1", "kind": "for", "code": CARD["code"], "cards": ["b1", "*"]}


def test_a_deck_gives_each_design_once_with_its_own_points(server):
    deck = {"numbers": {"points": 2, "asterisk_points": 5}, "actions": [CARD | {"copies": 2}]}
    drawn = server.http.post("/api/referee/cards", json={"deck": deck}).json()
    assert (list(drawn["actions"]), drawn["copies"]) == (["K1a"], {"K1a": ["K1a", "K1b"]})
    assert (drawn["points"]["g3"], drawn["points"]["*"]) == (2, 5)


@pytest.mark.parametrize(("cards", "solved"), [(["b1", "*"], True), (["b1"], False)])
def test_a_run_is_judged(server, cards, solved):
    trace = server.http.post("/api/referee/trace", json=TRIAL | {"cards": cards}).json()
    assert (trace["solved"], len(trace["steps"])) == (solved, 1)


@pytest.mark.parametrize(
    "change", [{"code": "return ("}, {"kind": "spell"}, {"cards": []}, {"cards": ["b9"]}]
)
def test_a_bad_card_or_run_is_refused(server, change):
    assert server.http.post("/api/referee/trace", json=TRIAL | change).status_code == 422
