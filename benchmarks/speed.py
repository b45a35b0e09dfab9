"""The engine's speed beside its peers: ``python -m benchmarks.speed [--rows ROW ...]``.

Every row is measured by CPU time, in a new process, with its peer. Exits with 1 on a miss.
"""

import argparse
import gc
import multiprocessing
import os
import random
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median
from typing import NamedTuple

import cobblekey
from benchmarks import cobble_tables, peers, tables

GAMES = ("codinca", "league", "cobble")
TIMES_CHESS = {"codinca": 2, "league": 1 / 4, "cobble": 1 / 20}
CHESS_MOVES = 5000
MAX_MEGABYTES = 300
MAX_GROWTH = 0.02
ASTERISK_HANDS = 10
LARGER = 10


class Line(NamedTuple):
    work: str
    ours: str
    peer: str
    target: str
    met: bool


class Size(NamedTuple):
    """How long each rate is timed, and what share of each row's games is played."""

    seconds: float
    share: float

    def of(self, games: int) -> int:
        return max(2, round(games * self.share))


def playout(game: str, rng: random.Random) -> int:
    state, moves = cobblekey.new_game(game, seed=rng.getrandbits(32)), 0
    while not state.is_over:
        state = state.play(rng.choice(list(state.legal_moves())))
        moves += 1
    return moves


def playouts(game: str, size: Size) -> list[Line]:
    ours, chess = peers.rates(size.seconds, partial(playout, game), peers.chess_playout)
    work = f"{game.title()} playouts, moves a second"
    return [_rate(work, ours, "python-chess", chess, TIMES_CHESS[game])]


def compiled(size: Size) -> list[Line]:
    from benchmarks.compiled_playouts import playouts as ours

    rate, theirs = peers.rates(size.seconds, ours, peers.breakthrough_rollouts())
    return [_rate("Compiled Codinca playouts, moves a second", rate, "OpenSpiel", theirs, 1)]


def _rate(work: str, ours: float, name: str, theirs: float, times: float) -> Line:
    found = f"{ours:,.0f} ({ours / theirs:.3g} ×)"
    return Line(work, found, f"{name} {theirs:,.0f}", f"{times:g} ×", ours >= times * theirs)


def slowest(game: str, size: Size) -> list[Line]:
    rng, worst, games = random.Random(1), 0.0, size.of(100)
    for seed in range(games):
        state = cobblekey.new_game(game, seed=seed)
        while not state.is_over:
            moves, taken = _listing(state)
            state, worst = state.play(rng.choice(moves)), max(worst, taken)
    return [_call(f"Slowest `legal_moves()` in {games} games of {game.title()}", worst, size)]


def asterisks(game: str, size: Size) -> list[Line]:
    rng, worst = random.Random(1), 0.0
    for seed in range(ASTERISK_HANDS):
        if game == "cobble":
            table = cobble_tables.side_by_side([cobble_tables.late_table(seed)])
            actions = seed % 3
            state = cobble_tables.cobble(table, cobble_tables.hand(rng, 4, 2 - actions, actions))
        else:
            offered = cobble_tables.hand(rng, 0, 0, 6)
            state = cobble_tables.league(cobble_tables.hand(rng, 4, 2, 0), offered, own=2)
        worst = max(worst, _listing(state)[1])
    work = f"Slowest of {ASTERISK_HANDS} {game.title()} hands with four Asterisks"
    return [_call(work, worst, size)]


def _listing(state: cobblekey.State) -> tuple[list[cobblekey.Move], float]:
    start = time.process_time()
    moves = list(state.legal_moves())
    return moves, time.process_time() - start


def _call(work: str, seconds: float, size: Size) -> Line:
    (chess,) = peers.rates(size.seconds / 2, peers.chess_playout)
    limit = CHESS_MOVES / chess
    peer = f"{CHESS_MOVES:,} python-chess moves {limit * 1000:.0f} ms"
    return Line(work, f"{seconds * 1000:.0f} ms", peer, "no slower", seconds <= limit)


