"""A budget for each bot, and reading the arena's records back."""

import json
from pathlib import Path

import pytest

import cobblekey
from cobblekey.lab.entrants import read_entrant
from cobblekey.lab.job import plan
from cobblekey.lab.saved_games import saved_game

OWN = "tests.lab.test_entrants:budgeted"


def budgeted(seed, effort=None, seconds=None):
    return {"effort": effort, "seconds": seconds}


def test_a_bots_own_budget_replaces_the_usual_one():
    usual = {"effort": 200}
    assert read_entrant("hard@7").load(usual)(seed=1).limit.effort == 7
    assert read_entrant("hard").load(usual)(seed=1).limit.effort == 200
    assert read_entrant("hard@0.5s").load(usual)(seed=1) == cobblekey.bot("hard", seconds=0.5)
    assert read_entrant(f"{OWN}@2s").load(usual)(seed=1) == {"effort": None, "seconds": 2}


@pytest.mark.parametrize("budget", ["", "0", "0s", "-1", "1.5", "fast", "1e9s", "٣", "1@2"])
def test_a_bad_budget_is_refused(budget):
    with pytest.raises(cobblekey.BadSetup):
        plan("cobble", [f"hard@{budget}", "easy"])


def test_runs_with_other_budgets_do_not_share_a_file():
    assert len({plan("league", [bot, "easy"]).fingerprint for bot in ("hard@1", "hard@2")}) == 2


@pytest.mark.slow
def test_the_arena_plays_each_bot_at_its_budget(command):
    line = "arena cobble --games 2 --workers 1 --option rounds=4 --json --bots"
    wins = json.loads(command(f"{line} hard@1,easy --effort 20 --records own.jsonl").out)["wins"]
    assert set(wins) == {"hard@1", "easy"}
    command(f"{line} hard,easy --effort 1 --records low.jsonl")
    command(f"{line} hard,easy --effort 20 --records high.jsonl")
    own, low, high = (
        [saved_game(Path(f"{name}.jsonl"), number)["moves"] for number in (0, 1)]
        for name in ("own", "low", "high")
    )
    assert own == low != high


def games(*numbers):
    return [
        {"arena": {"number": n}, **cobblekey.new_game("codinca", seed=n).record()} for n in numbers
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_game_is_found_by_its_number_among_untidy_lines(encoding):
    first, second = games(4, 9)
    file = Path("games.jsonl")
    text = f"{json.dumps(first)}\r\n\r\n{json.dumps(second)}\n{json.dumps(first)[:50]}"
    file.write_bytes(text.encode(encoding))
    assert (saved_game(file, None), saved_game(file, 9)) == (first, second)
    file.write_bytes(json.dumps(second, indent=2).encode(encoding))
    assert saved_game(file, None) == second


@pytest.mark.parametrize(
    ("content", "flags", "words"),
    [
        (None, "", "cannot be opened"),
        ("", "", "holds no saved"),
        ('["moves"]', "", "holds no saved"),
        ('{"moves": []}', "", "record is damaged"),
        (json.dumps(games(0)[0]), "--game 1", "has no game 1"),
    ],
    ids=["missing", "empty", "other", "damaged", "no such game"],
)
def test_replay_refuses_a_file_before_it_serves(command, content, flags, words):
    if content is not None:
        Path("games.jsonl").write_text(content, encoding="utf-8")
    with pytest.raises(SystemExit, match=words):
        command(f"replay games.jsonl --no-browser {flags}")
