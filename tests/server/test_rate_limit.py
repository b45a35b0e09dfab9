import pytest

from cobblekey.server.api.rate_limit import FREE_MISSES, CreationLimit
from cobblekey.server.api.schemas import MAX_BODY, MAX_DECK_BODY
from cobblekey.tables.errors import TooManyRequests
from tests.server.harness import at_once, refusal


def test_thirty_pupils_behind_one_address_join_despite_their_typos(start_server):
    server = start_server()
    tables = [server.table(seats=[{}] * 3) for _ in range(10)]

    def pupil(number):
        table = tables[number % 10]
        typos = (table.code[:-1], table.code + "7", "OOOOOOOO")
        tries = [server.http.post(f"/api/tables/{typo}/join", json={"name": "P"}) for typo in typos]
        return [answer.status_code for answer in (*tries, table.join(f"Pupil {number}"))]

    assert at_once(pupil, range(30)) == [[404, 404, 404, 200]] * 30


def test_large_decks_run_out_before_ordinary_tables():
    limit = CreationLimit()
    for _ in range(7):
        limit.count("school", MAX_DECK_BODY)
    with pytest.raises(TooManyRequests):
        limit.count("school", MAX_DECK_BODY)
    for _ in range(100):
        limit.count("school", MAX_BODY)


def test_guessing_is_throttled_but_a_correct_code_still_works(start_server):
    server = start_server()
    table = server.table(seats=[{"name": "Ada"}, {}])
    answers = [server.http.get("/api/tables/22222222") for _ in range(FREE_MISSES + 40)]
    assert refusal(answers[FREE_MISSES - 1]) == (404, "no_such_table")
    assert refusal(answers[-1]) == (429, "too_many_guesses")
    assert answers[-1].headers["retry-after"]
    assert table.join("Bashir").json()["seat"] == 1
    assert table.look()["status"] == table.look(0)["status"] == "playing"
