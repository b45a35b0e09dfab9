import psutil
import pytest

from cobblekey.bots import LEVELS
from cobblekey.games import GAMES
from cobblekey.server.bot_pool import AT_ONCE
from tests.server.harness import people, sql, until
from tests.server.positions import RIGHT_PLAY, cobble

GREEDY = {"bot": "greedy"}


def workers(server):
    children = psutil.Process(server.process.pid).children(recursive=True)
    return [child for child in children if "--multiprocessing-fork" in child.cmdline()]


def against_a_bot(server, bot=GREEDY):
    """A table whose bot has just been asked to move."""
    table = server.plant(cobble(), [*people(1), bot])
    table.play(0, "pass")
    return table


def has_moved(table):
    return table.look()["version"] > 2


def scored(table):
    until(lambda: has_moved(table))
    return table.look()["scores"][1]


@pytest.mark.parametrize("game", GAMES)
def test_bots_finish_a_game_by_themselves(server, game):
    options = {"stall_rounds": 3} if game == "codinca" else {"referee": "challenge"}
    table = server.table(game, [GREEDY] * GAMES[game].player_counts[0], options=options)
    until(lambda: table.look()["is_over"])
    assert table.code not in server.output


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_can_take_a_seat(server, level):
    table = against_a_bot(server, {"bot": level})
    until(lambda: has_moved(table))
    assert table.code not in server.output


def test_a_bot_that_raises_gets_a_fallback_move(server):
    table = against_a_bot(server, {"bot": "retired"})
    assert scored(table) == 0
    assert table.code in server.output


def test_hung_bots_delay_no_other_table_and_crashed_ones_get_a_fallback_move(start_server):
    server = start_server(COBBLEKEY_BOT_LIMIT="3600")
    hung, stuck = [], []
    try:
        while len(stuck) < AT_ONCE:
            table = against_a_bot(server)
            assert scored(table) > 0
            until(lambda table=table: table.look()["to_move"] == 0)
            (worker,) = set(workers(server)) - set(hung)
            worker.suspend()
            hung.append(worker)
            stuck.append(against_a_bot(server))
        assert scored(against_a_bot(server)) > 0
        assert server.plant(cobble()).play(0, RIGHT_PLAY)["version"] == 2
        assert not any(map(has_moved, stuck))
    finally:
        for worker in hung:
            worker.kill()
    assert [scored(table) for table in stuck] == [0] * AT_ONCE


def test_a_hung_bot_is_killed_and_gets_a_fallback_move(start_server):
    server = start_server(COBBLEKEY_BOT_LIMIT="3")
    first = against_a_bot(server)
    until(lambda: first.look()["to_move"] == 0)
    (worker,) = workers(server)
    worker.suspend()
    assert scored(against_a_bot(server)) == 0
    until(lambda: is_gone(worker))


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_after_a_kill_workers_die_and_the_bot_moves_once_with_nobody_watching(start_server):
    server = start_server(COBBLEKEY_BOT_PAUSE="3600")
    table = server.plant(cobble(pile=[]), [*people(1), GREEDY])
    table.play(0, "pass")
    orphans = until(lambda: workers(server))
    assert not has_moved(table)
    server.kill()
    until(lambda: all(map(is_gone, orphans)))

    server.environment["COBBLEKEY_BOT_PAUSE"] = "0"
    server.start()
    until(lambda: sql(server, "SELECT awake FROM tables") == [(0,)])
    assert sql(server, "SELECT version FROM changes ORDER BY version") == [(2,), (3,)]
    assert scored(table) > 0
