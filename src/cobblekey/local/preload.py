"""What is loaded before the worker takes its snapshot, so that no later visit loads it again."""

import gc

from cobblekey import bots
from cobblekey.core.messages import DEFAULT_LANGUAGE, catalogue, languages
from cobblekey.games import GAMES, new_game
from cobblekey.local import app  # noqa: F401
from cobblekey.service.routes import all_routes
from cobblekey.service.tasks.card_tasks import drawn_cards


def preload() -> None:
    """It must leave no task, timer or JavaScript object behind: a snapshot cannot hold them."""
    list(all_routes())
    for language in languages():
        catalogue(language)
    for game in GAMES:
        bots.levels_for(game)
        dealt = new_game(game, seed=0)
        if GAMES[game].has_card_code:
            drawn_cards(dealt.record()["material"], DEFAULT_LANGUAGE)
    # As on the server, start-up objects are kept out of later collections.
    gc.freeze()
