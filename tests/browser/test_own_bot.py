"""A program at a live table, and the arena's games in a replay."""

import json
import random
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

import cobblekey
from cobblekey.lab.arena import tournament
from cobblekey.lab.job import plan
from tests.browser.accessibility import assert_accessible
from tests.browser.codinca_player import Player
from tests.server.harness import PATIENCE, people, until

ROOT = Path(__file__).parents[2]
BOT = "examples.twenty_lines:Bot"


@contextmanager
def running(*arguments):
    command = [sys.executable, "-m", "cobblekey", *map(str, arguments)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.terminate()


def test_a_person_plays_the_example_bot_to_the_end(server, sit):
    start = cobblekey.new_game("codinca", seed=0, first=0, stall_rounds=3)
    table = server.plant(start, [*people(1), {}])
    page = sit(table, 0, "laptop")
    player, greedy = Player(page, "mouse"), cobblekey.bot("greedy", seed=1)

    def own_turn():
        body = table.look(0)
        return (body["legal"] or body["is_over"]) and body

    with running("join", page.url, "--bot", BOT, "--seed", 1) as program:
        seat = page.locator('.seat[data-seat="1"]')
        expect(seat).to_contain_text("twenty_lines:Bot")
        expect(seat.locator('use[href$="avatar-bot"]')).to_have_count(1)
        while not (body := until(own_turn))["is_over"]:
            before = cobblekey.view_from_json(body["view"]).sample(random.Random(0))
            player.awaits_turn(before)
            while before.to_move == 0 and not before.is_over:
                move = str(greedy.choose(before.view(0)))
                player.play(before, move, before := before.play(move))
            logged = len(before.view(0).log)
            until(lambda logged=logged: len(table.look()["view"]["log"]) >= logged)
        expect(page.get_by_role("dialog")).to_contain_text("twenty_lines:Bot")
        assert program.wait(PATIENCE) == 0
    assert sum(entry["seat"] == 1 for entry in body["view"]["log"]) >= 6


@pytest.fixture(scope="module")
def records(tmp_path_factory):
    file = tmp_path_factory.mktemp("arena") / "games.jsonl"
    tournament(
        plan("cobble", ["greedy", "easy@5"], options={"rounds": 2}), 2, workers=1, records=file
    )
    return file


def replay_game(page, number, records):
    bots = json.loads(records.read_text(encoding="utf-8").splitlines()[number])["arena"]["bots"]
    games = page.get_by_label("Which game?")
    expect(games.locator("option")).to_have_count(2)
    expect(games.locator("option").nth(number)).to_contain_text(re.compile(".*".join(bots)))
    games.select_option(index=number)
    page.get_by_role("button", name="Replay").click()
    expect(page.locator(".replay")).to_contain_text("Move 0 of")
    expect(page.locator(".seat__name")).to_have_text(bots)


def test_one_of_the_arenas_games_is_chosen_from_a_file_that_was_cut_off(person, records):
    page = person("short phone")
    page.goto("/")
    cut = {"name": "games.jsonl", "mimeType": "text/plain", "buffer": records.read_bytes() + b'{"a'}
    page.get_by_label("Open a saved game").set_input_files(cut)
    expect(page.locator("#record-problem")).to_contain_text("One line of the file")
    assert_accessible(page)
    replay_game(page, 1, records)


def test_the_replay_command_opens_the_arenas_games(person, records):
    with running("replay", records, "--no-browser") as program:
        address = re.search(r"(http://[\d.:]+)/\S*", program.stdout.readline())
        page = person("laptop", at=SimpleNamespace(url=address[1]))
        page.goto(address[0])
        replay_game(page, 0, records)
        page.go_back()
        replay_game(page, 1, records)
        page.close()
