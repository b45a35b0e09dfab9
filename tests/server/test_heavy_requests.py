"""Slow and large requests, on a real server."""

import json
import os
import signal
import socket
import sys
from base64 import b64encode
from contextlib import ExitStack

import psutil
import pytest

import cobblekey
from benchmarks.load import slow_cards
from cobblekey.decks.reader import MAX_FILE, read_mapping
from cobblekey.decks.writer import write
from tests.classes.client import Class
from tests.server.harness import PATIENCE, at_once, heard, send_live, until

pytestmark = pytest.mark.slow


def workers(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "--multiprocessing-fork" in command_line(child)]


def command_line(process):
    try:
        return process.cmdline()
    except psutil.NoSuchProcess:
        return []


def send(server, path, body):
    """Send a request, and leave its answer unread."""
    content = json.dumps(body).encode()
    head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
    connection = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
    connection.sendall(f"{head}Content-Length: {len(content)}\r\n\r\n".encode() + content)
    return connection


@pytest.mark.parametrize("path", ["/api/practice", "/api/records", "/api/print"])
def test_a_worker_is_killed_when_its_client_leaves(own_server, path):
    body = {"game": "cobble"} if "print" in path else {"record": slow_cards.slow_record("a", 4)}
    with send(own_server, path, body):
        (worker,) = until(lambda: workers(own_server))
        worker.suspend()
        assert own_server.table("cobble").play_any()["version"] == 2
    until(lambda: not worker.is_running())
    assert own_server.http.post(path, json=body).is_success
    assert "Traceback" not in own_server.output


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
def test_ctrl_c_refuses_waiting_requests_and_prints_nothing(own_server):
    started = own_server.output
    with ExitStack() as stack:
        body = {"game": "cobble"}
        clients = [stack.enter_context(send(own_server, "/api/print", body)) for _ in range(3)]
        (worker,) = until(lambda: workers(own_server))
        assert own_server.http.get("/health").is_success
        # A console sends the signal to every process, even one that is still starting.
        for pid in (worker.pid, own_server.process.pid):
            os.kill(pid, signal.SIGINT)
        assert all(client.recv(12) == b"HTTP/1.1 503" for client in clients)
    assert own_server.process.wait(PATIENCE) == 0
    assert own_server.output == started
    assert not worker.is_running()


def test_a_review_is_worked_out_once_for_all_its_readers(own_server):
    state = cobblekey.new_game("cobble", seed=1)
    for _ in range(6):
        state = state.play(state.legal_moves()[0])
    table = own_server.plant(state.stop())

    def read(_):
        turns, total = [], 1
        while len(turns) < total:
            page = table.ask(f"/review?turn={len(turns)}").json()
            turns, total = turns + page["turns"], page["total"]
        return turns

    first, *others = at_once(read, range(8))
    assert len(first) > 1
    assert others == [first] * 7
    with ExitStack() as stack:
        for worker in until(lambda: workers(own_server)):
            worker.suspend()
            stack.callback(worker.resume)
        assert read(None) == first


def test_slow_cards_are_judged_in_a_worker(own_server):
    def card(test):
        code = slow_cards.SLOW_CODE.format(name="slow", test=test)
        return {"kind": "for", "points": 1, "code": code}

    position = {
        "game": "cobble",
        "to_move": 0,
        "scores": [0, 0],
        "actions": {"K1": card(">= 0"), "K2": card("== len(cards) + 50")},
        "table": {},
        "hands": [["K1", "K2", "*", "*", "r1"], ["r0"]],
        "number_pile": ["y4", "y5", "y6"],
        "action_pile": [],
    }
    state, move = cobblekey.from_position(position), "lay 0,0=K1 1,0=r1"
    table = own_server.plant(state)
    with table.live(0) as live:
        heard(live)
        assert not workers(own_server)
        assert send_live(live, 1, "lay 0,0=K2 1,0=* 2,0=*")["status"] == 422
        assert workers(own_server)
        message = send_live(live, 1, move)
    assert (message["type"], message["table"]["version"]) == ("change", 2)
    before = table.look(0)
    assert before["view"] == json.loads(json.dumps(state.play(move).view(0).to_json()))
    own_server.restart()
    assert table.look(0) == before


def test_a_deck_as_large_as_a_file_may_be_is_taken_on_every_route(server):
    deck = slow_cards.large_deck("é")
    file = write(read_mapping(deck).material, "toml")
    assert 0.85 * MAX_FILE < len(file) <= MAX_FILE

    def post(path, **body):
        answer = server.http.post(f"/api/{path}", json=body)
        assert answer.is_success, answer.text[:300]
        return answer.json()

    assert post("decks/import", content=b64encode(file).decode())["faults"] == []
    assert post("decks/export", material=deck, format="toml")["content"]
    assert post("decks/check", material=deck)["faults"] == []
    record = cobblekey.new_game("cobble", deck=deck).record()
    assert post("practice", record=record)["view"]["material"] == record["material"]
    assert post("records", record=record)["code"]
    assert server.table("cobble", options={"deck": deck}).play_any()["version"] == 2
    room = Class(server, pupils=2)
    assert room.teach("/round", {"game": "cobble", "players": 2, "options": {"deck": deck}})
    assert 0 < room.teach("/task", {"kind": "quiz", "deck": deck})["task"]["count"] <= 40
    # Typesetting 5,000 cards takes long, so a late fault shows that the whole deck was read.
    deck["actions"][-1]["code"] = "return ("
    answer = server.http.post("/api/print", json={"game": "cobble", "deck": deck})
    assert answer.json()["error"]["code"] == "deck_bad_code"
