"""Faults tried on the real server process. ``COBBLEKEY_KILLS=200`` makes the long run."""

import os
import random
import threading
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
import pytest
from websockets.exceptions import WebSocketException

from cobblekey.games import GAMES
from tests.server.harness import at_once, heard, people, refusal, send_live, sql, until

pytestmark = pytest.mark.faults

KILLS = int(os.environ.get("COBBLEKEY_KILLS", "3"))
TABLES = 6


class Player:
    """Plays every seat of a table, and knows what the server has promised it."""

    def __init__(self, server, rng):
        self.server, self.rng, self.acknowledged = server, rng, 0
        self.sit_down()

    def sit_down(self):
        game = self.rng.choice(list(GAMES))
        self.table = self.server.table(game, people(GAMES[game].player_counts[0]))
        self.version, self.log, self.unanswered, self.moves = 1, [], None, []

    def play_on(self):
        with suppress(httpx.TransportError, OSError, WebSocketException):
            while not (body := self.table.look())["is_over"]:
                self.log = body["view"]["log"]
                seat = body["to_move"]
                self.unanswered = seat, self.rng.choice(self.table.look(seat)["legal"])
                self.rng.choice([self.send_request, self.send_over_socket])()

    def send_request(self):
        answer = self.table.send(*self.unanswered, self.version)
        assert answer.status_code == 200 or refusal(answer) == (409, "already_applied")
        self.settle(answer.status_code == 200)

    def send_over_socket(self):
        seat, move = self.unanswered
        with self.table.live(seat) as socket:
            heard(socket)
            assert send_live(socket, self.version, move)["own"]
            self.settle(True)

    def settle(self, acknowledged):
        self.acknowledged += acknowledged
        self.moves.append(self.unanswered[1])
        self.version, self.unanswered = self.version + 1, None

    def resume(self):
        """Send again the move that got no answer. It must then have been made exactly once."""
        if self.unanswered:
            self.send_request()
        body = self.table.look()
        assert body["version"] == self.version
        assert body["view"]["log"][: len(self.log)] == self.log
        if body["is_over"]:
            assert [
                step["move"] for step in self.table.ask("/record").json()["moves"]
            ] == self.moves
            self.sit_down()


def test_kills_at_random_moments_lose_no_move_and_repeat_none(start_server, database):
    server, rng = start_server(database=database), random.Random(1)
    players = [Player(server, random.Random(number)) for number in range(TABLES)]
    for _ in range(KILLS):
        killer = threading.Timer(rng.uniform(0.05, 0.8), server.process.kill)
        killer.start()
        at_once(Player.play_on, players)
        killer.join()
        server.restart()
        at_once(Player.resume, players)
    acknowledged = sum(player.acknowledged for player in players)
    print(f"{KILLS} kills, {acknowledged} acknowledged moves")
    assert acknowledged > 0


def assert_contained(server, table, mend):
    """Moves are refused until the fault is mended, and then play goes on from the same place."""
    before = table.look(table.look()["to_move"])
    assert refusal(table.send(before["seat"], before["legal"][0])) == (503, "storage_down")
    with table.live(before["seat"]) as socket:
        heard(socket)
        assert send_live(socket, before["version"], before["legal"][0])["status"] == 503
    assert table.look(before["seat"]) == before
    assert server.http.head("/health").status_code == 503
    mend()
    until(lambda: server.http.get("/health").status_code == 200)
    after = table.play(before["seat"], before["legal"][0], before["version"])
    server.restart()
    assert table.look(before["seat"]) == after


def test_a_full_disk_is_reported_and_play_goes_on_once_there_is_room(own_server):
    table, process = own_server.table(), psutil.Process(own_server.process.pid)
    table.play_any()
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(
        psutil.RLIMIT_FSIZE, (Path(f"{own_server.database}-wal").stat().st_size, usual[1])
    )
    assert_contained(own_server, table, lambda: process.rlimit(psutil.RLIMIT_FSIZE, usual))


def test_a_database_file_that_goes_away_takes_no_move_with_it(own_server):
    table, away = own_server.table(), own_server.database.with_name("elsewhere")
    own_server.database.rename(away)
    assert_contained(own_server, table, lambda: away.rename(own_server.database))


def test_a_postgres_server_that_crashes_is_waited_for_and_claimed_again(start_server, postgres):
    server = start_server(database=postgres.new_database())
    table = server.table()
    table.play_any()
    postgres.crash()

    def mend():
        postgres.start()
        until(lambda: sql(server, "SELECT 1 FROM pg_locks WHERE locktype = 'advisory'"))

    assert_contained(server, table, mend)


def test_killed_workers_are_replaced(own_server):
    table = own_server.table(seats=[*people(1), {"bot": "easy"}], options={"first": 0})
    for _ in range(2):
        assert table.ask("/hint", 0, {"step": 1}).status_code == 200
        while table.look()["to_move"] == 0:
            table.play_any()
        until(lambda: table.look()["to_move"] == 0)
        children = psutil.Process(own_server.process.pid).children()
        workers = [child for child in children if "spawn_main" in " ".join(child.cmdline())]
        assert len(workers) >= 2
        for worker in workers:
            worker.kill()
