"""How often each level wins: ``python -m benchmarks.strength [--game G] [--levels A B]``.

Each deal is played once from every side. A run goes on from the deals in ``benchmarks/results``
that today's bots played. Exits with 1 on a miss.
"""

import argparse
import math
import random
import sys
import time
from collections.abc import Callable, Sequence
from importlib import import_module
from itertools import combinations_with_replacement
from statistics import mean, variance
from typing import Any, NamedTuple

import cobblekey
from benchmarks import results, tables
from cobblekey.bots.strategy import SearchLimit, at_random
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
MIN_GAMES = 400
Z = 1.96

Game = dict[str, Any]


class Match(NamedTuple):
    """One side plays at the first of ``levels``, and every other side at the second."""

    game: str
    players: int
    levels: tuple[str, str]
    allowance: SearchLimit

    @property
    def sides(self) -> list[list[int]]:
        return cobblekey.new_game(self.game, self.players, seed=0).view(None).to_json()["teams"]

    @property
    def thinking(self) -> str:
        seconds, effort = self.allowance
        return f"{seconds:g}s" if effort is None else f"effort{effort}"


def play(match: Match, seed: int, side: Sequence[int]) -> Game:
    strategies = import_module(f"cobblekey.bots.{match.game}").STRATEGIES | {"random": at_random}
    state = cobblekey.new_game(match.game, match.players, seed=seed)
    rngs = [random.Random(f"{seed}/{seat}") for seat in range(match.players)]
    taken = []
    while not state.is_over:
        seat = state.to_move
        view, start = state.view(seat), time.process_time()
        move = strategies[match.levels[seat not in side]](view, rngs[seat], match.allowance)
        if seat in side:
            taken.append(time.process_time() - start)
        state = state.play(move)
    share = sum(seat in side for seat in state.winners) / len(state.winners)
    return {"share": share, "ending": state.ending, "decisions": len(taken), "cpu": sum(taken)}


def deals(match: Match, games: int, code: str, *, play_on: bool) -> list[list[Game]]:
    """The deals that make up ``games``, or without ``play_on`` all those on disk."""
    name = "-".join([match.game, str(match.players), *match.levels, match.thinking, code])
    path, sides = results.FOLDER / f"{name}.jsonl", match.sides
    done, seeds = results.read(path), range(math.ceil(games / len(sides)))
    if not play_on:
        return list(done.values())
    for seed in seeds:
        if seed not in done:
            done[seed] = [play(match, seed, side) for side in sides]
            results.add(path, seed, done[seed])
    return [done[seed] for seed in seeds]


def interval(shares: Sequence[float], games_a_deal: int) -> tuple[float, float]:
    """Wilson's 95% interval, for as many independent games as the deals' spread is worth."""
    share, count = mean(shares), float(len(shares))
    if len(shares) > 1 and (spread := variance(shares)):
        count *= min(max(share * (1 - share) / spread, 1), games_a_deal)
    middle = share + Z**2 / (2 * count)
    reach = Z * math.sqrt(share * (1 - share) / count + Z**2 / (4 * count**2))
    return (middle - reach) / (1 + Z**2 / count), (middle + reach) / (1 + Z**2 / count)


def _target(match: Match) -> tuple[str, Callable[[float], bool]]:
    if match.players == PLAYERS[match.game]:
        if match.levels == EASY:
            low, high = EASY_SHARES
            return f"{low:.0%} to {high:.0%}", lambda share: low <= share <= high
        if match.levels in MIN_SHARES:
            least = MIN_SHARES[match.levels][match.game]
            return f"{least:.0%}", lambda share: share >= least
    return "", lambda share: True


def report(match: Match, played: list[list[Game]]) -> bool:
    """Print a row, and say whether it meets its targets."""
    names = f"{match.game.title()}, {match.players}", "`{}` against `{}`".format(*match.levels)
    target, reaches = _target(match)
    if not played:
        tables.row(*names, 0, "", "", target, "", "", "not measured")
        return False
    games = [game for deal in played for game in deal]
    shares = [mean(game["share"] for game in deal) for deal in played]
    low, high = interval(shares, len(played[0]))
    stalled = mean(game["ending"] == "stalemate" for game in games)
    cpu = sum(game["cpu"] for game in games) / max(1, sum(game["decisions"] for game in games))
    met = reaches(mean(shares)) and stalled < MAX_STALEMATES
    verdict = tables.verdict(met) if len(games) >= MIN_GAMES else "too few games"
    wins = f"{mean(shares):.1%}", f"{abs(low):.1%} to {high:.1%}", target
    stalemates = f"{stalled:.1%}" if match.game == "codinca" else ""
    tables.row(*names, len(games), *wins, stalemates, f"{cpu * 1000:.1f} ms", verdict)
    return met


def _pairs(game: str) -> list[tuple[str, str]]:
    pairs = [*MIN_SHARES, EASY]
    if game == "codinca":
        # Any two levels might block each other to a standstill.
        pairs += combinations_with_replacement(("hard", "medium", "easy"), 2)
    return list(dict.fromkeys(pairs))


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", nargs="+", choices=PLAYERS, default=list(PLAYERS))
    parser.add_argument("--levels", nargs=2, metavar="LEVEL")
    parser.add_argument("--players", type=int)
    parser.add_argument("--games", type=int, default=MIN_GAMES)
    parser.add_argument("--seconds", type=float, default=0.2, help="for each decision")
    parser.add_argument("--effort", type=int, help="in place of seconds, for repeatable games")
    parser.add_argument("--saved", action="store_true", help="print the results so far; play none")
    given = parser.parse_args(arguments)
    allowance = SearchLimit(given.seconds if given.effort is None else None, given.effort)
    titles = "Games", "Wins", "95% interval", "Target", "Stalemates", "CPU a decision", "Met"
    tables.heading("Game, players", "Levels", *titles)
    missed = False
    for game in given.game:
        # Taken as the bots are loaded, so that an edit during a run cannot mislabel its games.
        code = results.fingerprint(game)
        warm_up(game)
        for levels in [tuple(given.levels)] if given.levels else _pairs(game):
            match = Match(game, given.players or PLAYERS[game], levels, allowance)
            missed |= not report(match, deals(match, given.games, code, play_on=not given.saved))
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
