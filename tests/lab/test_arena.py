import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import cobblekey
from cobblekey.lab.arena import tournament
from cobblekey.lab.job import plan

OWN = "tests.lab.sample_bots:"


def lines(name="games.jsonl"):
    return [json.loads(line) for line in Path(name).read_bytes().splitlines()]


def test_the_stronger_bot_wins_paired_deals_that_replay(command):
    line = "arena codinca --bots greedy,random --games 7 --seed 3 --records games.jsonl"
    figures = json.loads(command(f"{line} --json").out)
    assert (figures["games"], figures["wins"]) == (7, {"greedy": 7, "random": 0})
    assert figures["ratings"]["greedy"]["mu"] > figures["ratings"]["random"]["mu"]
    first, second, third, *_ = saved = lines()
    assert first["start"] == second["start"] != third["start"]
    assert first["arena"]["bots"] == second["arena"]["bots"][::-1]
    for record in saved:
        assert list(cobblekey.from_record(record).winners) == record["arena"]["winners"]
    table = command(line).out
    assert "100.0%" in table
    assert "multiple of 2" in table


def test_players_deck_and_options_reach_the_game(command):
    Path("deck.toml").write_text(
        '[[actions]]\nid="Low"\nkind="condition"\npoints=9\ncopies=20\ncode="return card.value<4"',
        encoding="utf-8",
    )
    command(
        "arena league --bots easy,greedy --games 1 --players 6 --deck deck.toml"
        " --option referee=challenge --option challenge_penalty=2 --records games.jsonl"
    )
    [record] = lines()
    assert record["players"] == 6
    assert record["options"] == {
        "referee": "challenge",
        "challenge_penalty": 2,
        "rounds": 0,
        "level": 0,
        "fair_start": False,
    }
    assert {card["points"] for card in record["material"]["actions"]} == {9}


def test_one_core_and_many_agree_even_on_an_untidy_bot(command):
    line = f"arena league --bots {OWN}Untidy,easy --games 6 --json"
    one = command(f"{line} --workers 1 --records one.jsonl")
    many = command(f"{line} --workers 3 --records many.jsonl")
    assert one.out == many.out
    assert json.loads(one.out)["endings"].get("forfeit") is None
    assert lines("one.jsonl") == lines("many.jsonl")
    assert "thinking" in one.err


@pytest.mark.parametrize(
    ("name", "reason", "detail", "moves"),
    [
        ("Raises", "crash", "KeyError: 'oops' (sample_bots.py:", 2),
        ("Quits", "crash", "SystemExit", 2),
        ("Dies", "crash", "status 7", 2),
        ("Hangs", "hang", "sample_bots.py:", 2),
        ("Cheats", "illegal", "flip z9", 2),
        ("Silent", "illegal", "None", 2),
        ("Unseeded", "crash", "TypeError", 0),
    ],
)
def test_a_bad_bot_forfeits_and_the_run_goes_on(command, name, reason, detail, moves):
    bot, timeout = OWN + name, 1 if reason == "hang" else 60
    line = f"arena codinca --bots {bot},random --games 2 --workers 1 --timeout {timeout}"
    said = command(f"{line} --json --records games.jsonl")
    figures = json.loads(said.out)
    assert figures["wins"] == {bot: 0, "random": 2}
    assert figures["forfeits"] == {bot: 2, "random": 0}
    assert [detail in line for line in said.err.splitlines()] == [True, True]
    for record in lines():
        forfeit = record["arena"]["forfeit"]
        assert forfeit["reason"] == reason
        assert sum(move["seat"] == forfeit["seat"] for move in record["moves"]) == moves
        assert cobblekey.from_record(record).to_move == forfeit["seat"]


def test_a_process_killed_from_outside_costs_no_forfeit():
    figures = tournament(plan("league", [f"{OWN}KilledOnce", "greedy"]), 2, workers=1)
    assert Path("killed").exists()
    assert not any(figures["forfeits"].values())


