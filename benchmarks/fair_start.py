"""How level ``fair_start`` makes each game: ``python -m benchmarks.fair_start [--games N]``.

With ``--fit`` it prints the starting points that a game's ``fitted_points`` should hold. A run goes
on from the games in ``benchmarks/results``. Exits with 1 if a side is too far from its fair share.
"""

import sys
from collections.abc import Sequence

import numpy as np

import cobblekey
from benchmarks.fair_start_games import Scores, Setup, games
from benchmarks.figures import Report, Section
from cobblekey.games import GAMES
from cobblekey.lab.estimates import Z

SETUPS = tuple(
    Setup(game, players, quick)
    for game in ("cobble", "league", "codinca")
    for quick in ((False, True) if GAMES[game].has_card_code else (False,))
    for players in GAMES[game].player_counts
)
MAX_GAP = {"cobble": 0.03, "league": 0.03, "codinca": 0.05}
FIRST_FITTING_SEED = 1_000_000
METHOD = """
`greedy` plays every seat in Cobble, and `medium` in the others. Sides are in turn order, and a
shared win is split. The gap is how far the furthest side is from its fair share, in points of a
percentage. The target is 3, or 5 in Codinca, over 2,000 games. Chance is the half-width of one
side's 95% interval: a row with too few games can miss, or meet, the target by luck.

The card games' bots never read the score, so each game is played once, and judged with and without
the starting points. Codinca is played with `fair_start`.

These games are from seed 0. `--fit` found the points on other games, from seed 1,000,000.
"""


def win_shares(played: Sequence[Scores], points: Sequence[int]) -> list[float]:
    scores = np.add(played, points)
    won = scores == scores.max(axis=1, keepdims=True)
    return list((won / won.sum(axis=1, keepdims=True)).mean(axis=0))


def gap(shares: Sequence[float]) -> float:
    return max(abs(share - 1 / len(shares)) for share in shares)


def fit(played: Sequence[Scores]) -> tuple[int, ...]:
    """The whole points that bring the sides nearest to equal shares of the wins."""
    leads = np.subtract(played, np.mean(played, axis=1, keepdims=True))
    count, sides = leads.shape
    # A narrow win counts as part of a win, so that the fit follows the margins and not the luck.
    softness = leads.std(axis=0).mean() / 3

    def soft_wins(points: np.ndarray) -> np.ndarray:
        odds = np.exp((leads + points) / softness)
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    points = np.zeros(sides, int)
    wins = soft_wins(points)
    gaps, noise = wins.mean(axis=0) - 1 / sides, wins.var(axis=0) / count
    if (gaps**2 < Z**2 * noise).all():
        return (0,) * sides
    # The part of each gap that chance accounts for is left alone, or few games would overcorrect.
    left_alone = gaps * noise.mean() / gaps.var()

    def unfairness(points: np.ndarray) -> float:
        return float((soft_wins(points).mean(axis=0) - left_alone).var())

    # A step gives one more point to any set of sides, the empty one first.
    steps = np.array(list(np.ndindex(*[2] * sides))[:-1])
    while (step := min(steps, key=lambda step: unfairness(points + step))).any():
        points += step
    return tuple(map(int, points - points.min()))


def shipped_points(setup: Setup) -> list[int]:
    """What a real deal gives each side."""
    options = {**setup.options, "fair_start": True}
    state = cobblekey.new_game(setup.game, setup.players, seed=0, **options)
    seats = range(state.to_move, state.to_move + len(state.view(None).rules.teams()))
    return [state.scores[seat % setup.players] for seat in seats]


def add_row(report: Report, section: Section, setup: Setup, played: Sequence[Scores]) -> None:
    report.require(bool(played), f"{setup.title}: no games are saved")
    if not played:
        section.row(setup.title, "", 0, "", "", "", "")
        return
    points = shipped_points(setup)
    shares, fair = win_shares(played, points), 1 / len(points)
    has_points = GAMES[setup.game].has_card_code
    section.row(
        setup.title,
        ", ".join(map(str, points)) if has_points else "",
        f"{len(played):,}",
        ", ".join(f"{share:.1%}" for share in shares),
        f"{100 * gap(shares):.1f}",
        f"{100 * gap(win_shares(played, [0] * len(points))):.1f}" if has_points else "",
        f"±{100 * Z * (fair * (1 - fair) / len(played)) ** 0.5:.1f}",
    )
    report.require(gap(shares) <= MAX_GAP[setup.game], f"{setup.title}: {gap(shares):.1%} off")


def main(arguments: list[str]) -> int:
    report = Report("benchmarks.fair_start", __doc__)
    parser = report.parser
    parser.add_argument("--game", nargs="+", choices=MAX_GAP, default=list(MAX_GAP))
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--saved", action="store_true", help="use the games so far; play none")
    parser.add_argument("--fit", action="store_true", help="find the points, on other seeds")
    options = report.parse(arguments)
    setups = [setup for setup in SETUPS if setup.game in options.game]
    if options.fit:
        seeds = range(FIRST_FITTING_SEED, FIRST_FITTING_SEED + options.games)
        for setup in setups:
            has_points = GAMES[setup.game].has_card_code
            if has_points and (played := games(setup, seeds, play_missing=not options.saved)):
                print(f"{setup.title}: {fit(played)}, from {len(played):,} games", flush=True)
        return 0
    with report.section("fair-start", METHOD) as section:
        section.table("Game, players", "Points", "Games", "Wins", "Gap", "Gap with none", "Chance")
        for setup in setups:
            played = games(setup, range(options.games), play_missing=not options.saved)
            add_row(report, section, setup, played)
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
