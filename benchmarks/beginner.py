"""How fair a rival ``beginner`` is: ``python -m benchmarks.beginner [--games N]``."""

import random
import sys
from collections.abc import Callable
from statistics import mean

import cobblekey
from benchmarks.figures import Report
from benchmarks.strength import interval
from cobblekey import Move, View

SHORT_GAME = {"level": 1, "rounds": 6}
READER_SHARES = (0.55, 0.75)
EASY_SHARES = (0.68, 0.82)
METHOD = """
The reader takes the best of the plays with fewest cards, and is otherwise `greedy`. Every other
seat, its League partner included, is `beginner`. The card games have `level=1, rounds=6`. Each deal
is played once from each side, and a shared win is split.
"""

Player = Callable[[View], Move]


def fewest_cards(seed: int) -> Player:
    greedy, rng = cobblekey.bot("greedy", seed=seed), random.Random(seed)

    def choose(view: View) -> Move:
        plays = [move for move in view.legal_moves() if move.points]
        if not plays:
            return greedy.choose(view)
        return min(plays, key=lambda play: (len(play.parts), -play.points, rng.random()))

    return choose


def share(game: str, seed: int, seat: int, player: Player) -> float:
    state = cobblekey.new_game(game, seed=seed, **({} if game == "codinca" else SHORT_GAME))
    beginner = cobblekey.bot("beginner", seed=seed).choose
    while not state.is_over:
        choose = player if state.to_move == seat else beginner
        state = state.play(choose(state.view(state.to_move)))
    # Seats 0 and 1 are the two sides, in every game at its smallest table.
    return (seat in state.winners) / len({0, 1}.intersection(state.winners))


def main(arguments: list[str]) -> int:
    report = Report("benchmarks.beginner", __doc__)
    report.parser.add_argument("--games", type=int, default=400)
    deals = range(report.parse(arguments).games // 2)
    rivals = [
        ("cobble", "the reader", fewest_cards, READER_SHARES),
        ("league", "the reader", fewest_cards, READER_SHARES),
        ("codinca", "`easy`", lambda seed: cobblekey.bot("easy", seed=seed).choose, EASY_SHARES),
    ]
    with report.section("beginner", METHOD) as section:
        section.table("Game", "Against `beginner`", "Games", "Wins", "95% interval")
        for game, name, player, (least, most) in rivals:
            shares = [mean(share(game, n, seat, player(n)) for seat in (0, 1)) for n in deals]
            low, high = interval(shares, 2)
            wins = mean(shares)
            section.row(
                game.title(), name, 2 * len(deals), f"{wins:.1%}", f"{low:.1%} to {high:.1%}"
            )
            report.require(least <= wins <= most, f"{game}: should win {least:.0%} to {most:.0%}")
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
