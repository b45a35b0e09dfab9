import asyncio
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from cobblekey.bots import bot, levels_for
from cobblekey.bots.warm_up import warm_up
from cobblekey.games import GAMES, new_game
from cobblekey.server.workers import bot_pool
from cobblekey.server.workers.bot_pool import CONCURRENT_BOTS
from cobblekey.tables import bot_cache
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


@pytest.mark.parametrize("level", levels_for("cobble"))
def test_every_level_can_take_a_seat(server, level):
    table = against_a_bot(server, {"bot": level})
    until(lambda: has_moved(table))
    assert table.code not in server.output


def test_a_bot_that_raises_gets_a_fallback_move(server):
    table = against_a_bot(server, {"bot": "retired"})
    assert scored(table) == 0
    assert table.code in server.output


@pytest.mark.faults
def test_hung_bots_delay_no_other_table_and_crashed_ones_get_a_fallback_move(start_server):
    server = start_server(COBBLEKEY_BOT_LIMIT="3600")
    hung, stuck = [], []
    try:
        while len(stuck) < CONCURRENT_BOTS:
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
    assert [scored(table) for table in stuck] == [0] * CONCURRENT_BOTS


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


@pytest.mark.faults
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


def test_hard_bots_play_on_while_the_first_compile_stands_still(start_server, tmp_path):
    server = start_server(NUMBA_CACHE_DIR=str(tmp_path))
    table = server.table("codinca", [{"bot": "hard"}, {"bot": "medium"}])
    until(lambda: len(workers(server)) > 1)
    compiler = max(workers(server), key=lambda process: (process.create_time(), process.pid))
    compiler.suspend()
    try:
        until(lambda: table.look()["is_over"])
        assert server.http.get("/").status_code == 200
        assert table.code not in server.output
    finally:
        compiler.resume()
    server.kill()
    until(lambda: is_gone(compiler))


def test_master_alone_thinks_less_while_every_slot_is_taken(monkeypatch):
    allowed = []
    monkeypatch.setattr(
        bot_cache, "bot", lambda level, seconds: allowed.append(seconds) or bot(level)
    )
    state, cache = new_game("league", seed=1), bot_cache.BotCache()
    for level, busy in [("master", False), ("master", True), ("hard", True)]:
        assert state.play(cache.answer(level, state.view(state.to_move), busy).notation)
    assert allowed == [0.7, 0.1, 0.7]


@pytest.mark.parametrize(("game", "level"), [("codinca", "hard"), ("league", "master")])
def test_the_search_takes_over_from_its_fallback(game, level, monkeypatch):
    state, replies = new_game(game, seed=1), []
    # The test's own process compiles at full priority, so the pool's has only to load.
    warm_up(game)
    ask = bot_pool._Worker.ask
    monkeypatch.setattr(bot_pool._Worker, "ask", lambda *a: replies.append(ask(*a)) or replies[-1])

    async def ask_until_it_searches():
        pool = bot_pool.BotPool(timeout=60)
        try:
            async with asyncio.timeout(300):
                while not replies or replies[-1].used_fallback:
                    assert state.play(await pool.choose(level, state.view(state.to_move)))
                    await asyncio.sleep(0.1)
        finally:
            pool.close()

    # Playwright keeps an event loop running in the test's own thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, ask_until_it_searches()).result()
    assert replies[0].used_fallback
    assert not any(reply.fault for reply in replies)
