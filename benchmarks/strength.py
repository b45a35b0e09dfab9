"""How often each level wins: ``python -m benchmarks.strength [--game G] [--levels A B]``.

Each deal is played once from every side. A run goes on from the deals in ``benchmarks/results``
that today's bots played. Exits with 1 if a level breaks its regression limit.
"""

import math
import random
import sys
import time
from collections.abc import Sequence
from itertools import combinations_with_replacement, product
from statistics import mean, variance
from typing import NamedTuple

import cobblekey
from benchmarks import saved_deals, tactics
from benchmarks.figures import Report, Section
from benchmarks.saved_deals import GameResult
from cobblekey.bots.registry import strategy_for
from cobblekey.bots.strategy import SearchLimit
from cobblekey.bots.warm_up import warm_up

PLAYERS = {"cobble": 2, "league": 4, "codinca": 2}
MIN_SHARES = {
    ("hard", "greedy"): {"cobble": 0.70, "league": 0.70, "codinca": 0.90},
    ("medium", "greedy"): {"cobble": 0.58, "league": 0.56, "codinca": 0.70},
    ("hard", "medium"): {"cobble": 0.60, "league": 0.58, "codinca": 0.65},
}
EASY = ("easy", "greedy")
EASY_SHARES = (0.27, 0.40)
MAX_STALEMATES = 0.10
DEFAULT_GAMES = 400
Z = 1.96
METHOD = """
The first level plays one side, and the second every other. Each deal is played once from every
side, with the same seeds, and a shared win is split.

A decision may take 0.2 s by the clock unless the command says otherwise, so a busy machine only
weakens the levels that search. The CPU time is the first level's mean.

The interval is Wilson's. The games of a deal are not independent, so they count for as many as the
spread between deals warrants.
"""


class Match(NamedTuple):
    """One side plays at the first of ``levels``, and every other side at the second."""

    game: str
    players: int
    levels: tuple[str, str]
    limit: SearchLimit

    @property
    def sides(self) -> list[list[int]]:
        return cobblekey.new_game(self.game, self.players, seed=0).view(None).to_json()["teams"]

    @property
    def limit_label(self) -> str:
        seconds, effort = self.limit
        return f"{seconds:g}s" if effort is None else f"effort{effort}"


def play(match: Match, seed: int, side: Sequence[int]) -> GameResult:
    state = cobblekey.new_game(match.game, match.players, seed=seed)
    rngs = [random.Random(f"{seed}/{seat}") for seat in range(match.players)]
    taken = []
    while not state.is_over:
        seat = state.to_move
        level = match.levels[0] if seat in side else match.levels[1]
        strategy = tactics.of(match.game).get(level) or strategy_for(match.game, level)
        view = state.view(seat)
        start = time.process_time()
        move = strategy(view, rngs[seat], match.limit)
        if seat in side:
            taken.append(time.process_time() - start)
        state = state.play(move)
    share = sum(seat in side for seat in state.winners) / len(state.winners)
    return {"share": share, "ending": state.ending, "decisions": len(taken), "cpu": sum(taken)}


def deals(
    match: Match, games: int, fingerprint: str, *, play_missing: bool
) -> list[list[GameResult]]:
    """The deals that make up ``games``, or without ``play_missing`` all those on disk."""
    path = saved_deals.FOLDER / _file_name(match, match.limit_label, fingerprint)
    done = saved_deals.read(path)
    if not play_missing:
        return list(done.values())
    sides = match.sides
    seeds = range(math.ceil(games / len(sides)))
    for seed in seeds:
        if seed not in done:
            done[seed] = [play(match, seed, side) for side in sides]
            saved_deals.add(path, seed, done[seed])
    return [done[seed] for seed in seeds]


def saved_by_limit(match: Match, fingerprint: str) -> dict[str, list[list[GameResult]]]:
    """The deals on disk for these sides at any limit, by the limit's label."""
    before, after = _file_name(match, "*", fingerprint).split("*")
    paths = sorted(saved_deals.FOLDER.glob(f"{before}*{after}"))
    found = {path.name[len(before) : -len(after)]: saved_deals.read(path) for path in paths}
    return {limit: list(done.values()) for limit, done in found.items() if done}


