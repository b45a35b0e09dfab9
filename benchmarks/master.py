"""How ``master`` does: ``python -m benchmarks.master [--game G] [--rows ROW ...]``.

The matches take turns, and each deal is saved as it ends, so a run can be stopped and started
again. The table has every saved deal of today's bots. Exits with 1 if ``master`` is clearly short
of a target.
"""

import math
import sys
from statistics import mean
from typing import NamedTuple

from benchmarks import saved_deals, strength, tactics
from benchmarks.figures import Report, Section
from benchmarks.saved_deals import GameResult
from benchmarks.strength import PLAYERS, Match
from cobblekey.bots import levels_for
from cobblekey.bots.strategy import SearchLimit
from cobblekey.bots.warm_up import warm_up
from cobblekey.games import GAMES

TARGETS = {"cobble": 0.58, "league": 0.65, "codinca": 0.65}
ROWS = ("hard", "tactics", "largest")
GAMES_AGAINST_HARD = 400
OTHER_GAMES = 100
STEPS = 50
METHOD = """
`master` plays one side, and its rival every other. Each deal is played once from every side, and a
shared win is split. The interval is Wilson's, as above. Games are those played, of those planned.

The targets are for 0.1 s a decision. A busy machine weakens a bot that goes by the clock, so a row
may have a fixed effort instead. The CPU time is the mean over all of `master`'s decisions, forced
ones too, and says what it really had. In Codinca one search serves a whole turn, and is reused if
another row meets the same position.

The simple strategies are in `benchmarks/tactics/`. In the card games each is `hard` with one habit.
To block is to take a community card in League, and to count the next player's reply double in
Cobble. To stall is to play as few cards as possible, and to hoard is to keep Asterisks until the
Number pile is empty. In Codinca, to block is never to lose patience, to stall is to put blocking
before all else when ahead, and to hoard is to keep Spirit Cards for the last key. At the largest
tables the target is a fair share.
"""


class Planned(NamedTuple):
    match: Match
    games: int
    target: float


def planned(game: str, rows: list[str], limit: SearchLimit) -> list[Planned]:
    def against(rival: str, players: int = PLAYERS[game]) -> Match:
        return Match(game, players, ("master", rival), limit)

    largest = against("hard", max(GAMES[game].player_counts))
    by_row = {
        "hard": [Planned(against("hard"), GAMES_AGAINST_HARD, TARGETS[game])],
        "tactics": [Planned(against(name), OTHER_GAMES, 0.5) for name in tactics.of(game)],
        "largest": [Planned(largest, OTHER_GAMES, 1 / len(largest.sides))],
    }
    return [each for row in rows for each in by_row[row]]


def add_rows(report: Report, section: Section, plan: Planned, fingerprint: str) -> None:
    """A row for each limit that the match has been played at."""
    match = plan.match
    table, rival = f"{match.game.title()}, {match.players}", match.levels[1]
    rival = rival.replace("_", " ") if rival in tactics.of(match.game) else f"`{rival}`"
    saved = strength.saved_by_limit(match, fingerprint)
    if not saved:
        section.row(table, rival, "", f"0 of {plan.games}", "", "", f"{plan.target:.0%}", "")
    for limit, played in saved.items():
        shares = [mean(game["share"] for game in deal) for deal in played]
        low, high = strength.interval(shares, len(played[0]))
        games: list[GameResult] = [game for deal in played for game in deal]
        section.row(
            table,
            rival,
            limit.replace("effort", "effort "),
            f"{len(games)} of {plan.games}",
            f"{mean(shares):.1%}",
            f"{abs(low):.1%} to {high:.1%}",
            f"{plan.target:.0%}",
            f"{strength.cpu_a_decision(games) * 1000:.0f} ms",
        )
        report.require(high >= plan.target, f"{table}, {rival}: should win {plan.target:.0%}")


def main(arguments: list[str]) -> int:
    report = Report("benchmarks.master", __doc__)
    parser = report.parser
    games = [game for game in PLAYERS if "master" in levels_for(game)]
    parser.add_argument("--game", nargs="+", choices=games, default=games, help="to play")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS), help="to play")
    parser.add_argument("--share", type=float, default=1, help="of each row's games to play")
    parser.add_argument("--seconds", type=float, default=0.1, help="for each decision")
    parser.add_argument("--effort", type=int, help="in place of seconds, for repeatable games")
    parser.add_argument("--saved", action="store_true", help="print the results so far; play none")
    options = report.parse(arguments)
    limit = SearchLimit(options.seconds if options.effort is None else None, options.effort)
    fingerprints = {game: saved_deals.fingerprint(game) for game in games}
    with report.section("master", METHOD, ["numba"]) as section:
        if not options.saved:
            for game in options.game:
                warm_up(game)
            plans = [plan for game in options.game for plan in planned(game, options.rows, limit)]
            for step in range(1, STEPS + 1):
                for match, count, _ in plans:
                    so_far = math.ceil(count * options.share * step / STEPS)
                    strength.deals(match, so_far, fingerprints[match.game], play_missing=True)
        titles = "Limit", "Games", "Wins", "95% interval", "Target", "CPU a decision"
        section.table("Game, players", "Against", *titles)
        for game in games:
            for plan in planned(game, list(ROWS), limit):
                add_rows(report, section, plan, fingerprints[game])
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
