"""The compiled rules, tables and turns, checked against the plain rules."""

import random

import numba
import numpy as np
import pytest

import cobblekey
from cobblekey.bots.codinca.compiled import board, rules
from cobblekey.bots.codinca.compiled.distances import distances, place
from cobblekey.bots.codinca.compiled.player import as_moves, situation
from cobblekey.bots.codinca.compiled.turns import best_turns
from cobblekey.bots.codinca.distance import _one_action_from, arrangement_graph, distance
from cobblekey.bots.codinca.params import HARD
from cobblekey.bots.jit import ints
from cobblekey.games.codinca.actions import SHIFTS, SIDES, trap_faces
from cobblekey.games.codinca.material import standard

SETUPS = [
    (2, {}),
    (2, {"elements": ["water", "air"], "stall_rounds": 2}),
    (3, {"same_tile_twice": True}),
    (4, {"blind_traps": True}),
]
every_setup = pytest.mark.parametrize(("players", "options"), SETUPS)


@numba.njit
def compiled_step(game, action, traps, table):
    """Make an action, or say that it is not legal."""
    if not rules.allows(game, action, rules.own_tiles(game)):
        return False
    after = game[rules.BOARD]
    if action > board.END:
        trap = action - board.FIRST_TRAP
        after = board.sprung(after, traps[trap, 0], traps[trap, 1])
    elif action < board.END:
        after = board.moved(after, action)
        if rules.reverses(game, after):
            return False
    if rules.act(game, action, after, table):
        rules.pass_on(game, table)
    return True


def encoded(state):
    position = state._position
    counts = [len(hand) for hand in position.cards.spirits]
    return ints(rules.encode(state.view(None).rules.setup, position, counts))


def normalized(game):
    """Without what no longer matters: spent key slots, and the turn of a game that is over."""
    hands = [
        set(game[rules.KEYS + 4 * seat :][: game[rules.KEYS_LEFT + seat]].tolist())
        for seat in range(4)
    ]
    if game[rules.OVER]:
        return hands, game[rules.BOARD], game[rules.SPIRITS :][:4].tolist()
    return hands, game[: rules.KEYS].tolist()


def mixed_game(players, options, seed):
    """Half greedy and half random, so that keys are claimed, and cards last into the game."""
    rng, greedy = random.Random(seed), cobblekey.bot("greedy", seed=seed)
    state = cobblekey.new_game("codinca", players, seed=seed, **options)
    while not state.is_over:
        yield state
        wild = rng.random() < 0.2
        move = rng.choice(state.legal_moves()) if wild else greedy.choose(state.view(state.to_move))
        state = state.play(move)


@every_setup
@pytest.mark.parametrize("seed", range(3))
def test_every_action_is_judged_and_made_as_the_plain_rules_do(players, options, seed):
    table = distances(standard().keys)
    for state in mixed_game(players, options, seed):
        cards, game = state._position.cards, encoded(state)
        hand = cards.spirits[state.to_move]
        patterns = [cards.traps[standard().cards.index(card)] for card in hand]
        traps = ints([trap_faces(p, side) for p in patterns for side in SIDES]).reshape(-1, 2)
        legal = set(state.legal_moves())
        for action in range(board.FIRST_TRAP + len(traps)):
            (move,), after = as_moves([action], hand or ["T1"]), game.copy()
            assert compiled_step(after, action, traps, table) == (move in legal), move
            if move in legal:
                assert normalized(after) == normalized(encoded(state.play(move))), move


@pytest.mark.parametrize("key", standard().keys[::5])
def test_distances_without_cards_are_the_plain_ones(key):
    (table,), everywhere = distances((key,)), list(arrangement_graph().place)
    assert sorted(map(place, everywhere)) == list(range(board.PLACES))
    assert [table[0, place(found)] for found in everywhere] == [
        distance(f, key) for f in everywhere
    ]


@pytest.mark.parametrize("cards", [1, 2, 3])
def test_a_distance_with_cards_is_that_of_the_best_first_action(cards):
    (table,) = distances(("diagonal:GSGS",))
    for found in random.Random(cards).sample(list(arrangement_graph().place), 300):
        by_basic = [1 + table[cards, place(near)] for near in _one_action_from(found)]
        by_card = [table[cards - 1, place(shift.on(found))] for shift in SHIFTS.values()]
        assert table[cards, place(found)] == min(
            table[cards - 1, place(found)], *by_basic, *by_card
        )


@every_setup
def test_every_listed_turn_is_legal_and_ends_as_listed(players, options):
    table, hands = distances(standard().keys), np.zeros((1, 20), np.int64)
    for state in list(mixed_game(players, options, seed=5))[:60:3]:
        seat = state.to_move
        view = state.view(seat)
        found = situation(
            view.rules.setup, view.observation.known, view.observation.spirit_counts, []
        )
        turns = best_turns(ints(found.game), ints(found.traps).reshape(-1, 2), hands, table, HARD)
        assert len(turns.ends)
        for end, actions in zip(turns.ends, turns.actions, strict=True):
            after = state
            for move in as_moves(actions[actions >= 0], view.observation.known.cards.spirits[seat]):
                assert after.to_move == seat
                after = after.play(move)
            assert board.pack(after._position.board) == end[rules.BOARD]
            assert after.scores[seat] >= 4 - end[rules.KEYS_LEFT + seat]
            assert after.is_over or after.to_move != seat or after.scores != state.scores
