"""Nim in the library, the adapters and the arena."""

import json
import os
import subprocess
import sys

import pytest
from pettingzoo.test import api_test

import cobblekey
from cobblekey.adapters.encoders import ENCODERS
from cobblekey.adapters.pettingzoo import env
from cobblekey.core.messages import catalogue, languages
from cobblekey.games import GAMES
from tests.games import test_every_game
from tests.games.playing import everything, random_game, setup_id

SETUPS = [("nim", 2, ()), ("nim", 3, ()), ("nim", 2, (("max_take", 1),))]


class TestNim(test_every_game.GameContract):
    has_secrets = False

    @pytest.fixture(params=SETUPS, ids=setup_id)
    def states(self, request, nim):
        return random_game(*request.param)

    def pieces(self, state):
        position = everything(state)
        return sum(position["heaps"]) + sum(position["taken"])


def test_whoever_takes_the_last_stone_wins(nim):
    position = {"game": "nim", "heaps": [1, 0, 2], "taken": [9, 9], "to_move": 0}
    state = cobblekey.from_position(position).play("take 2 from 3")
    assert not state.is_over
    assert list(state.play("take 1 from 1").winners) == [1]


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ("take 1 from 4", "nim_no_heap"),
        ("take 0 from 1", "nim_take_limit"),
        ("take 4 from 3", "nim_take_limit"),
        ("take 2 from 1", "nim_too_few"),
        ("take them all", "not_a_move"),
    ],
)
def test_a_refusal_has_words_in_each_language(nim, move, code):
    with pytest.raises(cobblekey.IllegalMove) as refusal:
        cobblekey.new_game("nim", layout={"heaps": [1, 2, 9]}).play(move)
    assert refusal.value.code == code
    assert refusal.value.message("en") != refusal.value.message("es")


@pytest.mark.parametrize("players", [2, 3])
def test_the_pettingzoo_environment_passes_its_api_test(nim, players):
    api_test(env("nim", players), num_cycles=50)


def test_an_agents_action_takes_the_stones_that_it_names(nim):
    table = env("nim")
    table.step(table.encoding.steps.index("take 2 from 3"))
    vector = table.observe(table.agent_selection)["observation"]
    assert list(table.encoding.split(vector)["heaps"]) == [5, 7, 7]


@pytest.mark.slow
def test_the_arenas_workers_play_games_that_replay(nim, nim_environment, tmp_path):
    line = "arena nim --bots random,random --games 6 --workers 2 --records games.jsonl --json"
    printed = subprocess.check_output(
        [sys.executable, "-m", "cobblekey", *line.split()],
        cwd=tmp_path,
        env=os.environ | nim_environment,
    )
    assert json.loads(printed)["endings"] == {"last_stone": 6}
    lines = (tmp_path / "games.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) == 6
    for record in map(json.loads, lines):
        assert list(cobblekey.from_record(record).winners) == record["arena"]["winners"]


def test_nim_does_not_stay_registered():
    assert "nim" not in GAMES
    assert "nim" not in ENCODERS
    assert not any("game.nim" in catalogue(language) for language in languages())
