"""How much moving first is worth with the standard cards: ``python -m benchmarks.balance``."""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.figures import Report, Section

METHOD = """
Each row is `cobblekey balance GAME --players N --bot BOT --games N`, from seed 0: one bot plays
every seat, with a fresh deal for each game. Turns is the mean, and brackets are 95% intervals.
People may play differently.
"""


class Setup(NamedTuple):
    game: str
    players: int
    bot: str
    games: int


SETUPS = (
    Setup("cobble", 2, "greedy", 400),
    Setup("cobble", 3, "greedy", 400),
    Setup("cobble", 4, "greedy", 400),
    Setup("cobble", 6, "greedy", 400),
    Setup("league", 4, "medium", 1000),
    Setup("league", 4, "greedy", 400),
    Setup("league", 6, "medium", 600),
    Setup("codinca", 2, "medium", 2000),
    Setup("codinca", 2, "greedy", 400),
    Setup("codinca", 3, "medium", 600),
    Setup("codinca", 4, "medium", 600),
)


def measure(section: Section, setup: Setup) -> None:
    command = [sys.executable, "-m", "cobblekey", "balance", setup.game, "--json"]
    command += [f"--players={setup.players}", f"--bot={setup.bot}", f"--games={setup.games}"]
    with TemporaryDirectory() as folder:
        output = f"--output={Path(folder) / 'balance.html'}"
        figures = json.loads(subprocess.check_output([*command, output]))
    whole = figures["setups"]["A"]["whole"]
    share, low, high = whole["first_wins"]
    section.row(
        f"{setup.game.title()}, {setup.players}",
        f"`{setup.bot}`",
        f"{setup.games:,}",
        f"{whole['turns'][0]:.0f}",
        f"{share:.1%} ({low * 100:.1f} to {high * 100:.1f})",
        f"{1 / len(figures['sides']):.0%}",
    )


def main(arguments: list[str]) -> int:
    report = Report("benchmarks.balance", __doc__)
    report.parser.add_argument("--share", type=float, default=1, help="of each row's games to play")
    options = report.parse(arguments)
    with report.section("balance", METHOD) as section:
        section.table("Game, players", "Bot", "Games", "Turns", "The side that starts wins", "Fair")
        for setup in SETUPS:
            measure(section, setup._replace(games=max(2, round(setup.games * options.share))))
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
