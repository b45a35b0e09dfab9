"""The process pool for bots. Unlike an executor's workers, each can be killed on its own."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from cobblekey.core.state import View
from cobblekey.server.workers.bot_worker import work
from cobblekey.server.workers.child_process import SPAWN, start_process
from cobblekey.server.workers.compiler import Compiler
from cobblekey.tables.bot_cache import Reply
from cobblekey.tables.logs import log

CONCURRENT_BOTS = max(2, min(4, os.cpu_count() or 1))
MAX_WORKERS = 4 * CONCURRENT_BOTS
SLOW_SECONDS = 2
START_SECONDS = 60


class _Worker:
    def __init__(self) -> None:
        self._pipe, child_end = SPAWN.Pipe()
        self.process = start_process(work, child_end)
        child_end.close()

    def receive(self) -> Any:
        return self._pipe.recv()

    def ask(self, level: str, view: View, compiled: bool, busy: bool) -> Any:
        self._pipe.send((level, view, compiled, busy))
        return self.receive()


class BotPool:
    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._fast_slots = asyncio.Semaphore(CONCURRENT_BOTS)
        self._process_slots = asyncio.Semaphore(MAX_WORKERS)
        self._threads = ThreadPoolExecutor(MAX_WORKERS, "bot")
        self._idle: list[_Worker] = []
        self.compiler = Compiler()

    async def choose(self, level: str, view: View) -> str | None:
        """The bot's move in notation. None if it failed, crashed or hung."""
        async with self._process_slots:
            async with self._fast_slots:
                task = asyncio.create_task(self._ask_worker(level, view))
                try:
                    # A slow bot keeps its process, but gives up its slot to the next in the queue.
                    await asyncio.wait([task], timeout=SLOW_SECONDS)
                except asyncio.CancelledError:
                    task.cancel()
                    raise
            return await task

    def close(self) -> None:
        while self._idle:
            self._idle.pop().process.kill()
        self.compiler.close()
        self._threads.shutdown(wait=False)

    async def _ask_worker(self, level: str, view: View) -> str | None:
        for dead in [worker for worker in self._idle if not worker.process.is_alive()]:
            log.error("A bot's worker died with exit code %s", dead.process.exitcode)
            self._idle.remove(dead)
        worker, keep = None, False
        try:
            if self._idle:
                worker = self._idle.pop()
            else:
                worker = _Worker()
                await self._with_timeout(START_SECONDS, worker.receive)
            compiled = self.compiler.is_done
            reply: Reply = await self._with_timeout(
                self._timeout, worker.ask, level, view, compiled, self._fast_slots.locked()
            )
            if reply.fault:
                log.error("A %s bot failed: %s", level, reply.fault)
            if reply.used_fallback:
                self.compiler.start()
            keep = len(self._idle) < CONCURRENT_BOTS
            return reply.notation
        except (EOFError, OSError) as error:
            log.error("A %s bot hung or crashed: %s", level, type(error).__name__)
            return None
        finally:
            if worker and keep:
                self._idle.append(worker)
            elif worker:
                worker.process.kill()

    async def _with_timeout(
        self, seconds: float, wait: Callable[..., Any], *arguments: object
    ) -> Any:
        async with asyncio.timeout(seconds):
            return await asyncio.get_running_loop().run_in_executor(self._threads, wait, *arguments)
