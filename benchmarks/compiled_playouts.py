"""The playouts that the compiled bots run."""

import math
import random

import numpy as np

import cobblekey
from benchmarks.peers import Playout
from cobblekey.bots.cards.master import BATCH
from cobblekey.bots.cobble.compiled import player as cobble
from cobblekey.bots.codinca.compiled import beliefs, search
from cobblekey.bots.codinca.compiled.distances import distances
from cobblekey.bots.codinca.compiled.player import situation
from cobblekey.bots.codinca.compiled.playouts import play_out
from cobblekey.bots.codinca.compiled.turns import best_turns
from cobblekey.bots.codinca.params import HARD
from cobblekey.bots.jit import ints
from cobblekey.bots.league.compiled import player as league


def playouts(rng: random.Random) -> int:
    """Codinca's, from a new game. Dealing and listing the turns take time, but are no moves."""
    state = cobblekey.new_game("codinca", seed=rng.getrandbits(32))
    view, luck = state.view(state.to_move), np.random.default_rng(rng.getrandbits(32))
    found = situation(view.rules.setup, view.observation.known, view.observation.spirit_counts, [])
    game, table = ints(found.game), distances(found.keys)
    deals = beliefs.deal(found.rivals, table, search.DEALS, luck)
    ends = best_turns(game, ints(found.traps), deals[:1], table, HARD).ends
    seeds = luck.integers(1 << 48, size=len(deals))
    return play_out(ends, deals, seeds, table, game, np.zeros(len(ends)))


def card_playouts(game: str) -> Playout:
    """A batch of ``master``'s, with its deals, from any decision of a few games of ``medium``."""
    prepare = {"cobble": cobble.prepare, "league": league.prepare}[game]
    decisions = []
    for seed in range(3):
        state, player = cobblekey.new_game(game, seed=seed), cobblekey.bot("medium", seed)
        while not state.is_over:
            view = state.view(state.to_move)
            if decision := prepare(view, (), math.inf):
                decisions.append(decision)
            state = state.play(player.choose(view))

    def batch(rng: random.Random) -> int:
        decision = rng.choice(decisions)
        picks = range(len(decision.moves))
        return decision.play(picks, math.ceil(BATCH / len(picks)), rng)[1]

    return batch
