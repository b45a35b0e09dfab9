"""How the arena scales: ``python -m benchmarks.scale [speed | memory]``. Exits with 1 on a miss.

Both run the command as a user would, start-up included. The speed-up needs two idle cores.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks import tables

ARENA = (sys.executable, "-m", "cobblekey", "arena", "league", "--bots", "greedy,easy", "--json")
MIN_SPEED_UP = 1.8
MAX_GROWTH = 1.1
MAX_OTHER_CORES = 0.15


def _busy_seconds() -> float:
    times = psutil.cpu_times()
    return times.user + times.system + getattr(times, "nice", 0)


def _timed(games: int, workers: int) -> tuple[float, bytes]:
    start = time.perf_counter()
    printed = subprocess.check_output([*ARENA, f"--games={games}", f"--workers={workers}"])
    return time.perf_counter() - start, printed


def _other_cores() -> float:
    """How many cores other programs keep busy."""
    before = _busy_seconds()
    time.sleep(2)
    return (_busy_seconds() - before) / 2


def speed(games: int) -> bool:
    others = _other_cores()
    if others > MAX_OTHER_CORES:
        print(f"The speed-up is not measured: other programs are using {others:.1f} cores.")
        return False
    (one, first), (two, second) = _timed(games, 1), _timed(games, 2)
    met = one / two >= MIN_SPEED_UP and first == second
    tables.heading("Games", "One worker", "Two", "Speed-up", "Same results", "Load average", "Met")
    figures = f"{one:.1f} s", f"{two:.1f} s", f"{one / two:.2f}", tables.verdict(first == second)
    tables.row(games, *figures, f"{psutil.getloadavg()[0]:.1f}", tables.verdict(met))
    return met


def _peaks(games: int) -> tuple[float, float]:
    """The most megabytes held by the command, and by its worker, while records are saved."""
    own = workers = 0
    with tempfile.TemporaryDirectory() as folder:
        flags = f"--games={games}", "--workers=1", f"--records={Path(folder) / 'games.jsonl'}"
        run = psutil.Popen([*ARENA, *flags], stdout=subprocess.DEVNULL)
        while run.poll() is None:
            with suppress(psutil.NoSuchProcess):
                own = max(own, run.memory_info().rss)
                workers = max(workers, sum(one.memory_info().rss for one in run.children()))
            time.sleep(0.5)
    if run.returncode:
        sys.exit("The arena failed.")
    return own / 1e6, workers / 1e6


def memory() -> bool:
    tables.heading("Games", "The command", "Its worker", "In all")
    totals = []
    for games in (1_000, 10_000):
        peaks = _peaks(games)
        totals.append(sum(peaks))
        tables.row(f"{games:,}", *(f"{size:.1f} MB" for size in (*peaks, totals[-1])))
    return totals[1] <= MAX_GROWTH * totals[0]


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", choices=("speed", "memory"))
    parser.add_argument("--games", type=int, default=1000, help="for the speed-up")
    given = parser.parse_args(arguments)
    fast = given.only == "memory" or speed(given.games)
    flat = given.only == "speed" or memory()
    return int(not (fast and flat))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
