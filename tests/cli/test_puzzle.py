import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import cobblekey
from cobblekey.cli import app
from cobblekey.learning.puzzles import KINDS


def printed(*arguments):
    result = CliRunner().invoke(app, ["puzzle", *arguments])
    assert result.exit_code == 0, result.output
    return result.output


def run(*arguments, **environment):
    command = [sys.executable, "-m", "cobblekey", "puzzle", *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def test_the_best_plays_are_printed_with_their_position():
    made = json.loads(printed("best-play", "--seed", "7", "--json"))
    moves = cobblekey.from_position(made["position"]).legal_moves()
    most = max(move.points for move in moves)
    assert sorted(made["answers"]) == sorted(str(move) for move in moves if move.points == most)


@pytest.mark.parametrize("kind", [*KINDS, "daily"])
def test_the_command_that_a_puzzle_prints_checks_an_answer(kind):
    text = printed(kind) if kind == "daily" else printed(kind, "--seed", "2", "--level", "3")
    again = text.splitlines()[-1].split()[2:-2]
    made = json.loads(printed(*again, "--json"))
    assert all(f"{card}," in text for card in made["position"].get("actions", ()))
    assert printed(*again, "--answer", made["answers"][0]) == "Right!\n"


def test_a_wrong_answer_is_no_failure():
    assert printed("best-play", "--seed", "1", "--answer", "pass") == "Not quite.\n"


def test_a_seed_gives_the_same_puzzle_in_another_process():
    arguments = ("wrong-play", "--seed", "3", "--level", "3", "--json")
    assert run(*arguments, PYTHONHASHSEED="1").stdout == printed(*arguments)


@pytest.mark.parametrize("arguments", ["sudoku", "daily --seed 1", "solves --answer yes"])
def test_bad_input_gets_a_message(arguments):
    result = run(*arguments.split())
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr and "Traceback" not in result.stderr
