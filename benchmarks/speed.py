"""The engine's speed beside its peers: ``python -m benchmarks.speed [--rows ROW ...]``.

Exits with 1 if a row breaks its regression limit.
"""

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
from benchmarks import peers, positions
from benchmarks.figures import Report
from cobblekey.core.move import is_complete
from cobblekey.core.start import deal_by
from cobblekey.games import GAMES as RULES

GAMES = ("codinca", "league", "cobble")
MIN_TIMES_CHESS = {"codinca": 2, "league": 0.4, "cobble": 1 / 20}
TARGET_TIMES_CHESS = {"league": 0.5, "cobble": 0.1}
MIN_TIMES_HEARTS = {"league": 1.5, "cobble": 0.1}
TARGET_TIMES_HEARTS = {"league": 2, "cobble": 0.1}
MIN_COMMENTED_RATIO = 0.9
BEGINNER_MOVES = {1: 2000, 4: 10_000}
"""By the Asterisks in a hand, the python-chess moves whose time a listing aims for."""
BEGINNER_MARGIN = 2
BEGINNER_HANDS = 5
CHESS_MOVES = 5000
MAX_MEGABYTES = 300
MAX_GROWTH = 0.02
ASTERISK_HANDS = 10
TABLES_JOINED = 10
LIBRARIES = ("chess", "open-spiel", "numba")
METHOD = """
Each row is CPU time in a new process. A rate takes turns with its peer, so compare the ratios: the
rates vary with the machine's other work.

Playouts: deal with the standard deck and the fewest players. List the legal moves, pick one at
random and play it, through the public API, until the game is over. python-chess does the same until
`is_game_over()`.

A commented copy: the standard deck with a comment added to each card. Each deck is read once, and
both play the same games in turn, starting with nothing compiled.

Beginners' cards: those in `benchmarks/beginner_cards.toml`, each alone, with five random hands of
six. A card's time is that of its slowest hand. The first hand includes compiling the card.

Slowest call: the whole list of moves, in random games, starting with nothing cached.

Four Asterisks: with two other cards. In Cobble, on the final tables of `greedy` games; in League,
with six Action Cards to choose from.

Memory: the resident size after random games.

A large table: the final tables of ten `greedy` games side by side, against each alone, with the
same hands. Memory is the peak that `tracemalloc` sees, with the free lists emptied first.

Compiled playouts: those that `hard` runs, in which every seat looks for a shortest way to a key.
OpenSpiel's are random breakthrough rollouts inside its C++ `RandomRolloutEvaluator`, counted at
their mean length.

Import: the median of seven new interpreters, less their own start.
"""
MASTER_METHOD = """
`master`'s playouts with their deals, from every decision of three games, in CPU time. Every seat
looks for its best play, and a gift, discard or draw is a move too. They take turns with OpenSpiel's
C++ hearts, played at random from Python, where each card dealt counts as a move.
"""


class Row(NamedTuple):
    work: str
    ours: str
    peer: str
    limit: str
    within_limit: bool


class Size(NamedTuple):
    """How long each rate is timed, and what share of each row's games is played."""

    seconds: float
    share: float

    def of(self, games: int) -> int:
        return max(2, round(games * self.share))


def playout(game: str, rng: random.Random) -> int:
    return _play_out(cobblekey.new_game(game, seed=rng.getrandbits(32)), rng)


def _play_out(state: cobblekey.State, rng: random.Random) -> int:
    moves = 0
    while not state.is_over:
        state = state.play(rng.choice(list(state.legal_moves())))
        moves += 1
    return moves


def playouts(game: str, size: Size) -> list[Row]:
    ours, chess = peers.rates(size.seconds, partial(playout, game), peers.chess_playout)
    work = f"{game.title()} playouts, moves a second"
    row = _rate_row(work, ours, "python-chess", chess, MIN_TIMES_CHESS[game])
    if game in TARGET_TIMES_CHESS:
        row = row._replace(peer=f"{row.peer}; the target is {TARGET_TIMES_CHESS[game]:g} ×")
    return [row]


def commented(game: str, size: Size) -> list[Row]:
    players = RULES[game].player_counts[0]
    decks = [RULES[game].set_up(players, {}, deck) for deck in (None, positions.commented_deck())]
    spent = [0.0, 0.0]
    seed = moves = 0
    while spent[0] < size.seconds:
        seed += 1
        for index in (seed % 2, 1 - seed % 2):
            began = time.process_time()
            made = _play_out(deal_by(decks[index], seed), random.Random(seed))
            spent[index] += time.process_time() - began
        moves += made
    ratio = spent[0] / spent[1]
    work = f"{game.title()} playouts with a commented copy of the deck, moves a second"
    found = f"{moves / spent[1]:,.0f} ({ratio:.2f} ×)"
    limit = f"at least {MIN_COMMENTED_RATIO:g} ×"
    peer = f"the standard deck {moves / spent[0]:,.0f}; the target is {limit}"
    return [Row(work, found, peer, limit, ratio >= MIN_COMMENTED_RATIO)]


