"""Compiling each game's search once for all workers, in a process that nothing waits for."""

from multiprocessing.process import BaseProcess

from cobblekey.server.workers.bot_worker import compile_for
from cobblekey.server.workers.child_process import start_process


class Compilers:
    def __init__(self) -> None:
        self._processes: dict[str, BaseProcess] = {}

    def start(self, game: str) -> None:
        if game not in self._processes:
            self._processes[game] = start_process(compile_for, game)

    def is_done(self, game: str) -> bool:
        """Whether the search is on disk, so that a worker has only to load it."""
        return game in self._processes and self._processes[game].exitcode == 0

    def close(self) -> None:
        for process in self._processes.values():
            process.kill()
