"""Set-up for a worker process: it runs at a low priority, and exits when the server does."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from multiprocessing import resource_tracker
from multiprocessing.process import BaseProcess

NICENESS = 5
SPAWN = multiprocessing.get_context("spawn")


def start_process(target: Callable[..., None], *arguments: object) -> BaseProcess:
    """``target`` must call ``init_worker``."""
    process = SPAWN.Process(target=target, args=arguments, daemon=True)
    if sys.platform == "win32":
        process.start()
        return process
    # The child inherits the mask, so Ctrl+C during its imports prints no traceback.
    # Starting the tracker would clear the mask, so that comes first.
    resource_tracker.ensure_running()
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        process.start()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    return process


def init_worker(niceness: int = NICENESS) -> None:
    # Ctrl+C reaches every process of a console, and it is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_server, daemon=True).start()
    if nice := getattr(os, "nice", None):
        nice(niceness)


def _exit_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