def beginners(asterisks: int, size: Size) -> list[Row]:
    rng = random.Random(1)
    taken: dict[str, list[float]] = {}
    cut_off = 0
    for name, code in positions.beginner_cards().items():
        for _ in range(BEGINNER_HANDS):
            state = positions.league_with(positions.hand(rng, asterisks, 6 - asterisks, 0), code)
            began = time.process_time()
            moves = state.legal_moves()
            list(moves)
            taken.setdefault(name, []).append(time.process_time() - began)
            cut_off += not is_complete(moves)
    (chess,) = peers.rates(size.seconds / 2, peers.chess_playout)
    target = BEGINNER_MOVES[asterisks] / chess
    times = sorted(map(max, taken.values()))
    later = max(max(each[1:]) for each in taken.values())
    held = "one Asterisk" if asterisks == 1 else f"{asterisks} Asterisks"
    work = f"Listing a League hand with {held}, for each of {len(times)} beginners' cards"
    found = (
        f"{sum(each <= target for each in times)} within the target, {cut_off} hands cut off; "
        f"median {median(times) * 1000:.0f} ms, slowest {times[-1] * 1000:.0f} ms, "
        f"or {later * 1000:.0f} ms once compiled"
    )
    peer = f"the target is {BEGINNER_MOVES[asterisks]:,} python-chess moves, {target * 1000:.0f} ms"
    limit = f"{BEGINNER_MARGIN} × the target, and none cut off"
    return [Row(work, found, peer, limit, times[-1] <= BEGINNER_MARGIN * target and not cut_off)]


def compiled(size: Size) -> list[Row]:
    from benchmarks.compiled_playouts import playouts as ours

    rate, theirs = peers.rates(size.seconds, ours, peers.breakthrough_rollouts())
    return [_rate_row("Compiled Codinca playouts, moves a second", rate, "OpenSpiel", theirs, 1)]


def compiled_cards(game: str, size: Size) -> list[Row]:
    from benchmarks.compiled_playouts import card_playouts

    rate, theirs = peers.rates(size.seconds, card_playouts(game), peers.hearts_playouts())
    work = f"Compiled {game.title()} playouts, moves a second"
    row = _rate_row(work, rate, "OpenSpiel's hearts", theirs, MIN_TIMES_HEARTS[game])
    return [row._replace(peer=f"{row.peer}; the target is {TARGET_TIMES_HEARTS[game]:g} ×")]


def _rate_row(work: str, ours: float, name: str, theirs: float, times: float) -> Row:
    found = f"{ours:,.0f} ({ours / theirs:.3g} ×)"
    return Row(
        work, found, f"{name} {theirs:,.0f}", f"at least {times:g} ×", ours >= times * theirs
    )


def slowest(game: str, size: Size) -> list[Row]:
    rng = random.Random(1)
    games = size.of(100)
    worst = 0.0
    for seed in range(games):
        state = cobblekey.new_game(game, seed=seed)
        while not state.is_over:
            moves, taken = _time_legal_moves(state)
            worst = max(worst, taken)
            state = state.play(rng.choice(moves))
    return [
        _duration_row(f"Slowest `legal_moves()` in {games} games of {game.title()}", worst, size)
    ]


def asterisks(game: str, size: Size) -> list[Row]:
    rng = random.Random(1)
    worst = 0.0
    for seed in range(ASTERISK_HANDS):
        if game == "cobble":
            table = positions.side_by_side([positions.late_table(seed)])
            actions = seed % 3
            state = positions.cobble(table, positions.hand(rng, 4, 2 - actions, actions))
        else:
            offered = positions.hand(rng, 0, 0, 6)
            state = positions.league(positions.hand(rng, 4, 2, 0), offered, own=2)
        worst = max(worst, _time_legal_moves(state)[1])
    work = f"Slowest of {ASTERISK_HANDS} {game.title()} hands with four Asterisks"
    return [_duration_row(work, worst, size)]


def _time_legal_moves(state: cobblekey.State) -> tuple[list[cobblekey.Move], float]:
    start = time.process_time()
    moves = list(state.legal_moves())
    return moves, time.process_time() - start


def _duration_row(work: str, seconds: float, size: Size) -> Row:
    (chess,) = peers.rates(size.seconds / 2, peers.chess_playout)
    limit = CHESS_MOVES / chess
    peer = f"{CHESS_MOVES:,} python-chess moves {limit * 1000:.0f} ms"
    return Row(work, f"{seconds * 1000:.0f} ms", peer, "no slower", seconds <= limit)


