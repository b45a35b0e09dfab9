"""The coach's estimates come from one process, so that a lesson fits in memory."""

import asyncio
import multiprocessing
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Client

import psutil
import pytest

import cobblekey
from cobblekey.bots.registry import BOTS, estimator_for
from cobblekey.bots.warm_up import warm_up
from cobblekey.core.errors import IllegalMove
from cobblekey.server.workers.compiler import Compiler
from cobblekey.server.workers.estimate_process import EstimateProcess
from tests.server.harness import PATIENCE, until

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def states():
    """A game of each kind, some turns in. Compiled here, at full priority."""
    found = []
    for game in BOTS:
        warm_up(game)
        state, player = cobblekey.new_game(game, seed=1), cobblekey.bot("greedy", seed=1)
        for _ in range(6):
            state = state.play(player.choose(state.view(state.to_move)))
        found.append(state)
    return found


def holding_numba(server):
    found = []
    for worker in psutil.Process(server.process.pid).children():
        with suppress(psutil.NoSuchProcess):
            found += [worker] * any("llvmlite" in each.path for each in worker.memory_maps())
    return found


def has_chances(table):
    return any(turn["chance"] is not None for turn in table.ask("/review").json()["turns"])


@pytest.mark.skipif(sys.platform == "darwin", reason="psutil lists no libraries on macOS")
def test_hints_and_reviews_of_every_game_keep_numba_in_one_process(start_server, states):
    server = start_server(COBBLEKEY_PLAIN_COACH="0")
    finished = [server.plant(state.stop()) for state in states]

    def all_have_chances():
        with ThreadPoolExecutor(len(finished)) as threads:
            answers = list(threads.map(has_chances, finished))
        assert len(holding_numba(server)) <= 1
        return all(answers)

    until(all_have_chances)
    for state in states:
        hint = server.plant(state).ask("/hint", state.to_move, {"step": 3}).json()
        assert hint["moves"] == list(cobblekey.hint(state.view(state.to_move)).moves)
    [process] = holding_numba(server)

    process.kill()
    table = server.plant(states[0].stop())
    until(lambda: "The coach's process died" in server.output)
    until(lambda: has_chances(table))
    assert len(holding_numba(server)) == 1


def test_an_estimate_is_the_librarys_and_waits_for_no_other(states):
    async def started(estimates):
        estimates.start()
        assert estimates.estimator is None
        async with asyncio.timeout(PATIENCE):
            while not estimates.estimator:
                await asyncio.sleep(0.05)
        return estimates.estimator

    async def main():
        estimates = EstimateProcess(Compiler())
        remote = await started(estimates)
        with Client(remote.address, authkey=multiprocessing.current_process().authkey) as other:
            other.send(partial(time.sleep, PATIENCE))
            for state in states:
                view = state.view(state.to_move)
                assert remote(view) == estimator_for(state.game)(view)
            assert not other.poll()
        with pytest.raises(IllegalMove):
            remote(state.view(1 - state.to_move))
        estimates.close()
        return remote, view

    remote, view = asyncio.run(main())
    until(lambda: remote(view) is None)
