import pytest

from cobblekey import IllegalMove
from tests.games.codinca.drawing import after, legal, rows, table


def guide(state, *draft, seat=0):
    view = state.view(seat)
    return view.rules.guide(view.observation, draft)


def test_a_draft_shows_the_board_and_the_moves_that_playing_it_would():
    state, draft = table(spirits=[["T1", "T2"], []]), ("switch b2 c3", "rotate T1 c3 cw")
    found, played = guide(state, *draft), after(state, *draft)
    assert found["board"] == rows(played)
    assert [step["move"] for step in found["next"]] == legal(played)
    assert (found["stage"], found["spirits"], found["done"]) == ("switched", ["T2"], False)
    assert found["steps"][1]["to"] == ["c4", "d4", "d3", "c3"]


def test_the_move_that_would_undo_the_last_action_is_listed_as_barred():
    state = after(table(), "flip a4", "flip b4")
    assert guide(state, seat=1)["barred"] == [
        {"move": "flip b4", "seat": 1, "verb": "flip", "cells": ["b4"], "face": "stone"}
    ]
    assert guide(state, "switch b4 c4", seat=1)["barred"] == []


def test_a_draft_that_matches_a_key_is_done():
    found = guide(table("EEeE fafw aAwF WWAF"), "flip d4")
    assert (found["matched"]["key"], found["done"], found["next"]) == ("line:GGSS", True, [])


def test_a_draft_does_not_tell_whether_it_hands_a_rival_a_key():
    def trial(rival):
        keys = [["block:GGGG"], [rival]]
        return guide(table("FFFf eaew aAwE WWAE", keys=keys), "flip d4", "flip a3")

    assert trial("line:GGGG") == trial("line:SSSS")


def test_a_blind_trap_is_offered_but_cannot_be_tried():
    state = table(spirits=[["T1"], []], options={"blind_traps": True})
    traps = [step for step in guide(state)["next"] if step["verb"] == "trap"]
    assert [sorted(step) for step in traps] == [["blind", "card", "move", "side", "verb"]] * 4
    with pytest.raises(IllegalMove, match="played for real"):
        guide(state, "trap T1 south")


def test_a_draft_is_one_turn_of_the_seat_to_move():
    with pytest.raises(IllegalMove, match="already over"):
        guide(table(), "flip a4", "flip a1", "flip b4")
    for seat in (1, None):
        with pytest.raises(IllegalMove, match="not your turn"):
            guide(table(), seat=seat)
