"""How the arena scales: ``python -m benchmarks.scale [speed | memory]``.

The speed-up needs two idle cores. Exits with 1 if either breaks its regression limit.
"""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.figures import Report

ARENA = (sys.executable, "-m", "cobblekey", "arena", "league", "--bots", "greedy,easy", "--json")
MIN_SPEED_UP = 1.8
MAX_GROWTH = 1.1
MAX_OTHER_CORES = 0.15
SPEED_METHOD = """
`cobblekey arena league --bots greedy,easy`, by the clock and with its start-up, while no other
program is busy. Both runs must print the same results.
"""
MEMORY_METHOD = """
The peak resident memory of `cobblekey arena league --bots greedy,easy`, with one worker, while it
saves every game as a record.
"""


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


def speed(report: Report, games: int) -> None:
    others = _other_cores()
    if others > MAX_OTHER_CORES:
        report.require(False, f"no speed-up is measured: other programs use {others:.1f} cores")
        return
    with report.section("arena-speed", SPEED_METHOD) as section:
        one, first_results = _timed(games, workers=1)
        two, second_results = _timed(games, workers=2)
        section.table("Games", "One worker", "Two workers", "Speed-up")
        section.row(f"{games:,}", f"{one:.1f} s", f"{two:.1f} s", f"{one / two:.2f} ×")
    report.require(one / two >= MIN_SPEED_UP, f"the speed-up is under {MIN_SPEED_UP}")
    report.require(first_results == second_results, "two workers gave other results than one")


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


def memory(report: Report, games: int) -> None:
    totals = []
    with report.section("arena-memory", MEMORY_METHOD) as section:
        section.table("Games", "The command", "Its worker")
        for count in (games, 10 * games):
            peaks = _peaks(count)
            totals.append(sum(peaks))
            section.row(f"{count:,}", *(f"{size:.1f} MB" for size in peaks))
    report.require(totals[1] <= MAX_GROWTH * totals[0], "memory grows with the number of games")


def main(arguments: list[str]) -> int:
    report = Report("benchmarks.scale", __doc__)
    report.parser.add_argument("only", nargs="?", choices=("speed", "memory"))
    report.parser.add_argument("--games", type=int, default=1000, help="memory also plays 10 ×")
    options = report.parse(arguments)
    if options.only != "memory":
        speed(report, options.games)
    if options.only != "speed":
        memory(report, options.games)
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
