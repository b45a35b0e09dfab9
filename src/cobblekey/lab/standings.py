"""The running score of a tournament. Given games in order, it always reaches the same figures."""

from collections import Counter
from statistics import mean

from openskill.models import PlackettLuce
from typing_extensions import TypedDict

from cobblekey.lab.estimates import Ratio
from cobblekey.lab.job import Job
from cobblekey.lab.results import ForfeitReason, Result

FORFEITS_LISTED = 20


class ListedForfeit(TypedDict):
    """A forfeit, with its game's number and its bot's label."""

    number: int
    bot: str
    seat: int
    reason: ForfeitReason
    detail: str


class RatingJson(TypedDict):
    mu: float
    sigma: float


class StandingsJson(TypedDict):
    """What ``cobblekey arena --json`` prints. Every mapping but ``endings`` is by a bot's label.

    A bot that has not played has no share of the wins, and no 95% interval for it.
    """

    game: str
    players: int
    seed: int
    games: int
    games_a_deal: int
    wins: dict[str, float]
    played: dict[str, int]
    shares: dict[str, float | None]
    intervals: dict[str, list[float] | None]
    ratings: dict[str, RatingJson]
    endings: dict[str, int]
    forfeits: dict[str, int]
    first_forfeits: list[ListedForfeit]


class Standings:
    def __init__(self, job: Job) -> None:
        self.job = job
        self.games = 0
        self._shares = {label: Ratio() for label in job.bots}
        self._deal: list[Result] = []
        # A bot's strength does not drift from game to game, as a person's does.
        self._model = PlackettLuce(tau=0.0)
        self._ratings = {label: self._model.rating() for label in job.bots}
        self._endings: Counter[str] = Counter()
        self._forfeits = dict.fromkeys(job.bots, 0)
        self._first_forfeits: list[ListedForfeit] = []

    def add(self, result: Result) -> None:
        self.games += 1
        self._endings[result["ending"]] += 1
        self._rate(result)
        self._deal.append(result)
        if len(self._deal) == self.job.games_a_deal:
            self._close_deal()
        if forfeit := result["forfeit"]:
            label = result["bots"][forfeit["seat"]]
            self._forfeits[label] += 1
            if len(self._first_forfeits) < FORFEITS_LISTED:
                self._first_forfeits.append({"number": result["number"], "bot": label, **forfeit})

    def _close_deal(self) -> None:
        for label, share in self._shares.items():
            played = [game for game in self._deal if label in game["bots"]]
            wins = (
                mean(game["bots"][seat] == label for seat in game["winners"]) for game in played
            )
            share.add(sum(wins), len(played))
        self._deal = []

    def _rate(self, result: Result) -> None:
        """Bots are placed by the mean score of their seats. A forfeit is last, and the rest tie."""
        bots, forfeit = result["bots"], result["forfeit"]
        labels = [label for label in self.job.bots if label in bots]
        if len(labels) < 2:
            return
        scores = result["scores"]
        if forfeit:
            scores = [int(label != bots[forfeit["seat"]]) for label in bots]
        means = [
            mean(score for score, own in zip(scores, bots, strict=True) if own == label)
            for label in labels
        ]
        ranks = [float(sum(other > own for other in means)) for own in means]
        rated = self._model.rate([[self._ratings[label]] for label in labels], ranks=ranks)
        self._ratings |= {label: team[0] for label, team in zip(labels, rated, strict=True)}

    def finish(self) -> StandingsJson:
        """The figures as JSON data. They hold no timing, so equal runs print equal text."""
        self._close_deal()
        job = self.job
        shares = {label: ratio.share() for label, ratio in self._shares.items()}
        return {
            "game": job.game,
            "players": job.players,
            "seed": job.seed,
            "games": self.games,
            "games_a_deal": job.games_a_deal,
            "wins": {label: ratio.amount for label, ratio in self._shares.items()},
            "played": {label: ratio.cases for label, ratio in self._shares.items()},
            "shares": {label: share.value if share else None for label, share in shares.items()},
            "intervals": {
                label: [round(share.low, 6), round(share.high, 6)] if share else None
                for label, share in shares.items()
            },
            "ratings": {
                label: {"mu": round(rating.mu, 4), "sigma": round(rating.sigma, 4)}
                for label, rating in self._ratings.items()
            },
            "endings": dict(sorted(self._endings.items())),
            "forfeits": self._forfeits,
            "first_forfeits": self._first_forfeits,
        }
