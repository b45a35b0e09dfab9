"""Games from a separate, brute-force reading of docs/rules.md, replayed through the engine.

Each line of a data file is a game: its `name`, its starting `position` and its `steps`. A step has
the `scores`, the seat `to_move`, whether the game is `over`, every `legal` move with its points,
perhaps some moves to `refuse`, and the move to `play` next.

The files are the reference: never regenerate them from the engine. If one disagrees with
docs/rules.md, the rules stand.
"""

import gzip
import json
from pathlib import Path

import pytest

import cobblekey

FOLDER = Path(__file__).parent
GAME_COUNTS = {
    "examples.jsonl": 17,
    "cobble.jsonl.gz": 20,
    "league.jsonl.gz": 20,
    "codinca.jsonl.gz": 20,
}
QUICK_GAMES = 4
STALE_STEPS = 4
STALE_MOVES = 8


def lines_of(name):
    content = (FOLDER / name).read_bytes()
    if name.endswith(".gz"):
        content = gzip.decompress(content)
    return content.splitlines()


def cases():
    """Every short example is quick, and so are the first few whole games of each file."""
    for name, count in GAME_COUNTS.items():
        for index in range(count):
            is_slow = name.endswith(".gz") and index >= QUICK_GAMES
            yield pytest.param(name, index, marks=[pytest.mark.slow] if is_slow else [])


def check_outcome(state, step):
    assert state.is_over == step["over"]
    assert list(state.scores) == step["scores"]
    if step["over"]:
        best = max(step["scores"])
        winners = [seat for seat, score in enumerate(step["scores"]) if score == best]
        assert sorted(state.winners) == winners
    else:
        assert state.to_move == step["to_move"]
        assert not state.winners


def check_legal_moves(state, step):
    moves = [(str(move), move.points) for move in state.legal_moves()]
    assert dict(moves) == step["legal"]
    assert len(moves) == len(step["legal"]), "a move is listed twice"


def check_refusals(state, step, earlier_steps):
    """The step's own illegal moves, and a sample of those that were legal a moment ago."""
    earlier = {move for before in earlier_steps for move in before["legal"]}
    stale = sorted(earlier - step["legal"].keys())
    for move in step.get("refuse", []) + stale[:: len(stale) // STALE_MOVES + 1]:
        with pytest.raises(cobblekey.IllegalMove):
            state.play(move)


@pytest.mark.parametrize(("name", "index"), list(cases()))
def test_the_engine_agrees_with_a_recorded_game(name, index):
    game = json.loads(lines_of(name)[index])
    steps = game["steps"]
    state = cobblekey.from_position(game["position"])
    for number, step in enumerate(steps):
        try:
            check_outcome(state, step)
            check_legal_moves(state, step)
            check_refusals(state, step, steps[max(number - STALE_STEPS, 0) : number])
            if "play" in step:
                state = state.play(step["play"])
        except BaseException as error:
            error.add_note(f"At step {number} of {game['name']!r}")
            raise


def test_every_recorded_game_is_replayed():
    assert {path.name: len(lines_of(path.name)) for path in FOLDER.glob("*.jsonl*")} == GAME_COUNTS
