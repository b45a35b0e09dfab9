"""Hints and reviews in the Python API, by points and actions. See also ``test_chances.py``."""

import random
from itertools import islice

import pytest

import cobblekey
from cobblekey.coach import hints
from cobblekey.core.messages import languages
from cobblekey.games import GAMES
from tests.browser.test_card_boards import POSITIONS
from tests.server.harness import refusal

pytestmark = pytest.mark.usefixtures("no_estimate")

CASES = [*((game, {}) for game in GAMES), ("league", {"referee": "challenge"})]


def random_states(game, options, seed=1):
    state, rng = cobblekey.new_game(game, seed=seed, **options), random.Random(seed)
    while not state.is_over:
        yield state
        state = state.play(rng.choice(list(islice(state.legal_moves(), 300))))


def followed(state):
    for move in cobblekey.hint(state.view(state.to_move)).moves:
        state = state.play(move)
    return state


@pytest.mark.parametrize(("game", "options"), CASES)
def test_a_hint_is_legal_worded_and_blind_to_hidden_cards(game, options):
    for state in islice(random_states(game, options), 24):
        view = state.view(state.to_move)
        assert followed(state) != state
        for language in languages():
            hint = cobblekey.hint(view, language)
            assert len(set(hint.steps)) == 3
        elsewhere = view.sample(random.Random(5)).view(view.seat)
        assert cobblekey.hint(elsewhere, language) == hint


@pytest.mark.parametrize("game", ["cobble", "league"])
def test_a_hinted_play_scores_the_most_that_any_can(game):
    for state in islice(random_states(game, {}), 30):
        most = max(move.points for move in state.legal_moves())
        assert followed(state).scores[state.to_move] - state.scores[state.to_move] == most


def test_following_codinca_hints_wins_against_a_random_player():
    state, rival = cobblekey.new_game("codinca", seed=2), cobblekey.bot("random", seed=1)
    while not state.is_over:
        state = state.play(rival.choose(state.view(1))) if state.to_move else followed(state)
    assert state.scores[0] == 4
    assert not cobblekey.review(state).costliest(0)
    assert len(cobblekey.review(state).costliest(1)) == 3


def test_a_hint_needs_the_view_of_the_seat_to_move():
    state = cobblekey.new_game("cobble", seed=1)
    with pytest.raises(cobblekey.BadSetup, match="view"):
        cobblekey.hint(state)
    with pytest.raises(cobblekey.IllegalMove, match="to move"):
        cobblekey.hint(state.view(1 - state.to_move))


@pytest.mark.parametrize("game", ["cobble", "league"])
def test_a_review_gives_each_turn_the_best_play_that_was_open(game):
    states = list(islice(random_states(game, {}), 30))
    review = cobblekey.review(states[-1])
    for turn in review.turns:
        before = states[turn.start]
        assert turn.could == max(move.points for move in before.legal_moves())
        assert before.play(turn.best[0]).scores[turn.seat] - before.scores[turn.seat] == turn.could
        assert turn.cost == turn.could - turn.got
    costs = sorted((turn.cost for turn in review.turns if turn.seat == 0), reverse=True)
    assert [turn.cost for turn in review.costliest(0)] == [cost for cost in costs[:3] if cost]


@pytest.mark.parametrize(("answer", "got", "escaped"), [("accept", 4, 1), ("challenge", 0, 0)])
def test_a_review_points_out_a_wrong_play_that_nobody_challenged(answer, got, escaped):
    state = cobblekey.from_position(POSITIONS["cobble"], referee="challenge")
    review = cobblekey.review(state.play("lay 2,0=g1").play(answer))
    assert review.turns[0].got == got
    assert [turn.wrong["facts"]["line"] for turn in review.unchallenged] == [4] * escaped


@pytest.mark.parametrize("stopped", [False, True])
def test_a_wrong_play_that_still_waits_is_wrong_and_never_the_best(stopped):
    start = cobblekey.from_position(POSITIONS["cobble"], referee="challenge")
    state = start.play("lay 2,0=g1")
    [turn] = cobblekey.review(state.stop() if stopped else state).turns
    assert (turn.got, turn.cost, turn.waiting) == (0, turn.could, True)
    assert turn.wrong["facts"]["line"] == 4
    assert turn.best == cobblekey.hint(start.view(0)).moves


@pytest.mark.parametrize("answer", ["accept", "challenge"])
def test_a_wrong_play_is_not_the_best_even_when_no_play_is_right(answer):
    position = POSITIONS["cobble"] | {"table": {"0,0": "C", "1,0": "b3"}}
    position["hands"] = [["r7"], ["g0"]]
    state = cobblekey.from_position(position, referee="challenge")
    [turn] = cobblekey.review(state.play("lay 0,1=r7").play(answer)).turns
    assert turn.best[0].split()[0] in ("pass", "exchange")


def test_a_codinca_hint_goes_on_from_a_draft_as_if_it_had_been_sent():
    for state in islice(random_states("codinca", {}), 0, 60, 3):
        view = state.view(state.to_move)
        move = next(move for move in state.legal_moves() if move.verb in ("flip", "end"))
        after = state.play(move)
        advice = hints.advise(view, [str(move)])
        if (after.to_move, after.scores) == (state.to_move, state.scores):
            assert advice == hints.advise(after.view(view.seat))
        else:
            assert advice.moves == ()


def test_a_draft_cannot_look_under_a_face_down_trap(server):
    state = cobblekey.new_game("codinca", seed=1, blind_traps=True)
    trap = next(str(move) for move in state.legal_moves() if move.verb == "trap")
    table = server.plant(state)
    response = table.ask("/hint", state.to_move, {"step": 3, "draft": [trap]})
    assert refusal(response) == (422, "codinca_blind_trap")
    assert table.look()["notes"] == []
