"""How a worker process keeps out of the server's way, and ends with it."""

import multiprocessing
import os
import signal
import threading

NICENESS = 5


def tie_to_server(niceness: int = NICENESS) -> None:
    # Ctrl+C reaches every process of a console, and it is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_server, daemon=True).start()
    if nice := getattr(os, "nice", None):
        nice(niceness)


def _die_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
