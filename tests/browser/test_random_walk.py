"""A seeded random walk over a table's actions finds no uncovered hand and no stuck seat.

For a longer search, set ``COBBLEKEY_WALK_SEEDS`` (such as ``2,3,4``) and ``COBBLEKEY_WALK_STEPS``.
A seed fixes the deal and the people's choices. The bots and their timing can still vary, so a
failure lists the steps that were taken, and leaves a screenshot of each device in ``tmp_path``.
"""

import os
from random import Random

import pytest

from cobblekey import new_game
from tests.browser.card_player import PLAYERS
from tests.browser.codinca_player import Player
from tests.browser.walk.device import Device
from tests.browser.walk.model import Model
from tests.browser.walk.steps import Walk
from tests.server.harness import people

SEEDS = [int(seed) for seed in os.environ.get("COBBLEKEY_WALK_SEEDS", "1").split(",")]
STEPS = int(os.environ.get("COBBLEKEY_WALK_STEPS", "13"))
# Each game's number of players, its options, and the laptop's seats. Bots have the seats left over.
TABLES = {
    "codinca": (4, {}, []),
    "cobble": (5, {"referee": "challenge"}, []),
    "league": (6, {}, [4]),
}
TABLET_SEATS = [0, 1, 2]
PHONE_SEATS = [3]
# Long enough to take a seat back before its bot moves.
BOT_PAUSE = "1"
WHILE_RESTARTING = r"ERR_CONNECTION|ERR_EMPTY_RESPONSE|WebSocket connection"


@pytest.mark.parametrize("game", TABLES)
@pytest.mark.parametrize("seed", SEEDS)
def test_no_hand_is_uncovered_and_no_seat_is_stuck(start_server, sit, tmp_path, game, seed):
    players, options, laptop_seats = TABLES[game]
    holdings = {"tablet": TABLET_SEATS, "phone": PHONE_SEATS, "laptop": laptop_seats}
    persons = people(sum(map(len, holdings.values())))
    seats = [person | {"shared": seat in TABLET_SEATS} for seat, person in enumerate(persons)]
    seats += [{"bot": "greedy"}] * (players - len(seats))
    state = new_game(game, players=players, seed=seed, **options)
    table = start_server(COBBLEKEY_BOT_PAUSE=BOT_PAUSE).plant(state, seats, answer_seconds=None)

    devices = []
    for name, held in holdings.items():
        is_host = name == "tablet"
        page = sit(table, held or None, name, host=is_host, secure=False, tolerate=WHILE_RESTARTING)
        devices.append(Device(name, PLAYERS.get(game, Player)(page), held))

    walk = Walk(Model(table, devices), Random(f"{game} {seed}"))
    try:
        walk.run(STEPS)
    except AssertionError:
        for device in devices:
            device.page.screenshot(path=tmp_path / f"{device.name}.png")
        raise
    finally:
        # pytest shows this for a failure, including a page's error that is found at teardown.
        print(f"{game}, seed {seed}:", *walk.history, sep="\n  ")
    assert table.look()["is_over"]
