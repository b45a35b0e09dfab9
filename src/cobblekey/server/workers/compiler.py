"""Compiling the searches once for all workers, in a process that nothing waits for."""

from multiprocessing.process import BaseProcess

from cobblekey.bots.registry import BOTS
from cobblekey.bots.warm_up import warm_up
from cobblekey.core.errors import BadSetup
from cobblekey.server.workers.child_process import init_worker, start_process
from cobblekey.tables.logs import describe, log

NICENESS = 15


class Compiler:
    """It does every game before a worker loads any, so that its memory and theirs never add up."""

    def __init__(self) -> None:
        self._process: BaseProcess | None = None

    def start(self) -> None:
        self._process = self._process or start_process(_compile)

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.is_alive()

    @property
    def is_done(self) -> bool:
        """Whether the searches are on disk, so that a worker has only to load them."""
        return self._process is not None and self._process.exitcode == 0

    def close(self) -> None:
        if self._process:
            self._process.kill()


def _compile() -> None:
    init_worker(NICENESS)
    try:
        for game in BOTS:
            warm_up(game)
    except Exception as error:
        # The server said at start-up if Numba is missing.
        if not (isinstance(error, BadSetup) and error.code == "bot_needs_numba"):
            log.error("The searches cannot start, so simpler bots play: %s", describe(error))
        raise SystemExit(1) from None
