"""The processes in which bots think. Unlike an executor's, each can be killed on its own."""

import asyncio
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from cobblekey.core.state import View
from cobblekey.server.bot_worker import work
from cobblekey.server.logs import log

AT_ONCE = max(2, min(4, os.cpu_count() or 1))
MOST_WORKERS = 4 * AT_ONCE
SLOW_SECONDS = 2
START_SECONDS = 60


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=work, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()

    def listen(self) -> Any:
        return self._pipe.recv()

    def ask(self, level: str, view: View) -> Any:
        self._pipe.send((level, view))
        return self.listen()


class BotPool:
    def __init__(self, limit: float) -> None:
        self._limit = limit
        self._brisk = asyncio.Semaphore(AT_ONCE)
        self._room = asyncio.Semaphore(MOST_WORKERS)
        self._threads = ThreadPoolExecutor(MOST_WORKERS, "bot")
        self._idle: list[_Worker] = []

    async def choose(self, level: str, view: View) -> str | None:
        """The bot's move in notation. None if it failed, crashed or hung."""
        async with self._room:
            async with self._brisk:
                thought = asyncio.create_task(self._think(level, view))
                try:
                    # A slow bot thinks on, but makes way for the next in line.
                    await asyncio.wait([thought], timeout=SLOW_SECONDS)
                except asyncio.CancelledError:
                    thought.cancel()
                    raise
            return await thought

    def close(self) -> None:
        while self._idle:
            self._idle.pop().process.kill()
        self._threads.shutdown(wait=False)

    async def _think(self, level: str, view: View) -> str | None:
        self._idle = [worker for worker in self._idle if worker.process.is_alive()]
        worker, keep = None, False
        try:
            if self._idle:
                worker = self._idle.pop()
            else:
                worker = _Worker()
                await self._within(START_SECONDS, worker.listen)
            notation, fault = await self._within(self._limit, worker.ask, level, view)
            if fault:
                log.error("A %s bot failed: %s", level, fault)
            keep = len(self._idle) < AT_ONCE
            return None if fault else str(notation)
        except (EOFError, OSError) as error:
            log.error("A %s bot hung or crashed: %s", level, type(error).__name__)
            return None
        finally:
            if worker and keep:
                self._idle.append(worker)
            elif worker:
                worker.process.kill()

    async def _within(self, seconds: float, wait: Callable[..., Any], *arguments: object) -> Any:
        async with asyncio.timeout(seconds):
            return await asyncio.get_running_loop().run_in_executor(self._threads, wait, *arguments)