def _file_name(match: Match, limit: str, fingerprint: str) -> str:
    if tactics.of(match.game).keys() & match.levels:
        fingerprint += "+" + saved_deals.module_fingerprint(tactics.MODULES[match.game])
    return "-".join([match.game, str(match.players), *match.levels, limit, fingerprint]) + ".jsonl"


def cpu_a_decision(games: Sequence[GameResult]) -> float:
    return sum(game["cpu"] for game in games) / max(1, sum(game["decisions"] for game in games))


def interval(shares: Sequence[float], games_a_deal: int) -> tuple[float, float]:
    """Wilson's 95% interval, for as many independent games as the deals' spread is worth."""
    share = mean(shares)
    count = float(len(shares))
    if len(shares) > 1 and (spread := variance(shares)):
        count *= min(max(share * (1 - share) / spread, 1), games_a_deal)
    middle = share + Z**2 / (2 * count)
    reach = Z * math.sqrt(share * (1 - share) / count + Z**2 / (4 * count**2))
    return (middle - reach) / (1 + Z**2 / count), (middle + reach) / (1 + Z**2 / count)


def _allowed_shares(match: Match) -> tuple[float, float]:
    """The least and the most that the first level should win."""
    if match.players == PLAYERS[match.game]:
        if match.levels == EASY:
            return EASY_SHARES
        if match.levels in MIN_SHARES:
            return MIN_SHARES[match.levels][match.game], 1
    return 0, 1


def add_row(report: Report, section: Section, match: Match, played: list[list[GameResult]]) -> None:
    table = f"{match.game.title()}, {match.players}"
    levels = "`{}` against `{}`".format(*match.levels)
    report.require(bool(played), f"{table}, {levels}: no games are saved")
    if not played:
        section.row(table, levels, 0, "", "", "", "")
        return
    games = [game for deal in played for game in deal]
    shares = [mean(game["share"] for game in deal) for deal in played]
    low, high = interval(shares, len(played[0]))
    stalled = mean(game["ending"] == "stalemate" for game in games)
    section.row(
        table,
        levels,
        len(games),
        f"{mean(shares):.1%}",
        f"{abs(low):.1%} to {high:.1%}",
        f"{stalled:.1%}" if match.game == "codinca" else "",
        f"{cpu_a_decision(games) * 1000:.1f} ms",
    )
    least, most = _allowed_shares(match)
    expected = f"{table}, {levels}: should win {least:.0%} to {most:.0%}"
    report.require(least <= mean(shares) <= most, expected)
    report.require(stalled < MAX_STALEMATES, f"{table}, {levels}: {stalled:.0%} are stalemates")


def _pairs(game: str) -> list[tuple[str, str]]:
    pairs = [*MIN_SHARES, EASY]
    if game == "codinca":
        # Any two levels might block each other to a standstill.
        pairs += combinations_with_replacement(("hard", "medium", "easy"), 2)
    return list(dict.fromkeys(pairs))


def main(arguments: list[str]) -> int:
    report = Report("benchmarks.strength", __doc__)
    parser = report.parser
    parser.add_argument("--game", nargs="+", choices=PLAYERS, default=list(PLAYERS))
    parser.add_argument("--levels", nargs=2, metavar="LEVEL")
    parser.add_argument("--players", type=int, nargs="+", help="has its own section of the page")
    parser.add_argument("--games", type=int, default=DEFAULT_GAMES)
    parser.add_argument("--seconds", type=float, default=0.2, help="for each decision")
    parser.add_argument("--effort", type=int, help="in place of seconds, for repeatable games")
    parser.add_argument("--saved", action="store_true", help="print the results so far; play none")
    options = report.parse(arguments)
    limit = SearchLimit(options.seconds if options.effort is None else None, options.effort)
    name = "strength-by-players" if options.players else "strength"
    with report.section(name, METHOD, ["numba"]) as section:
        titles = "Games", "Wins", "95% interval", "Stalemates", "CPU a decision"
        section.table("Game, players", "Levels", *titles)
        for game in options.game:
            # Taken as the bots are loaded, so that an edit during a run cannot mislabel its games.
            fingerprint = saved_deals.fingerprint(game)
            warm_up(game)
            pairs = [tuple(options.levels)] if options.levels else _pairs(game)
            for players, levels in product(options.players or [PLAYERS[game]], pairs):
                match = Match(game, players, levels, limit)
                played = deals(match, options.games, fingerprint, play_missing=not options.saved)
                add_row(report, section, match, played)
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
