"""Adds up the games of one set-up, and compares two set-ups deal by deal."""

from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

from cobblekey.core.errors import BadSetup
from cobblekey.lab.balance.json_types import Estimates, Figures, MeasuresJson, PieceSummary
from cobblekey.lab.balance.readers import reader_for
from cobblekey.lab.estimates import Estimate, Ratio
from cobblekey.lab.job import Job
from cobblekey.lab.results import Result
from cobblekey.lab.runner import run

SHARES = frozenset({"first_wins", "shared_wins", "solved", "dead", "claimed", "holder_wins"})
"""The figures that lie between 0 and 1. The others are means."""


class Measures:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.reader = reader_for(job.game)
        self.forfeits = 0
        self.games: dict[int, Figures] = {}
        self.endings: Counter[str] = Counter()
        self.by_order = [Ratio() for _ in job.sides]
        self.by_seat = [Ratio() for _ in job.sides]
        self._pieces: defaultdict[tuple[str, str], Ratio] = defaultdict(Ratio)

    def add(self, result: Result) -> None:
        if result["forfeit"]:
            self.forfeits += 1
            return
        facts, winners = result["facts"], result["winners"]
        sides = self.job.sides
        wins = [sum(seat in winners for seat in side) / len(winners) for side in sides]
        first = next(place for place, side in enumerate(sides) if facts["first"] in side)
        for place, share in enumerate(wins):
            self.by_seat[place].add(share)
            self.by_order[(place - first) % len(sides)].add(share)
        best, second, *_ = sorted((result["scores"][side[0]] for side in sides), reverse=True)
        self.games[result["number"]] = facts["whole"] | {
            "first_wins": wins[first],
            "shared_wins": best == second,
            "winning_score": best,
            "margin": best - second,
        }
        self.endings[result["ending"]] += 1
        for piece, figures in facts["pieces"].items():
            for name, amount in figures.items():
                self._pieces[piece, name].add(amount)

    def whole(self) -> Estimates:
        ratios: defaultdict[str, Ratio] = defaultdict(Ratio)
        for figures in self.games.values():
            for name, amount in figures.items():
                ratios[name].add(amount)
        return {name: _estimate(name, ratio) for name, ratio in ratios.items()}

    def summary(self, language: str) -> MeasuresJson:
        lengths = Counter(int(game["turns"]) for game in self.games.values())
        return {
            "games": len(self.games),
            "forfeits": self.forfeits,
            "whole": self.whole(),
            "by_order": [ratio.share() for ratio in self.by_order],
            "by_seat": [ratio.share() for ratio in self.by_seat],
            "lengths": sorted(lengths.items()),
            "endings": dict(self.endings.most_common()),
            "pieces": self._piece_summaries(language),
        }

    def _piece_summaries(self, language: str) -> dict[str, PieceSummary]:
        pieces = self.reader.describe(self.job.start(0).record()["material"], language)
        for piece, summary in pieces.items():
            for name in self.reader.columns:
                summary[name] = _estimate(name, self._pieces[piece, name])
        return pieces


def _estimate(name: str, ratio: Ratio) -> Estimate | None:
    return ratio.share() if name in SHARES else ratio.mean()


def measure(
    job: Job,
    games: int,
    workers: int | None = None,
    cluster: str | None = None,
    on_game: Callable[[], object] = lambda: None,
) -> Measures:
    """Play a job that has one bot, so that each game is a fresh deal."""
    measures = Measures(job)
    first_forfeit = None
    with closing(run(replace(job, keep="facts"), range(games), workers, cluster)) as results:
        for result in results:
            measures.add(result)
            if first_forfeit is None:
                first_forfeit = result["forfeit"]
            on_game()
    if first_forfeit and not measures.games:
        raise BadSetup("lab_all_forfeited", **first_forfeit)
    return measures


def differences(first: Measures, second: Measures) -> Estimates:
    """The second less the first, over the seeds that both finished."""
    ratios = {name: Ratio() for name in first.whole()}
    for number, figures in first.games.items():
        for name, amount in second.games.get(number, {}).items():
            ratios[name].add(amount - figures[name])
    return {name: ratio.mean() for name, ratio in ratios.items()}
