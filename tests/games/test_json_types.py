"""Views, guides and records match their declared types, from which the server builds its schema."""

import random
from functools import cache
from itertools import pairwise
from typing import get_args, get_type_hints

import pytest
from pydantic import ValidationError

import cobblekey
from cobblekey.cards.explain import TraceJson, explain
from cobblekey.core import history
from cobblekey.core.json_types import RecordJson
from cobblekey.core.options import OptionJson
from cobblekey.games import GAMES
from tests.games.playing import check_type, some_moves, spread

CHALLENGES = {"referee": "challenge", "challenge_penalty": 2}
OPTIONS = {
    "cobble": [{}, {"asterisk_returns": True}, CHALLENGES],
    "league": [{}, CHALLENGES],
    "codinca": [{}, {"blind_traps": True, "elements": ["air", "water"], "first": 1}],
}
SEEDS = (0, 1, 17)
"""The last one gives a Cobble deal in which nobody can kick off."""


def varied_move(state, rng):
    """Picks a verb first, so that rare verbs come up. It seldom passes, and claims any key."""
    by_verb = {}
    for move in some_moves(state):
        if state.game == "codinca" and state.play(move).scores != state.scores:
            return move
        by_verb.setdefault(move.verb, []).append(move)
    verbs = [verb for verb in by_verb if verb != "pass" or rng.random() < 0.2]
    return rng.choice(by_verb[rng.choice(verbs or ["pass"])])


@cache
def sample_games(game):
    """Each game as a list of its states."""
    games = []
    for options in OPTIONS.get(game, [{}]):
        for seed in SEEDS:
            rng = random.Random(seed)
            states = [cobblekey.new_game(game, seed=seed, **options)]
            while not states[-1].is_over:
                states.append(states[-1].play(varied_move(states[-1], rng)))
            games.append(states)
    return games


def declared_verbs(game):
    [entry] = get_args(get_type_hints(GAMES[game].view_type)["log"])
    members = get_args(entry.__value__)
    return {verb for member in members for verb in get_args(get_type_hints(member)["verb"])}


@pytest.mark.parametrize("game", GAMES)
def test_every_view_has_its_declared_type(game):
    verbs = set()
    for states in sample_games(game):
        for state in spread(states, 4):
            for seat in [*range(state.players), None]:
                view = state.view(seat).to_json()
                check_type(GAMES[game].view_type, view)
                verbs |= {entry["verb"] for entry in view["log"]}
    assert verbs == declared_verbs(game)


@pytest.mark.parametrize("game", GAMES)
def test_every_record_and_option_has_its_declared_type(game):
    for states in sample_games(game):
        middle = states[len(states) // 2]
        with_log = middle.view(0).sample(random.Random(0))
        for state in (states[0], states[-1], middle.stop(), with_log):
            check_type(RecordJson, state.record())
    for option in GAMES[game].known_options:
        check_type(OptionJson, option.to_json())


def drafts(state, rng):
    """The empty draft, and the beginnings of some legal moves."""
    yield []
    moves = some_moves(state)
    for move in rng.sample(moves, min(3, len(moves))):
        if move.verb in ("lay", "replace", "solve"):
            yield from (move.parts[: length + 1] for length in range(len(move.parts)))
        elif state.game == "codinca" and move.verb != "trap":
            yield [str(move)]


@pytest.mark.parametrize("game", GAMES)
def test_every_guide_has_its_declared_type(game):
    rng = random.Random(0)
    filled = set()
    for states in sample_games(game):
        for state in spread(states[:-1], 10):
            view = state.view(state.to_move)
            for draft in drafts(state, rng):
                guide = view.rules.guide(view.observation, draft)
                check_type(GAMES[game].guide_type, guide)
                filled |= {field for field, value in guide.items() if value}
    assert filled >= get_type_hints(GAMES[game].guide_type).keys() - {"matched"}


def test_a_codinca_guide_that_claims_a_key_has_its_declared_type():
    claims = [
        (before, history.last_step(after)["move"])
        for states in sample_games("codinca")
        for before, after in pairwise(states)
        if after.scores[before.to_move] > before.scores[before.to_move]
    ]
    state, move = next(claim for claim in claims if not claim[1].startswith("trap"))
    view = state.view(state.to_move)
    guide = view.rules.guide(view.observation, [move])
    assert guide["matched"]
    check_type(view.rules.guide_type, guide)


def test_a_trace_has_its_declared_type():
    material = cobblekey.new_game("cobble").view(0).rules.material()
    runs = (["b1"], ["*", "r2", "g3"])
    traces = [explain(material, card["id"], run) for card in material["actions"] for run in runs]
    assert {trace["solved"] for trace in traces} == {True, False}
    for trace in traces:
        check_type(TraceJson, trace)


@pytest.mark.parametrize("game", GAMES)
def test_the_check_refuses_an_undeclared_field_at_any_depth(game):
    for part in (lambda view: view, lambda view: view["options"], lambda view: view["log"][0]):
        view = sample_games(game)[0][-1].view(0).to_json()
        part(view)["undeclared"] = 1
        with pytest.raises(ValidationError):
            check_type(GAMES[game].view_type, view)


@pytest.mark.parametrize("game", GAMES)
def test_view_json_is_the_view_without_its_material_and_its_earlier_log(game):
    states = sample_games(game)[0]
    earlier, state = states[3], states[-1]
    for seat in [*range(state.players), None]:
        expected = state.view(seat).to_json()
        del expected["material"]
        expected["log"] = expected["log"][len(earlier.view(seat).log) :]
        update = history.view_json(state, seat, history.events_since(state, earlier, seat))
        assert update == expected
        check_type(GAMES[game].view_type, update)


def test_view_json_hides_the_secrets_in_another_seats_events():
    state = sample_games("cobble")[0][-1]
    events = state.view(0).log
    assert any(event.secrets for event in events)
    assert history.view_json(state, None, events)["log"] == state.view(None).to_json()["log"]
