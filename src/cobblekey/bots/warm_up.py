"""Loading, ahead of play, the levels whose first move is slow, such as one that compiles."""

from importlib.util import find_spec

from cobblekey.bots import bot
from cobblekey.bots.registry import fallbacks
from cobblekey.core.errors import BadSetup
from cobblekey.games import new_game


def warm_up(game: str) -> None:
    """Play a few moves at each level that has a fallback, so that it is compiled and loaded.

    Raises ``BadSetup`` without Numba.
    """
    for level in fallbacks(game):
        if not find_spec("numba"):
            raise BadSetup("bot_needs_numba")
        state = new_game(game, seed=0)
        player = bot(level, seed=0, effort=1)
        while not state.is_over and not any(state.scores):
            state = state.play(player.choose(state.view(state.to_move)))
