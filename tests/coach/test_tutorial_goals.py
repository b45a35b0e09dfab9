"""Over every legal turn of each chapter, a tutorial praises only what its words describe."""

from functools import cache

import pytest

import cobblekey
from cobblekey.coach import tutorials

CHAPTERS = {
    (game, chapter["name"]): chapter
    for game in tutorials.TUTORIALS
    for chapter in tutorials.chapters(game)
}


def turns_from(state, moves=()):
    """Each turn's moves and the state after it. A card game is judged by a single move."""
    for move in state.legal_moves():
        after, made = state.play(move), (*moves, str(move))
        same_turn = (after.to_move, after.scores) == (state.to_move, state.scores)
        if state.game == "codinca" and same_turn and not after.is_over:
            yield from turns_from(after, made)
        else:
            yield made, after


def start_of(game, name):
    return cobblekey.from_record(CHAPTERS[game, name]["record"])


def seen(state):
    return state.view(0).to_json()


def last_play(state):
    return next((event for event in reversed(seen(state)["log"]) if event.get("runs")), None)


def solved(state):
    return {run["action"] for run in (last_play(state) or {"runs": []})["runs"]}


def has_claimed(key):
    return lambda state: state.scores[0] == 1 and key not in seen(state)["keys"]


def fire_cannot_claim(state):
    return not state.is_over and not any(after.winners == (1,) for _, after in turns_from(state))


def holds_a_seven(state):
    values = [int(card[1]) for card in seen(state)["hand"]]
    return any(7 - value in values for value in values)


ASKED = {
    ("cobble", "kickoff"): lambda state: "b4" in seen(state)["table"].values(),
    ("cobble", "condition"): lambda state: "r6" in seen(state)["table"].values(),
    ("cobble", "loop"): lambda state: {"3,0", "4,0"} <= seen(state)["table"].keys(),
    ("cobble", "crossing"): lambda state: solved(state) == {"F1", "D1"},
    ("cobble", "asterisk"): lambda state: {"b5", "*"} <= set(seen(state)["table"].values()),
    ("cobble", "replace"): lambda state: seen(state)["table"]["2,0"] == "y2",
    ("cobble", "draw"): lambda state: seen(state)["held"][0] == {"number": 3, "action": 3},
    ("cobble", "exchange"): lambda state: set(seen(state)["hand"]) != {"r1", "y2", "g3"},
    ("league", "own"): lambda state: solved(state) == {"C2"},
    ("league", "sum"): lambda state: solved(state) == {"F3"},
    ("league", "order"): lambda state: solved(state) == {"N1"},
    ("league", "long"): lambda state: state.scores[0] >= 5,
    ("league", "give"): lambda state: {"g2", "g6"} <= set(state.view(2).to_json()["hand"]),
    ("league", "discard"): holds_a_seven,
    ("codinca", "switch"): has_claimed("line:GGSS"),
    ("codinca", "flip"): has_claimed("block:GGGS"),
    ("codinca", "both"): has_claimed("diagonal:GSGS"),
    ("codinca", "corners"): has_claimed("corners:SSSS"),
    ("codinca", "spirit"): has_claimed("line:GGSS"),
    ("codinca", "block"): fire_cannot_claim,
}
MAX_TURNS = {"spirit": 500}
"""A Spirit Card makes too many turns to judge them all, so an even spread of them is judged."""


@cache
def all_turns(game, name):
    return list(turns_from(start_of(game, name)))


@pytest.mark.parametrize(("game", "name"), CHAPTERS)
def test_a_turn_is_praised_exactly_when_it_does_what_was_asked(game, name):
    assert tutorials.meets_goal(game, name, CHAPTERS[game, name]["answer"])
    assert not tutorials.meets_goal(game, name, [])
    turns = all_turns(game, name)
    stride = max(1, len(turns) // MAX_TURNS.get(name, len(turns)))
    for moves, after in turns[::stride]:
        assert tutorials.meets_goal(game, name, moves) == ASKED[game, name](after), moves


def test_the_key_in_the_spirit_chapter_needs_the_spirit_card():
    claims = [after for _, after in all_turns("codinca", "spirit") if after.scores[0]]
    assert claims
    assert not any(seen(after)["spirits"] for after in claims)


@pytest.mark.parametrize(
    ("moves", "blocks"),
    [(["switch c2 d2", "flip d2"], False), (["switch a4 b3", "switch c3 d4"], True)],
)
def test_a_block_is_judged_by_what_fire_can_do_next(moves, blocks):
    assert tutorials.meets_goal("codinca", "block", moves) == blocks


def test_the_route_judges_a_turn_and_refuses_an_unknown_chapter(server):
    def judge(chapter, *moves):
        return server.http.post(f"/api/tutorials/cobble/{chapter}", json={"moves": moves})

    assert judge("draw", "draw 1 2").json() == {"met": True}
    assert judge("draw", "draw 3 0").json() == {"met": False}
    assert "chapter" in judge("juggle").json()["error"]["message"]
    assert judge("draw", "pass").status_code == 422
