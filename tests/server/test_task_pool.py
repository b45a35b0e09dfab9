"""Queues, budgets and shared results, with real worker processes where they matter."""

import asyncio
import os
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial, wraps

import psutil
import pytest

from cobblekey.core import time_slice
from cobblekey.server.errors import Unavailable
from cobblekey.server.workers import fair_queue, shared_cache
from cobblekey.server.workers.budget import Budget, charging, finishing
from cobblekey.server.workers.fair_queue import FairQueue, Lane
from cobblekey.server.workers.shared_cache import SharedCache
from cobblekey.server.workers.table_runner import TableRunner
from cobblekey.server.workers.task_pool import PoolLimits, TaskPool
from cobblekey.tables.errors import InternalError, Refusal
from tests.server.harness import PATIENCE

FOREVER = partial(time.sleep, 3600)


def on_a_loop(test):
    """Playwright keeps an event loop running in the test's own thread."""

    @wraps(test)
    def run(*arguments, **fixtures):
        with ThreadPoolExecutor(1) as thread:
            limited = asyncio.wait_for(test(*arguments, **fixtures), PATIENCE)
            thread.submit(asyncio.run, limited).result()

    return run


@pytest.fixture
def pool():
    made = TaskPool(PoolLimits(workers=1, queue_length=2, budget_seconds=PATIENCE))
    yield made
    made.close()


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


async def as_request(budget, work):
    with charging(budget):
        return await work()


def lane(name):
    return Lane(name, "", "")


async def occupy(queue, name, started, release):
    async with queue.slot(lane(name)):
        started.append(name)
        await release.wait()


@on_a_loop
async def test_slow_lanes_leave_a_slot_for_a_quick_one():
    queue, started, release = FairQueue(slots=2, length=10), [], asyncio.Event()
    for name in ("slow", "slower"):
        queue.note_cost(lane(name), 5)
    names = ["slow", "slower", "slow", "quick"]
    jobs = [asyncio.create_task(occupy(queue, name, started, release)) for name in names]
    await settle()
    assert started == ["slow", "quick"]
    release.set()
    await asyncio.gather(*jobs)
    assert sorted(started) == sorted(names)


@on_a_loop
async def test_a_full_lane_is_refused_while_another_is_queued():
    queue, started, release = FairQueue(slots=1, length=100), [], asyncio.Event()
    names = ["full"] * (fair_queue.MAX_IN_LANE + 2) + ["other"]
    jobs = [asyncio.create_task(occupy(queue, name, started, release)) for name in names]
    await settle()
    assert [job for job in jobs if job.done()] == [jobs[-2]]
    assert jobs.pop(-2).exception().code == "server_busy"
    release.set()
    await asyncio.gather(*jobs)


@on_a_loop
async def test_closing_refuses_what_runs_and_what_waits_and_a_full_queue_refuses_at_once(pool):
    jobs = [asyncio.create_task(pool.run(FOREVER, kind)) for kind in "abc"]
    await settle()
    with pytest.raises(Unavailable, match="too much to do"):
        await pool.run(os.getpid, "d")
    pool.close()
    errors = await asyncio.gather(*jobs, return_exceptions=True)
    assert [error.code for error in errors] == ["server_stopping"] * 3


@on_a_loop
async def test_jobs_stop_when_their_client_leaves(pool, tmp_path):
    first, left, never = await pool.run(os.getpid, "a"), asyncio.Event(), tmp_path / "never"
    requests = [
        asyncio.create_task(as_request(Budget("", left.wait), partial(pool.run, job, "a")))
        for job in (FOREVER, never.touch)
    ]
    await settle()
    left.set()
    errors = await asyncio.gather(*requests, return_exceptions=True)
    assert [error.code for error in errors] == ["client_left"] * 2
    assert await pool.run(os.getpid, "a") != first
    assert not psutil.pid_exists(first)
    assert not never.exists()


@on_a_loop
async def test_a_move_that_has_begun_outlasts_its_client():
    left, done = asyncio.Event(), asyncio.Event()
    budget = Budget("", left.wait)

    async def move():
        with finishing():
            return await budget.unless_abandoned(done.wait())

    request = asyncio.create_task(as_request(budget, move))
    await settle()
    left.set()
    await settle()
    assert not request.done()
    with pytest.raises(Unavailable):
        await as_request(budget, move)
    done.set()
    assert await request


@on_a_loop
async def test_a_requests_jobs_share_one_budget(pool):
    budget = Budget()
    await as_request(budget, partial(pool.run, os.getpid, "a"))
    assert budget.spent_seconds > 0
    budget.spent_seconds = PATIENCE - 0.1
    with pytest.raises(Refusal) as refused:
        await as_request(budget, partial(pool.run, FOREVER, "a"))
    assert refused.value.to_json() == {"code": "took_too_long", "facts": {"seconds": PATIENCE}}


@on_a_loop
async def test_dead_workers_are_logged_and_replaced(pool, caplog):
    idle = psutil.Process(await pool.run(os.getpid, "a"))
    idle.kill()
    assert await pool.run(os.getpid, "a") != idle.pid
    assert caplog.text.count("A worker died") == 1
    crash, after = pool.run(partial(os._exit, 3), "a"), pool.run(partial(abs, -1), "a")
    crashed, answer = await asyncio.gather(crash, after, return_exceptions=True)
    assert (type(crashed), answer) == (InternalError, 1)
    assert "exit code 3" in caplog.text


@on_a_loop
async def test_a_bug_in_a_job_is_logged_without_its_text(pool, caplog):
    with pytest.raises(InternalError):
        await pool.run(partial(int, "a hidden card"), "a")
    assert "ValueError" in caplog.text
    assert "hidden card" not in caplog.text


def spin(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        time_slice.check()
    return os.getpid()


@on_a_loop
async def test_a_tables_work_leaves_the_process_only_while_it_is_slow(pool):
    runner = TableRunner(pool, pool)

    async def ran_here(seconds, table):
        return await runner(partial(spin, seconds), table) == os.getpid()

    assert await ran_here(0, "SLOW")
    assert not await ran_here(0.2, "SLOW")
    assert await ran_here(0, "OTHER")
    assert [await ran_here(0, "SLOW") for _ in range(2)] == [False, True]
    assert not await ran_here(0, None)


@on_a_loop
async def test_a_shared_result_is_made_once_and_stopped_when_its_last_waiter_leaves(monkeypatch):
    monkeypatch.setattr(shared_cache, "LINGER_SECONDS", 0)
    cache, made, ready, stopped = SharedCache(1), [], asyncio.Event(), asyncio.Event()

    async def make(key):
        made.append(key)
        try:
            await ready.wait()
        except asyncio.CancelledError:
            stopped.set()
            raise
        return key

    def get(key):
        return asyncio.create_task(cache.get(key, partial(make, key)))

    leaving, staying, alone = get("shared"), get("shared"), get("abandoned")
    await settle()
    leaving.cancel()
    alone.cancel()
    await stopped.wait()
    ready.set()
    assert [await staying, await get("shared")] == ["shared"] * 2
    assert made == ["shared", "abandoned"]
    assert [await get("newer"), await get("shared")] == made[2:] == ["newer", "shared"]
