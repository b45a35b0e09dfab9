import json
import re
from base64 import b64decode
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

import cobblekey
from cobblekey.lab.balance.measures import Measures
from cobblekey.lab.balance.readers import READERS, facts_of
from cobblekey.lab.balance.report import Report
from cobblekey.lab.job import plan
from cobblekey.lab.results import result_of

DECK = """
[[actions]]
id = "Any"
kind = "condition"
points = 5
copies = 11
title = "<script>"
code = "return True"

[[actions]]
id = "Never"
kind = "condition"
points = 5
code = "return False"
"""


def played(start, *moves):
    state = start
    for move in moves:
        state = state.play(move)
    return facts_of(start, state.stop())


def sections(page):
    for image in re.findall(r"base64,([^\"]+)", page):
        assert ElementTree.fromstring(b64decode(image)).tag.endswith("svg")
    return re.findall(r'<section id="(\w+)"', page)


@pytest.mark.parametrize("answers", [(), ("accept",)])
def test_a_card_is_dead_only_if_somebody_had_it(answers):
    card = {"kind": "condition", "points": 2, "code": "return card.value < 4"}
    position = {
        "game": "cobble",
        "to_move": 1,
        "scores": [0, 0],
        "actions": dict.fromkeys(["Used", "Returned", "Held", "Unseen"], card),
        "table": {},
        "hands": [["Returned", "r7"], ["Used", "b1", "Held"]],
        "number_pile": ["y7"] * 9,
        "action_pile": ["Unseen"],
    }
    start = cobblekey.from_position(position, referee="challenge" if answers else "strict")
    facts = played(start, "lay 0,0=Used 1,0=b1", *answers, "draw 5 0", "exchange Returned number")
    assert facts["first"] == 1
    assert facts["whole"] == {"turns": 2, "idle_turns": 1, "dead_cards": 2}
    assert facts["pieces"] == {
        "Used": {"solved": 1, "dead": 0, "earned": 3},
        "Returned": {"solved": 0, "dead": 1},
        "Held": {"solved": 0, "dead": 1},
        "Unseen": {"solved": 0},
    }


def test_a_key_costs_its_owners_turns():
    position = {
        "game": "codinca",
        "to_move": 0,
        "board": ["Eeee", "AAAA", "FfFf", "WWWW"],
        "elements": ["earth", "fire"],
        "keys": [["line:GGGG", "block:GGGG"], ["corners:SSSS", "block:SSSS", "line:SSSS"]],
        "spirits": [[], []],
        "traps": {},
    }
    moves = ("flip b4", "flip c4", "flip b2", "flip a1", "flip d4")
    facts = played(cobblekey.from_position(position), *moves)
    assert facts["whole"]["turns"] == 3
    assert facts["pieces"]["line:GGGG"] == {"claimed": 1, "holder_wins": 1, "cost": 2}
    assert facts["pieces"]["corners:SSSS"] == {"claimed": 0, "holder_wins": 0}


def test_turn_order_counts_from_the_side_that_starts():
    measures = Measures(plan("league", ["easy"], players=6))
    facts = {"first": 4, "whole": {}, "pieces": {}}
    game = {"number": 0, "scores": [1, 2, 9] * 2, "winners": [2, 5], "ending": "all_passed"}
    measures.add(game | {"forfeit": None, "facts": facts})
    assert [ratio.amount for ratio in measures.by_seat] == [0, 0, 1]
    assert [ratio.amount for ratio in measures.by_order] == [0, 1, 0]
    assert measures.games[0]["margin"] == 7


def test_a_report_finds_a_planted_dead_card_and_wrong_points(command):
    Path("a.toml").write_text(DECK, encoding="utf-8")
    Path("b.toml").write_text(DECK.replace("False", "True"), encoding="utf-8")
    line = "balance league --bot greedy --games 4 --deck a.toml --against-deck b.toml --json"
    figures = json.loads(command(f"{line} --workers 1").out)
    assert [one["pieces"]["Never"]["dead"][0] for one in figures["setups"].values()] == [1, 0]
    assert figures["differences"]["dead_cards"] == [-1, -1, -1]
    page = Path("balance.html").read_text(encoding="utf-8")
    assert sections(page) == ["comparison", "seats", "length", "cards", "points"]
    assert "points do not fit" in page
    assert "Plot: Points earned" in page
    assert "<script>" not in page
    assert "http" not in re.sub(r"base64,[^\"]+", "", page)


def test_a_codinca_report_has_every_key_in_the_language_asked(command):
    command("balance codinca --bot easy --games 3 --players 3 --language es -o k.html --workers 1")
    page = Path("k.html").read_text(encoding="utf-8")
    assert sections(page) == ["overview", "seats", "length", "keys"]
    assert len(re.findall(r">\w+:[GS]{4}<", page)) == 24
    assert "Costo en turnos" in page


def test_a_game_with_no_reader_gets_a_report_on_its_seats_and_length(monkeypatch):
    monkeypatch.delitem(READERS, "codinca")
    job = replace(plan("codinca", ["random"], options={"first": 0}), keep="facts")
    state = job.start(0)
    for move in ("flip a1", "flip a4", "end", "flip d4"):
        state = state.play(move)
    measures = Measures(job)
    measures.add(result_of(job, 0, state))
    setup = {"settings": [], **measures.summary("en")}
    assert (setup["lengths"], setup["pieces"]) == ([(2, 1)], {})
    figures = {"game": "codinca", "players": 2, "sides": [[0], [1]], "bot": "random", "seed": 0}
    page = Report(figures | {"setups": {"A": setup}, "differences": None}, "en").html()
    assert sections(page) == ["overview", "seats", "length"]


def test_standard_cards_are_titled_in_the_language_asked():
    measures = Measures(plan("league", ["easy"]))
    english, spanish = (measures.summary(one)["pieces"]["F5"]["title"] for one in ("en", "es"))
    assert english == "Stripes" != spanish


@pytest.mark.parametrize(
    ("rest", "words"),
    [
        ("-o deck.toml", "must end in .html"),
        ("-o no/folder.html", "cannot be written"),
        ("--against first=9", "first"),
        ("--language xx", "language"),
        ("--bot tests.lab.sample_bots:Raises", "forfeited every game"),
    ],
)
def test_a_refusal_writes_nothing(command, rest, words):
    with pytest.raises(SystemExit, match=words):
        command(f"balance codinca --games 1 {rest}")
    assert list(Path().iterdir()) == []