def memory(size: Size) -> list[Row]:
    import psutil

    rng = random.Random(1)
    games = size.of(1000)
    used = []
    for number in range(games):
        playout(GAMES[number % len(GAMES)], rng)
        used.append(psutil.Process().memory_info().rss / 1e6)
    earlier = games * 3 // 4
    growth = used[-1] - used[earlier - 1]
    found = f"{used[-1]:.0f} MB, {growth:+.1f} MB since game {earlier}"
    within = used[-1] < MAX_MEGABYTES and growth <= MAX_GROWTH * used[-1]
    limit = f"under {MAX_MEGABYTES} MB, and within {MAX_GROWTH:.0%}"
    return [Row(f"Memory after {games:,} games, a third of each", found, "", limit, within)]


def large_table(size: Size) -> list[Row]:
    usual = [positions.late_table(seed) for seed in range(TABLES_JOINED)]
    small = [positions.side_by_side([table]) for table in usual]
    large = positions.side_by_side(usual)
    rng = random.Random(1)
    hands = [positions.hand(rng, 0, 3, 3) for _ in range(size.of(6))]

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
            on_large += cost(positions.cobble(large, hand))
            on_small += sum(cost(positions.cobble(table, hand)) for table in small) / TABLES_JOINED
        return on_large / on_small

    ratio(seconds)  # A warm-up, or whichever went first would pay to grow the decision trees.
    slower, larger = ratio(seconds), ratio(peak)
    work = f"Listing moves and playing one on a Cobble table of {len(large):,} cards"
    found = f"{slower:.1f} × the time, {larger:.1f} × the memory"
    peer = f"tables of {len(large) / TABLES_JOINED:.0f} cards"
    return [
        Row(work, found, peer, f"at most {TABLES_JOINED} ×", max(slower, larger) <= TABLES_JOINED)
    ]


def start_up(size: Size) -> list[Row]:
    codes = {game: f"import cobblekey; cobblekey.new_game({game!r}, seed=1)" for game in GAMES}
    codes["peer"] = "import chess, numpy"
    runs = [{name: _time_in_new_python(code) for name, code in codes.items()} for _ in range(7)]
    taken = {name: median(run[name][0] for run in runs) for name in codes}
    peer = f"`import chess, numpy` {taken['peer'] * 1000:.0f} ms"
    rows = []
    for game in GAMES:
        numba = runs[0][game][1]
        found = f"{taken[game] * 1000:.0f} ms, {'with' if numba else 'no'} Numba"
        within = taken[game] <= taken["peer"] and not numba
        work = f"`import cobblekey` and a game of {game.title()} dealt"
        rows.append(Row(work, found, peer, "no slower, no Numba", within))
    return rows


def _time_in_new_python(code: str) -> tuple[float, bool]:
    """The CPU time that code takes in a new interpreter, and whether it loads Numba."""
    timed = f"import sys, time; t = time.process_time(); {code}; "
    timed += "print(time.process_time() - t, 'numba' in sys.modules)"
    # NumPy's idle threads would add CPU time that nobody waits for.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONDONTWRITEBYTECODE": ""}
    printed = subprocess.check_output([sys.executable, "-c", timed], env=environment, text=True)
    seconds, numba = printed.split()
    return float(seconds), numba == "True"


ROWS: dict[str, Callable[[Size], list[Row]]] = {
    **{game: partial(playouts, game) for game in GAMES},
    **{f"commented-{game}": partial(commented, game) for game in ("league", "cobble")},
    **{f"beginners-{count}": partial(beginners, count) for count in BEGINNER_MOVES},
    **{f"slowest-{game}": partial(slowest, game) for game in ("league", "cobble")},
    **{f"asterisks-{game}": partial(asterisks, game) for game in ("league", "cobble")},
    "memory": memory,
    "large-table": large_table,
    "compiled": compiled,
    "import": start_up,
}
MASTER_ROWS = {f"compiled-{game}": partial(compiled_cards, game) for game in MIN_TIMES_HEARTS}
SECTIONS = (("speed", METHOD, ROWS), ("master-speed", MASTER_METHOD, MASTER_ROWS))


def main(arguments: list[str]) -> int:
    report = Report("benchmarks.speed", __doc__)
    parser = report.parser
    every_row = [*ROWS, *MASTER_ROWS]
    parser.add_argument("--rows", nargs="+", choices=every_row, default=every_row)
    parser.add_argument("--seconds", type=float, default=3, help="to time each rate for")
    parser.add_argument("--share", type=float, default=1, help="of each row's games to play")
    options = report.parse(arguments)
    size = Size(options.seconds, options.share)
    for title, method, measures in SECTIONS:
        if not (names := [name for name in options.rows if name in measures]):
            continue
        with report.section(title, method, LIBRARIES) as section:
            section.table("Work", "Cobblekey", "Beside")
            for name in names:
                with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as new_process:
                    rows = new_process.submit(measures[name], size).result()
                for row in rows:
                    section.row(row.work, row.ours, row.peer)
                    report.require(row.within_limit, f"{row.work}: the limit is {row.limit}")
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
