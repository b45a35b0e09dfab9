"""The playouts that Codinca's ``hard`` runs, from the likeliest first turns of a new game."""

import random

import numpy as np

import cobblekey
from cobblekey.bots.codinca.compiled import beliefs, search
from cobblekey.bots.codinca.compiled.distances import distances
from cobblekey.bots.codinca.compiled.player import situation
from cobblekey.bots.codinca.compiled.playouts import play_out
from cobblekey.bots.codinca.compiled.turns import best_turns
from cobblekey.bots.codinca.params import HARD
from cobblekey.bots.jit import ints


def playouts(rng: random.Random) -> int:
    """The moves made. Dealing and listing the turns take time too, but count for no moves."""
    state = cobblekey.new_game("codinca", seed=rng.getrandbits(32))
    view, luck = state.view(state.to_move), np.random.default_rng(rng.getrandbits(32))
    found = situation(view.rules.setup, view.observation.known, view.observation.spirit_counts, [])
    game, table = ints(found.game), distances(found.keys)
    deals = beliefs.deal(found.rivals, table, search.DEALS, luck)
    ends = best_turns(game, ints(found.traps), deals[:1], table, HARD).ends
    seeds = luck.integers(1 << 48, size=len(deals))
    return play_out(ends, deals, seeds, table, game, np.zeros(len(ends)))
