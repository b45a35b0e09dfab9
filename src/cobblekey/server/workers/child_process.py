"""Set-up for a worker process: it runs at a low priority, and exits when the server does."""

import multiprocessing
import os
import signal
import threading

NICENESS = 5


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
