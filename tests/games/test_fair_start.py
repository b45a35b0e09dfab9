"""``fair_start`` gives starting points in the card games, and evens out Codinca's keys."""

import random

import pytest

import cobblekey
from cobblekey.cards.fair_start import QUICK_GAME, FittedPoints
from cobblekey.core import start
from cobblekey.games import GAMES

CARD_TABLES = [(game, n) for game in ("cobble", "league") for n in GAMES[game].player_counts]


def starting_points(state):
    return state.view(None).to_json()["starting_points"]


def finished(state, level="medium"):
    bot = cobblekey.bot(level, seed=1)
    while not state.is_over:
        state = state.play(bot.choose(state.view(state.to_move)))
    return state


@pytest.mark.parametrize(("game", "players"), CARD_TABLES)
def test_the_points_follow_the_turn_order_and_leave_the_deal_alone(game, players):
    fitted = GAMES[game].fitted_points
    for seed, options, points in ((1, {}, fitted.full), (2, QUICK_GAME, fitted.quick)):
        plain = cobblekey.new_game(game, players, seed=seed, **options)
        fair = cobblekey.new_game(game, players, seed=seed, fair_start=True, **options)
        in_turn = fair.scores[fair.to_move :] + fair.scores[: fair.to_move]
        assert in_turn == points[players] * (2 if game == "league" else 1)
        assert starting_points(fair) == list(fair.scores)
        assert (starting_points(plain), any(plain.scores)) == ([], False)
        assert fair.record()["start"]["hands"] == plain.record()["start"]["hands"]


@pytest.mark.parametrize(
    "options", [{"rounds": 6}, {"level": 1}, {"level": 1, "rounds": 4}, {"level": 2, "rounds": 6}]
)
def test_other_lengths_and_levels_get_no_points(options):
    state = cobblekey.new_game("league", seed=1, fair_start=True, **options)
    assert (starting_points(state), any(state.scores)) == ([], False)


@pytest.mark.parametrize(
    ("change", "is_fitted"),
    [({"title": "Mine"}, True), ({"points": 9}, False), ({"code": "return True"}, False)],
)
def test_a_deck_gets_points_only_if_it_plays_like_the_standard_one(change, is_fitted):
    deck = cobblekey.new_game("league").record()["material"]
    deck["actions"][0] |= change
    assert any(cobblekey.new_game("league", deck=deck, fair_start=True).scores) == is_fitted


def test_a_record_keeps_its_points_when_they_are_fitted_again(monkeypatch):
    state = finished(cobblekey.new_game("league", seed=1, fair_start=True, **QUICK_GAME))
    monkeypatch.setattr(GAMES["league"], "fitted_points", FittedPoints({}, {4: (0, 50)}))
    replayed = cobblekey.from_record(state.record())
    assert (replayed, starting_points(replayed)) == (state, starting_points(state))
    assert max(start.deal_by(replayed.view(None).rules, 1).scores) == 50


def test_a_view_read_from_json_keeps_the_points():
    view = cobblekey.new_game("league", seed=1, fair_start=True).view(0)
    assert cobblekey.view_from_json(view.to_json()) == view


def plain_keys(state):
    """How many all-gold and all-stone keys each seat was dealt."""
    views = [state.view(seat).to_json() for seat in range(state.players)]
    hands = [view["keys"] + view["claimed"][view["seat"]] for view in views]
    assert len({key for hand in hands for key in hand}) == 4 * state.players
    assert all(len({key.partition(":")[0] for key in hand}) == 4 for hand in hands)
    return [sum(key[-4:] in ("GGGG", "SSSS") for key in hand) for hand in hands]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_everyone_is_dealt_as_many_plain_keys(players):
    deals = [cobblekey.new_game("codinca", players, seed=n, fair_start=True) for n in range(20)]
    counts = [set(plain_keys(state)) for state in deals]
    assert all(len(count) == 1 for count in counts)
    assert len(set.union(*counts)) > 1


def test_a_sample_deals_rivals_as_many_plain_keys_too():
    state = cobblekey.new_game("codinca", 3, seed=2, fair_start=True)
    bot, rng = cobblekey.bot("greedy", seed=1), random.Random(1)
    while sum(state.scores) < 6:
        state = state.play(bot.choose(state.view(state.to_move)))
        assert plain_keys(state.view(0).sample(rng)) == plain_keys(state)
        assert len(set(plain_keys(state.view(None).sample(rng)))) == 1


def test_keys_that_cannot_be_shared_evenly_are_refused():
    data = cobblekey.new_game("codinca").record()["material"]
    data["keys"] = {group: ["GGSS", "GSGS"] for group in data["keys"]} | {"line": ["GGGG", "GGSS"]}
    assert cobblekey.new_game("codinca", data=data).legal_moves()
    with pytest.raises(cobblekey.BadSetup, match="cannot give 2 players a fair start"):
        cobblekey.new_game("codinca", data=data, fair_start=True)