@pytest.mark.parametrize("fault", ["def choose(:", "import nowhere"])
def test_a_bot_that_cannot_be_loaded_is_traced_to_its_line(command, fault):
    Path("mine.py").write_text(f"import random\n{fault}\n", encoding="utf-8")
    with pytest.raises(SystemExit, match=r"\(mine\.py:2\)"):
        command("arena league --bots mine:Bot,easy --games 1")


@pytest.mark.parametrize(
    ("flags", "printed"), [("", "None 7"), ("--effort 3", "None 3"), ("--seconds 0.5", "0.5 7")]
)
def test_a_bot_that_names_a_time_or_an_effort_gets_the_one_given(command, flags, printed):
    said = command(f"arena codinca --bots {OWN}Limited,{OWN}First --games 1 {flags}")
    assert said.err == f"{printed}\n"


def test_openspiels_ismcts_enters_and_repeats(command):
    line = "arena league --bots cobblekey.adapters.openspiel:ismcts,random --games 1 --effort 2"
    command(f"{line} --records one.jsonl")
    command(f"{line} --records two.jsonl")
    assert lines("one.jsonl") == lines("two.jsonl")
    assert lines("one.jsonl")[0]["arena"]["forfeit"] is None


def test_the_twenty_line_bot_loads_from_the_current_folder_and_beats_random(command):
    example = Path(__file__).parents[2] / "examples" / "twenty_lines.py"
    assert len(example.read_bytes().splitlines()) <= 20
    shutil.copy(example, "mine.py")
    figures = json.loads(command("arena cobble --bots mine:Bot,random --games 2 --json").out)
    assert figures["wins"]["mine:Bot"] == 2
    assert figures["endings"].get("forfeit") is None


@pytest.mark.parametrize(
    ("rest", "words"),
    [
        ("--bots greedy,clever", "no bot called “clever”"),
        ("--bots greedy,", "no bot called “”"),
        ("--bots greedy,nowhere:Bot", "No module named 'nowhere'"),
        ("--bots greedy,bots/mine.py:Best", "write mine:Best for"),
        ("--bots easy,easy --records .", "ordinary file"),
        ("--bots greedy,math:pi", "class or function"),
        ("--bots easy,easy --players 5", "number of players"),
        ("--bots easy,easy --option referee", "NAME=VALUE"),
        ("--bots easy,easy --option colour=red", "no option called"),
        ("--bots easy,easy --deck missing.toml", "missing.toml"),
        ("--bots easy,easy --seconds 1 --effort 1", "not both"),
        ("--bots easy,easy --timeout nan", "--timeout"),
        ("--bots easy,easy --workers 1 --cluster here", "not both"),
        ("--bots easy,easy --records no/folder.jsonl", "cannot be written"),
    ],
)
def test_bad_input_is_refused_in_words(command, rest, words):
    with pytest.raises(SystemExit, match=words):
        command(f"arena league --games 1 {rest}")


@pytest.mark.parametrize(
    ("library", "line", "extra"),
    [
        ("distributed", "arena league --bots easy,easy --cluster here", "cluster"),
        ("matplotlib", "balance league", "plots"),
    ],
)
def test_a_missing_extra_says_what_to_install(command, monkeypatch, library, line, extra):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(SystemExit, match=rf'pip install "\.\[{extra}\]"'):
        command(line)


def test_bots_play_a_seeded_game_alike_under_any_hash_seed():
    # The arena fixes its workers' hash seed, which would hide a fault, so this goes round it.
    program = """
import sys
from dataclasses import replace
from cobblekey.lab.job import plan
from cobblekey.lab.worker import Worker
for game, players in ("cobble", 4), ("league", 6), ("codinca", 4):
    job = plan(game, ["hard", "medium", "easy", "greedy"], players=players, effort=1)
    worker = Worker(replace(job, keep="record"), sys.stdout)
    worker.load()
    print(job.fingerprint, worker.play(0))
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    )
    assert first == second
    assert first.count(b"'forfeit': None") == 3
