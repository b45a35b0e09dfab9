"""Codinca positions drawn as text. Upper case is gold, and the top row is row 4."""

import pytest

import cobblekey

LAYOUT = "EfAA Eafw aewF WWeF"
TRAPS = {
    "T1": ["S...", "....", "....", "...."],
    "T2": ["GS..", "....", "....", "...."],
    "T3": ["GGGG", "GGGG", "GGGG", "GGGG"],
}


def position_json(board=LAYOUT, **changes):
    """Earth is to move against Fire."""
    return {
        "game": "codinca",
        "to_move": 0,
        "board": board.split(),
        "elements": ["earth", "fire"],
        "keys": [["line:GGSS", "block:GSGS"], ["diagonal:GGGG", "corners:SSSS"]],
        "spirits": [[], []],
        "traps": TRAPS,
    } | changes


def table(board=LAYOUT, *, options=None, **changes):
    return cobblekey.from_position(position_json(board, **changes), **(options or {}))


def after(state, *moves):
    for move in moves:
        assert move in legal(state)
        state = state.play(move)
    return state


def legal(state):
    return [str(move) for move in state.legal_moves()]


def rows(state):
    return state.view(None).to_json()["board"]


def refusal(state, move):
    assert move not in legal(state)
    with pytest.raises(cobblekey.IllegalMove) as refused:
        state.play(move)
    assert str(refused.value)
    return refused.value
