"""``cobblekey join``, in this process or its own, at a real server's tables."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cobblekey.cli.join import join
from cobblekey.core.errors import CobblekeyError
from tests.server.harness import PATIENCE, Table, people, until

pytestmark = pytest.mark.slow
HERE = "tests.cli.test_join"


class Crashing:
    def __init__(self, seed):
        pass

    def choose(self, view):
        return view.hand[99]


class Cheating(Crashing):
    def choose(self, view):
        return "end"


class Challenging(Crashing):
    def choose(self, view):
        return "challenge" if "challenge" in view.legal_moves() else next(iter(view.legal_moves()))


def link(table):
    return f"{table.server.url}/t/{table.code}"


@pytest.fixture
def sit_bot():
    """Starts the command for a table, and returns its process once it is seated."""
    started = []

    def start(table, bot):
        root = Path(__file__).parents[2]
        started.append(
            subprocess.Popen(
                [sys.executable, "-m", "cobblekey", "join", link(table), "--bot", bot],
                cwd=root,
                env=os.environ | {"PYTHONIOENCODING": "utf-8"},
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                encoding="utf-8",
            )
        )
        assert "Playing" in started[-1].stdout.readline()
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


def test_a_bot_plays_on_through_a_restart_to_the_end(own_server, sit_bot):
    table = own_server.table("cobble", [*people(1), {}], options={"rounds": 3})
    process = sit_bot(table, "greedy")
    until(lambda: table.look()["to_move"] == 0)
    own_server.kill()
    assert "not answering" in process.stderr.readline()
    with pytest.raises(CobblekeyError, match="Nothing answers at"):
        join(link(table), "easy")
    own_server.start()
    while not (body := until(lambda: awaiting(table, 0)))["is_over"]:
        table.play(0, body["legal"][0])
    printed, warned = process.communicate(timeout=PATIENCE)
    assert (process.returncode, warned) == (0, "Connected again.\n")
    outcome = {(0,): "lost", (1,): "won", (0, 1): "shared the win"}[tuple(body["view"]["winners"])]
    assert "The bot {}. Scores: {}, {}.".format(outcome, *body["scores"]) in printed
    assert body["scores"][1] > 0
    assert [(seat["name"], seat["program"]) for seat in body["seats"]] == [
        ("Ada", False),
        ("greedy", True),
    ]
    assert [seat["name"] for seat in table.look()["seats"]] == [None, None]
    again = Table(own_server, table.ask("/rematch", 0, {}).json()["code"], None, table.tokens)
    assert [seat["open"] for seat in again.look(0)["seats"]] == [False, True]


def awaiting(table, seat):
    body = table.look(seat)
    return body if body["legal"] or body["is_over"] else None


def test_a_bot_agrees_to_a_take_back_and_to_stopping(server, sit_bot):
    table = server.table(seats=[*people(1), {}], options={"first": 0})
    process = sit_bot(table, "greedy")
    version = table.play(0, "flip a1")["version"]
    table.ask("/take-back", 0, {"version": version})
    until(lambda: table.look()["view"]["log"] == [])
    table.ask("/stop", 0, {"agree": True})
    assert process.wait(PATIENCE) == 0
    assert table.look()["view"]["ending"] == "stopped"
    scores = table.look()["scores"]
    assert process.stdout.read() == "The bot shared the win. Scores: {}, {}.\n".format(*scores)


def test_a_bot_answers_a_play_before_a_silent_seat_and_ends_when_removed(server):
    options = {"referee": "challenge"}
    table = server.table("league", [*people(3), {}], options=options, answer_seconds=None)
    with ThreadPoolExecutor(1) as thread:
        playing = thread.submit(join, link(table), f"{HERE}:Challenging")
        try:
            until(lambda: table.look()["status"] == "playing")
            while not (body := table.look(0))["legal"] or body["answering"]:
                answer_or_pass(table)
            before = len(body["view"]["log"])
            table.play(0, body["legal"][0])
            log = until(lambda: table.look()["view"]["log"][before + 1 :])
            assert [(e["seat"], e["verb"]) for e in log[:3]] == [
                *((1, "accept"), (2, "accept"), (3, "challenge"))
            ]
        finally:
            table.ask("/seats/3/leave", table.host_token, {})
        with pytest.raises(CobblekeyError, match="no longer has its seat"):
            playing.result(PATIENCE)


def answer_or_pass(table):
    for seat in range(3):
        if legal := table.look(seat)["legal"]:
            if seat == 0 and "pass" in legal:
                return
            table.send(seat, "pass" if "pass" in legal else legal[0])


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        ("Crashing", r"crashed. IndexError: .* \(test_join.py:\d+\)"),
        ("Cheating", "chose “end”, which cannot be played. .*2"),
    ],
)
def test_a_failing_bot_is_explained_and_a_stand_in_takes_over(server, bot, words):
    table = server.table(seats=[*people(1), {}], options={"first": 1})
    with pytest.raises(CobblekeyError, match=words):
        join(link(table), f"{HERE}:{bot}")
    assert table.look()["seats"][1]["bot"] == "medium"


def test_what_is_wrong_before_play_is_named_and_takes_no_seat(server):
    table, full = server.table(seats=[*people(1), {}]), server.table()
    for address, bot, words in [
        (table.code, "easy", "not a link"),
        (f"{server.url}/t/22222222", "easy", "no table"),
        (link(full), "easy", "Every seat at this table is taken"),
        (link(table), "missing:Bot", "No module named 'missing'"),
        (link(table), "builtins:dict", "choose"),
        (link(table), f"{HERE}:Cheating@5", "no parameter called effort"),
    ]:
        with pytest.raises(CobblekeyError, match=words):
            join(address, bot)
    assert table.look()["seats"][1]["open"]
