"""Codinca's hint when a rival is one key from winning."""

import json
import random
from pathlib import Path

import pytest

import cobblekey
from cobblekey.coach import hints

pytestmark = pytest.mark.usefixtures("no_estimate")

RECORD = Path(__file__).parent.parent / "inputs" / "losing-hint.json"


def played(state, moves):
    for move in moves:
        state = state.play(move)
    return state


def wins_by_switches_and_flips(state, seat):
    """By trying every one, with the seat's real key."""
    if state.is_over or state.to_move != seat:
        return state.scores[seat] == 4
    moves = [move for move in state.legal_moves() if move.verb in ("switch", "flip")]
    return any(wins_by_switches_and_flips(state.play(move), seat) for move in moves)


def keys_said(view):
    return {
        sentence.key.rpartition(".")[2]
        for clue in hints.advise(view).clues
        for sentence in clue.sentences
    }


def test_the_hint_blocks_where_claiming_a_key_would_lose():
    state = cobblekey.from_record(json.loads(RECORD.read_text(encoding="utf-8")))
    assert wins_by_switches_and_flips(state.play("switch b3 c3"), 0)
    hint = cobblekey.hint(state.view(1))
    after = played(state, hint.moves)
    assert not wins_by_switches_and_flips(after, 0)
    assert "Earth has three keys" in hint.steps[0]
    assert "from every Diagonal key that it could hold" in hint.steps[2]
    assert "Spirit Card" in hint.steps[2]
    assert cobblekey.review(after).turns[-1].cost == 0


def test_the_hint_warns_when_it_is_too_late_to_block():
    state = cobblekey.from_record(json.loads(RECORD.read_text(encoding="utf-8")))
    late = state.play("flip b1")
    assert "Earth may still win next turn" in cobblekey.hint(late.view(1)).steps[2]


@pytest.mark.parametrize("seed", range(2))
def test_a_rival_never_wins_after_a_hint_that_gave_no_warning(seed):
    state, bot = cobblekey.new_game("codinca", seed=seed), cobblekey.bot("greedy", seed=seed)
    checked = 0
    while not state.is_over:
        view, rival = state.view(state.to_move), 1 - state.to_move
        if state.scores[rival] == 3:
            checked += 1
            hint = cobblekey.hint(view, "es")
            elsewhere = view.sample(random.Random(seed))
            assert cobblekey.hint(elsewhere.view(view.seat), "es") == hint
            if "may_win" not in keys_said(view):
                for deal in (state, elsewhere):
                    assert not wins_by_switches_and_flips(played(deal, hint.moves), rival)
        state = state.play(bot.choose(view))
    assert checked
