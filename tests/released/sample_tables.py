"""Games and tables that between them use every option and every type of event."""

import cobblekey
from tests.server.harness import people

GAMES = {
    "cobble": ("cobble", 3, {"asterisk_returns": True}),
    "league": ("league", 4, {}),
    "league-challenge": ("league", 4, {"referee": "challenge"}),
    "codinca": ("codinca", 2, {"blind_traps": True}),
    "cobble-fair": ("cobble", 3, {"fair_start": True, "level": 1, "rounds": 4}),
    "cobble-challenge": (
        "cobble",
        2,
        {"referee": "challenge", "challenge_penalty": 3, "rounds": 4},
    ),
    "league-fair": ("league", 4, {"fair_start": True, "level": 1, "rounds": 4}),
    "codinca-fair": ("codinca", 3, {"fair_start": True}),
}


def records():
    for name, (game, players, options) in GAMES.items():
        state = cobblekey.new_game(game, players=players, seed=1, **options)
        player = cobblekey.bot("easy", seed=1, effort=20)
        while not state.is_over:
            state = state.play(player.choose(state.view(state.to_move)))
        yield name, state.record()


def fill_tables(server):
    """None is left waiting for a bot or a timer, so each stays as it is."""
    tables = {
        name: server.table(game, people(count), options=options, answer_seconds=None)
        for name, (game, count, options) in GAMES.items()
    }
    for table in tables.values():
        for _ in range(5):
            play_one(table)
    take_back_and_move_seat(tables["codinca"])
    waiting = server.table(seats=[*people(1), {}, {}, {}])
    waiting.join("Gran")
    waiting.ask("/join", None, {"name": "My bot", "program": True}).raise_for_status()
    return [*tables.values(), waiting, answered(server), stopped(server)]


def play_one(table):
    """The first legal move, or where there is a play to answer, that answer."""
    seat = table.look()["to_move"]
    legal = table.look(seat)["legal"]
    table.play(seat, "accept" if "accept" in legal else legal[0])


def take_back_and_move_seat(table):
    mover = table.look()["to_move"]
    table.ask("/hint", mover, {"step": 1})
    table.play_any()
    table.ask("/take-back", mover, {"version": table.look()["version"]})
    table.ask("/take-back/answer", 1 - mover, {"agree": True})
    ticket = table.ask("/seats/1/ticket", 1, {}).json()["ticket"]
    table.tokens[1] = table.ask("/claim", None, {"ticket": ticket}).json()["token"]


def answered(server):
    """A play that one seat has accepted, and two have yet to."""
    state = cobblekey.new_game("league", players=4, seed=1, referee="challenge")
    table = server.plant(state, answer_seconds=None)
    table.play(state.to_move, str(max(state.legal_moves(), key=lambda move: move.points)))
    table.play((state.to_move - 1) % 4, "accept")
    return table


def stopped(server):
    table = server.table(turn_seconds=300)
    table.ask("/hold", table.look()["to_move"], {"hold": True})
    table.ask("/stop", 0, {"agree": True})
    table.ask("/stop/decline", 1, {})
    for seat in (0, 1):
        table.ask("/stop", seat, {"agree": True})
    table.ask("/rematch", 0, {})
    return table
