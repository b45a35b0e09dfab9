import random
import subprocess
import sys

import pytest

import cobblekey
from cobblekey.bots.codinca import FALLBACKS
from cobblekey.bots.codinca.compiled import beliefs, master, search
from cobblekey.bots.codinca.compiled.distances import distances
from cobblekey.bots.codinca.history import turns_back
from cobblekey.bots.strategy import SearchLimit
from cobblekey.games.codinca.material import standard
from tests.games.codinca.drawing import after, table
from tests.games.playing import random_game

SEARCHERS = ("medium", "hard", "master")
ONE_KEY = [["line:GGSS"], ["block:GGGG"]]


def choose(level, state, seed=1):
    return cobblekey.bot(level, seed=seed, effort=20).choose(state.view(state.to_move))


def take_turn(level, state):
    seat = state.to_move
    while not state.is_over and state.to_move == seat:
        state = state.play(choose(level, state))
    return state


def spirits(state):
    return state.view(None).to_json()["spirit_counts"]


@pytest.mark.parametrize("level", ["easy", *SEARCHERS])
@pytest.mark.parametrize(
    ("players", "options"),
    [
        (2, {"elements": ["water", "air"], "blind_traps": True}),
        (3, {"same_tile_twice": True, "stall_rounds": 0}),
        (4, {}),
    ],
)
def test_a_level_beats_random_players_under_every_option(level, players, options):
    state = cobblekey.new_game("codinca", players, seed=2, **options)
    bots = [cobblekey.bot(name, seed=2, effort=5) for name in [level, *["random"] * 3]]
    while not state.is_over:
        state = state.play(bots[state.to_move].choose(state.view(state.to_move)))
    assert (state.winners, state.ending) == ((0,), "four_keys")


@pytest.mark.parametrize("level", SEARCHERS)
def test_a_turn_is_planned_once_and_a_cached_plan_changes_no_move(level):
    state, bot = cobblekey.new_game("codinca", seed=4), cobblekey.bot(level, seed=1, effort=20)
    plan = master.plan if level == "master" else search.plan
    plan.cache_clear()
    played = []
    while not state.is_over:
        played.append((state, bot.choose(state.view(state.to_move))))
        state = state.play(played[-1][1])
    turns = list(turns_back(state._position.board, state.view(None).log))
    assert plan.cache_info().misses <= len(turns) < len(played)
    for before, move in played:
        plan.cache_clear()
        assert choose(level, before.view(before.to_move).sample(random.Random(1))) == move


@pytest.mark.parametrize("level", SEARCHERS)
def test_it_finishes_a_turn_that_someone_else_began(level):
    for state in random_game("codinca", 2)[:12]:
        assert choose(level, state) in state.legal_moves()
    written = table(stage="flipped", used=["a4"], spirits=[["T1", "T2"], []])
    assert take_turn(level, after(written, "push T1 1 left")).to_move == 1


@pytest.mark.parametrize("level", SEARCHERS)
def test_it_keeps_its_card_when_switches_and_flips_will_do(level):
    won = take_turn(level, table("EEEE fafw aAwF WWAF", keys=ONE_KEY, spirits=[["T1"], []]))
    assert (won.winners, spirits(won)) == ((0,), [1, 0])


@pytest.mark.parametrize("level", SEARCHERS)
def test_it_springs_a_trap_for_a_key(level):
    keys = [["line:GGGG"], ["block:GGGG"]]
    assert take_turn(level, table("eeee fafw aAwF WWAF", keys=keys, spirits=[["T3"], []])).is_over


def test_hard_spends_several_cards_to_win():
    keys, hands = [["diagonal:GGSS"], ["block:GGGG"]], [["T1", "T2"], []]
    state = table("EEee fafw aAwF WWAF", keys=keys, spirits=hands)
    assert not take_turn("medium", state).is_over
    assert take_turn("hard", state).winners == (0,)


def test_hard_blocks_a_rival_whose_last_key_it_can_tell():
    known = ["line:GGGG", "diagonal:GGGG", "corners:GGGG"]
    others = [f"block:{faces}" for faces in ("GGGS", "GGSS", "GSGS", "GSSS", "SSSS")]
    keys = [["diagonal:GSSG", "corners:GSGS"], ["block:GGGG"]]
    cards = {"keys": keys, "claimed": [[], known], "ruled_out": [[], others]}
    board = "EeaA eEwW aAFF wWff"
    assert take_turn("greedy", table(board, to_move=1, **cards)).is_over
    assert not take_turn("greedy", take_turn("hard", table(board, **cards))).is_over


def test_a_rivals_moves_point_to_the_key_that_it_claims_next():
    keys, chances = standard().keys, []
    for seed in range(12):
        state = cobblekey.new_game("codinca", seed=seed, first=0)
        while not state.scores[1]:
            before, state = state, take_turn("greedy", state)
        view, claimed = before.view(0), keys.index(state._position.cards.claimed[1][0])
        known = view.observation.known
        past = list(turns_back(known.board, view.log))
        rival = beliefs.evidence(view.rules.setup, known, 1, 3, past)
        hands, odds = beliefs.weighed_hands(rival, distances(keys))
        chances.append(odds[:, (hands == claimed).any(axis=1)].sum())
    assert sum(chances) / len(chances) > 0.3, "knowing nothing, it would be one in five"


def test_undoing_the_log_leads_back_to_the_layout():
    state = random_game("codinca", 3)[-1]
    *_, first = turns_back(state._position.board, state.view(None).log)
    assert first.before == standard().layout


def test_the_fallback_spends_a_card_that_claims_a_key():
    state = table("EeeE fafw aAwF WWAF", keys=ONE_KEY, spirits=[["T1"], []])
    assert state.play(
        FALLBACKS["hard"](state.view(0), random.Random(1), SearchLimit(1, None))
    ).is_over


def test_only_a_search_loads_numba():
    code = """if True:
        import sys, cobblekey, cobblekey.server.app
        state = cobblekey.new_game("codinca")
        for level in ("random", "greedy", "easy"):
            cobblekey.bot(level).choose(state.view(state.to_move))
        print({"numba", "numpy"} & set(sys.modules))
    """
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
