from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from cobblekey.printing import Style, Worksheets
from tests.printing.reading import pages
from tests.server.harness import until

CARD = {"id": "K1", "kind": "for", "points": 1, "code": "return len(cards) == 5"}


def test_a_deck_comes_back_as_a_pdf_in_the_language_of_the_browser(server):
    body = {"game": "league", "paper": "letter", "backs": False, "deck": {"actions": [CARD]}}
    answer = server.http.post("/api/print", json=body, headers={"Accept-Language": "es"})
    assert answer.headers["content-type"] == "application/pdf"
    assert answer.headers["content-disposition"] == 'attachment; filename="league.pdf"'
    printed = pages(answer.content)
    assert "Cómo se juega" in printed[0].text
    assert CARD["code"] in printed[-1].text


def test_worksheets_are_those_of_the_command_line(server):
    answer = server.http.post("/api/print/worksheets", json={"game": "cobble", "seed": 4})
    assert answer.content == Worksheets("cobble", seed=4).pdf(Style())


def test_a_hint_does_not_wait_for_a_pdf_whose_process_then_ends(own_server):
    table, parent = own_server.table("cobble"), psutil.Process(own_server.process.pid)

    def workers():
        return [child for child in parent.children() if "spawn_main" in " ".join(child.cmdline())]

    with ThreadPoolExecutor(1) as thread:
        printed = thread.submit(own_server.http.post, "/api/print", json={"game": "league"})
        (worker,) = until(workers)
        worker.suspend()
        try:
            assert table.ask("/hint", table.look()["to_move"], {"step": 1}).status_code == 200
            assert not printed.done()
        finally:
            worker.resume()
        assert printed.result().status_code == 200
    until(lambda: not worker.is_running())


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("", {"game": "chess"}, "not_choice"),
        ("", {"language": "xx"}, "not_choice"),
        ("", {"deck": "deck.toml"}, "not_mapping"),
        ("", {"deck": {"actions": [CARD | {"code": "return ("}]}}, "deck_bad_code"),
        ("", {"game": "codinca", "deck": {"actions": [CARD]}}, "unknown_field"),
        ("/worksheets", {"puzzles": 41}, "not_number"),
        ("/worksheets", {"level": 0}, "not_number"),
        ("/worksheets", {"topic": "knitting"}, "puzzle_topic"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(server, path, body, code):
    answer = server.http.post(f"/api/print{path}", json={"game": "cobble"} | body)
    assert (answer.status_code, answer.json()["error"]["code"]) == (422, code)
