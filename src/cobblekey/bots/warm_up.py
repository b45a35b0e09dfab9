"""For levels whose first move is slow, such as one that compiles. A game lists ``FALLBACKS``."""

from importlib import import_module

from cobblekey.bots import bot
from cobblekey.bots.strategy import Strategy
from cobblekey.games import new_game


def stand_ins(game: str) -> dict[str, Strategy]:
    """What may play for each such level until ``warm_up`` is done."""
    return getattr(import_module(f"{__package__}.{game}"), "FALLBACKS", {})


def warm_up(game: str) -> None:
    """Play a few moves at each such level, so that all it needs is compiled and loaded."""
    for level in stand_ins(game):
        state, player = new_game(game, seed=0), bot(level, seed=0, effort=1)
        while not state.is_over and not any(state.scores):
            state = state.play(player.choose(state.view(state.to_move)))
