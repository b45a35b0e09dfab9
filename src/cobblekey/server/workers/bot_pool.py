"""The processes in which bots think. Unlike an executor's, each can be killed on its own."""

import asyncio
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.process import BaseProcess
from typing import Any

from cobblekey.core.state import View
from cobblekey.server.logs import log
from cobblekey.server.workers.bot_worker import Reply, compile_for, work

AT_ONCE = max(2, min(4, os.cpu_count() or 1))
MAX_WORKERS = 4 * AT_ONCE
SLOW_SECONDS = 2
START_SECONDS = 60

_SPAWN = multiprocessing.get_context("spawn")


class _Worker:
    def __init__(self) -> None:
        self._pipe, theirs = _SPAWN.Pipe()
        self.process = _SPAWN.Process(target=work, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()

    def listen(self) -> Any:
        return self._pipe.recv()

    def ask(self, level: str, view: View, compiled: bool) -> Any:
        self._pipe.send((level, view, compiled))
        return self.listen()


class BotPool:
    def __init__(self, limit: float) -> None:
        self._limit = limit
        self._brisk = asyncio.Semaphore(AT_ONCE)
        self._room = asyncio.Semaphore(MAX_WORKERS)
        self._threads = ThreadPoolExecutor(MAX_WORKERS, "bot")
        self._idle: list[_Worker] = []
        self._compilers: dict[str, BaseProcess] = {}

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
        for compiler in self._compilers.values():
            compiler.kill()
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
            compiler = self._compilers.get(view.game)
            compiled = compiler is not None and compiler.exitcode == 0
            reply: Reply = await self._within(self._limit, worker.ask, level, view, compiled)
            if reply.fault:
                log.error("A %s bot failed: %s", level, reply.fault)
            if reply.stood_in:
                self._compile(view.game)
            keep = len(self._idle) < AT_ONCE
            return reply.notation
        except (EOFError, OSError) as error:
            log.error("A %s bot hung or crashed: %s", level, type(error).__name__)
            return None
        finally:
            if worker and keep:
                self._idle.append(worker)
            elif worker:
                worker.process.kill()

    def _compile(self, game: str) -> None:
        """Once for all workers, and in a process of its own, so that no move waits for it."""
        if game not in self._compilers:
            compiler = _SPAWN.Process(target=compile_for, args=(game,), daemon=True)
            compiler.start()
            self._compilers[game] = compiler

    async def _within(self, seconds: float, wait: Callable[..., Any], *arguments: object) -> Any:
        async with asyncio.timeout(seconds):
            return await asyncio.get_running_loop().run_in_executor(self._threads, wait, *arguments)
