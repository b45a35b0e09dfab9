"""Hints and reviews that go by ``master``'s estimate of winning."""

import json
import random
import subprocess
import sys
from collections import Counter
from itertools import accumulate, islice

import pytest

import cobblekey
from cobblekey.bots.estimates import Estimate
from cobblekey.bots.registry import estimator_for
from cobblekey.coach import hints, reviews
from cobblekey.coach.chances import is_better
from cobblekey.core.messages import languages
from cobblekey.games import GAMES
from tests.coach.test_blocking import RECORD, played, wins_by_switches_and_flips
from tests.games.card_tables import league
from tests.games.codinca.drawing import table
from tests.server.harness import until

pytestmark = pytest.mark.slow


def states_of(game, seed=1, **options):
    state, bot = cobblekey.new_game(game, seed=seed, **options), cobblekey.bot("greedy", seed=seed)
    while not state.is_over:
        yield state
        state = state.play(bot.choose(state.view(state.to_move)))


def advice(view, draft=()):
    return hints.advise(view, draft, estimator_for(view.game))


def threatened():
    """Fire's last key must be the all-gold Block, and is one switch away."""
    known = ["line:GGGG", "diagonal:GGGG", "corners:GGGG"]
    others = [f"block:{faces}" for faces in ("GGGS", "GGSS", "GSGS", "GSSS", "SSSS")]
    keys = [["diagonal:GSSG"], ["block:GGGG"]]
    return table("EeaA eEwW aFFF wWFa", keys=keys, claimed=[[], known], ruled_out=[[], others])


@pytest.mark.parametrize("game", GAMES)
def test_a_hint_is_blind_to_hidden_cards_and_is_never_faulted(game):
    departures = 0
    for state in islice(states_of(game), 0, 36, 3):
        view = state.view(state.to_move)
        elsewhere = view.sample(random.Random(5)).view(view.seat)
        language = languages()[departures % len(languages())]
        hint = cobblekey.hint(view, language)
        assert cobblekey.hint(elsewhere, language) == hint
        departures += hint.moves != hints.advise(view).moves
        if state.view(None).rules.between_turns(state._position):
            states = [*accumulate(hint.moves, cobblekey.State.play, initial=state)]
            turn = reviews.review_turn(states, estimator_for(game))
            assert (turn.faulted, turn.advised) == (False, hint.moves)
    assert departures


@pytest.mark.parametrize("game", ["cobble", "league"])
def test_the_reason_for_a_play_that_scores_less_can_be_checked(game):
    said = Counter()
    for state in islice(states_of(game, seed=2), 40):
        view = state.view(state.to_move)
        if view.observation.phase != "play":
            continue
        [move], [top] = advice(view).moves, hints.advise(view).moves
        points = {str(each): each.points for each in state.legal_moves()}
        for key, facts in advice(view).clues[2].sentences:
            name = key.rpartition(".")[2]
            said[name] += 1
            if name == "scores":
                assert points[move] == max(points.values())
            elif name == "scores_less":
                assert (facts["count"], facts["most"]) == (points[move], max(points.values()))
            elif name == "keeps_asterisk":
                assert move.count("*") < top.count("*")
            elif name == "keeps":
                assert all(move.count(card) < top.count(card) for card in facts["cards"])
            elif name == "tried":
                assert facts["wins"] > facts["other"]
    assert said["scores"] and said["scores_less"] and said["tried"]


def test_a_community_card_is_taken_first_when_the_own_card_can_wait():
    own = ("Any", "", "", "")
    state = league("b1 b1 g2 g3 g4", "r5 r5", "", "", own=own, community="Pair")
    state = cobblekey.from_position(state.position() | {"scores": [0, 2, 0, 2]})
    hint = cobblekey.hint(state.view(0))
    assert hint.moves == ("solve Pair b1 b1",)
    assert "community card before a rival" in hint.steps[2]


def test_the_hint_blocks_in_the_game_that_a_hint_once_lost():
    state = cobblekey.from_record(json.loads(RECORD.read_text(encoding="utf-8")))
    assert not wins_by_switches_and_flips(played(state, cobblekey.hint(state.view(1)).moves), 0)


@pytest.mark.parametrize("estimated", [True, False])
def test_a_review_faults_a_missed_block_and_praises_a_good_one(estimated, request):
    if not estimated:
        request.getfixturevalue("no_estimate")
    state = threatened()
    hint = cobblekey.hint(state.view(0))
    [good] = cobblekey.review(played(state, hint.moves)).turns
    careless = played(state, ["flip a4", "flip b4"])
    assert wins_by_switches_and_flips(careless, 1)
    [bad] = cobblekey.review(careless).turns
    assert (good.faulted, bad.faulted) == (False, True)
    assert [facts["faces"] for _, facts in good.praise] == [["gold"] * 4]
    assert (bad.praise, bad.advised) == ((), hint.moves)
    assert bad.reason[0].key == "coach.hint.rival.blocks"
    assert (bad.chance, good.chance is None) == ((0, False) if estimated else (None, True))


def test_the_released_fields_are_the_same_with_an_estimate(request):
    def released(state):
        turns = cobblekey.review(state).turns
        return [(t.played, t.best, t.got, t.could, t.cost) for t in turns]

    states = [list(islice(states_of(game), 12))[-1] for game in GAMES]
    with_estimates = [released(state) for state in states]
    request.getfixturevalue("no_estimate")
    assert [released(state) for state in states] == with_estimates


def test_a_gap_that_luck_could_explain_is_no_fault():
    best = Estimate((), 0.6, 0)
    assert is_better(best, Estimate((), 0.45, 0.02))
    assert not is_better(best, Estimate((), 0.45, 0.09))
    assert not is_better(best, Estimate((), 0.55, 0.001))


def test_a_hint_goes_on_from_a_draft_as_if_it_had_been_sent():
    state = list(islice(states_of("codinca"), 7))[-1]
    move = str(next(move for move in state.legal_moves() if move.verb == "flip"))
    seat = state.to_move
    assert advice(state.view(seat), [move]) == advice(state.play(move).view(seat))


def test_a_turn_with_a_blind_trap_or_cut_short_is_judged_by_actions():
    state = cobblekey.new_game("codinca", seed=1, blind_traps=True)
    trap = next(str(move) for move in state.legal_moves() if move.verb == "trap")
    sprung = state.play(trap)
    for game in (sprung.stop(), played(sprung, cobblekey.hint(sprung.view(state.to_move)).moves)):
        [turn] = cobblekey.review(game).turns
        assert (turn.chance, turn.faulted) == (None, turn.cost > 0)


def test_without_numba_the_coach_still_blocks():
    code = f"""if True:
        import json, sys
        sys.modules["numba"] = None
        import cobblekey
        state = cobblekey.from_record(json.load(open({str(RECORD)!r})))
        print(cobblekey.hint(state.view(1)).steps[0])
    """
    assert "Earth has three keys" in subprocess.check_output(
        [sys.executable, "-c", code], text=True
    )


def test_the_app_reviews_plainly_until_the_search_is_compiled(start_server):
    state = threatened()
    cobblekey.hint(state.view(0))
    server = start_server(COBBLEKEY_PLAIN_COACH="0")
    finished = server.plant(played(state, ["flip a4", "flip b4"]).stop())

    def first_turn():
        return finished.ask("/review").json()["turns"][0]

    plain = first_turn()
    assert (plain["chance"], plain["faulted"]) == (None, True)
    until(lambda: first_turn()["chance"] == 0)
    body = {"record": state.record(), "moves": plain["played"], "estimate": True}
    assert server.http.post("/api/practice/judge", json=body).json() == first_turn()