def memory(size: Size) -> list[Line]:
    import psutil

    rng, games, used = random.Random(1), size.of(1000), []
    for number in range(games):
        playout(GAMES[number % len(GAMES)], rng)
        used.append(psutil.Process().memory_info().rss / 1e6)
    earlier = games * 3 // 4
    growth = used[-1] - used[earlier - 1]
    found = f"{used[-1]:.0f} MB, {growth:+.1f} MB since game {earlier}"
    met = used[-1] < MAX_MEGABYTES and growth <= MAX_GROWTH * used[-1]
    target = f"under {MAX_MEGABYTES} MB, and within {MAX_GROWTH:.0%}"
    return [Line(f"Memory after {games:,} games, a third of each", found, "", target, met)]


def large_table(size: Size) -> list[Line]:
    usual = [cobble_tables.late_table(seed) for seed in range(LARGER)]
    small = [cobble_tables.side_by_side([table]) for table in usual]
    large, rng = cobble_tables.side_by_side(usual), random.Random(1)
    hands = [cobble_tables.hand(rng, 0, 3, 3) for _ in range(size.of(6))]

    def move(state: cobblekey.State) -> None:
        state.play(max(state.legal_moves(), key=lambda move: move.points))

    def seconds(state: cobblekey.State) -> float:
        start = time.process_time()
        move(state)
        return time.process_time() - start

    def peak(state: cobblekey.State) -> float:
        # This empties Python's free lists, whose objects tracemalloc would not see.
        gc.collect()
        tracemalloc.start()
        move(state)
        found = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return found

    def ratio(cost: Callable[[cobblekey.State], float]) -> float:
        on_large = on_small = 0.0
        for hand in hands:
            on_large += cost(cobble_tables.cobble(large, hand))
            on_small += sum(cost(cobble_tables.cobble(table, hand)) for table in small) / LARGER
        return on_large / on_small

    ratio(seconds)  # Whichever went first would pay for what the judge learns.
    slower, larger = ratio(seconds), ratio(peak)
    work = f"Listing moves and playing one on a Cobble table of {len(large):,} cards"
    found = f"{slower:.1f} × the time, {larger:.1f} × the memory"
    peer = f"tables of {len(large) / LARGER:.0f} cards"
    return [Line(work, found, peer, f"{LARGER} ×", max(slower, larger) <= LARGER)]


def start_up(size: Size) -> list[Line]:
    codes = {game: f"import cobblekey; cobblekey.new_game({game!r}, seed=1)" for game in GAMES}
    codes["peer"] = "import chess, numpy"
    runs = [{name: _run(code) for name, code in codes.items()} for _ in range(7)]
    taken = {name: median(run[name][0] for run in runs) for name in codes}
    peer = f"`import chess, numpy` {taken['peer'] * 1000:.0f} ms"
    lines = []
    for game in GAMES:
        numba = runs[0][game][1]
        found = f"{taken[game] * 1000:.0f} ms, {'with' if numba else 'no'} Numba"
        met = taken[game] <= taken["peer"] and not numba
        work = f"`import cobblekey` and a game of {game.title()} dealt"
        lines.append(Line(work, found, peer, "no slower, no Numba", met))
    return lines


def _run(code: str) -> tuple[float, bool]:
    """The CPU time that code takes in a new interpreter, and whether it loads Numba."""
    timed = f"import sys, time; t = time.process_time(); {code}; "
    timed += "print(time.process_time() - t, 'numba' in sys.modules)"
    # NumPy's idle threads would add CPU time that nobody waits for.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": ""}
    printed = subprocess.check_output([sys.executable, "-c", timed], env=environment, text=True)
    seconds, numba = printed.split()
    return float(seconds), numba == "True"


ROWS: dict[str, Callable[[Size], list[Line]]] = {
    **{game: partial(playouts, game) for game in GAMES},
    **{f"slowest-{game}": partial(slowest, game) for game in ("league", "cobble")},
    **{f"asterisks-{game}": partial(asterisks, game) for game in ("league", "cobble")},
    "memory": memory,
    "large-table": large_table,
    "compiled": compiled,
    "import": start_up,
}


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--seconds", type=float, default=3, help="to time each rate for")
    parser.add_argument("--share", type=float, default=1, help="of each row's games to play")
    given = parser.parse_args(arguments)
    tables.heading("Work", "Cobblekey", "Beside", "Target", "Met")
    missed = False
    for name in given.rows:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            for line in fresh.submit(ROWS[name], Size(given.seconds, given.share)).result():
                tables.row(*line[:-1], tables.verdict(line.met))
                missed |= not line.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
