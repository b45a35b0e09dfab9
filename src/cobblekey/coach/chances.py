"""Judging choices by their chance of winning. The estimates come from whoever calls the coach."""

from collections.abc import Sequence
from typing import NamedTuple

from cobblekey.bots.estimates import Choice, Estimate
from cobblekey.coach.advice import Sentence, sentence

WORTH_ADVISING = 0.02
"""The least gain in chance for which a hint leaves the plain best, whose reason is simplest."""
CLEAR_LOSS = 0.10
STANDARD_ERRORS = 2


class Chances(NamedTuple):
    """One decision's estimates, best first. ``plain`` is that of the best by points or actions."""

    estimates: Sequence[Estimate]
    plain: Estimate

    def of(self, choice: Choice | None) -> Estimate | None:
        return _find(self.estimates, choice)

    def advised(self) -> Estimate:
        best = self.estimates[0]
        return best if is_better(best, self.plain, WORTH_ADVISING) else self.plain

    def tried(self, advised: Estimate, key: str = "tried") -> Sentence:
        """The sentence that says how an advised choice did beside the plain best."""
        return sentence(key, wins=_percent(advised), other=_percent(self.plain))


def chances_from(estimates: Sequence[Estimate] | None, plain: Choice) -> Chances | None:
    """None if there are no estimates, or none of the plain best to compare with."""
    found = _find(estimates or (), plain)
    return Chances(estimates, found) if estimates and found else None


def is_better(one: Estimate, other: Estimate, margin: float = CLEAR_LOSS) -> bool:
    """Whether it leads by the margin, and by more than the luck of the playouts."""
    return one.chance - other.chance >= max(margin, STANDARD_ERRORS * max(one.error, other.error))


def _find(estimates: Sequence[Estimate], choice: Choice | None) -> Estimate | None:
    return next((each for each in estimates if each.choice == choice), None)


def _percent(estimate: Estimate) -> int:
    return round(100 * estimate.chance)
