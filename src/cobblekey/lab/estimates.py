"""Shares and means with their 95% intervals, kept as running sums."""

import math
from dataclasses import dataclass
from typing import NamedTuple

Z = 1.96


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def wilson(share: float, count: float) -> Estimate:
    middle = share + Z**2 / (2 * count)
    margin = Z * math.sqrt(max(share * (1 - share), 0) / count + Z**2 / (4 * count**2))
    scale = 1 + Z**2 / count
    return Estimate(share, max(0.0, (middle - margin) / scale), min(1.0, (middle + margin) / scale))


@dataclass
class Ratio:
    """A ratio estimator for clustered samples. Cases in a group, like a deal's games, correlate."""

    groups: int = 0
    amount: float = 0.0
    cases: int = 0
    _amounts_squared: float = 0.0
    _products: float = 0.0
    _cases_squared: int = 0

    def add(self, amount: float, cases: int = 1) -> None:
        if cases:
            self.groups += 1
            self.amount += amount
            self.cases += cases
            self._amounts_squared += amount**2
            self._products += amount * cases
            self._cases_squared += cases**2

    def _variance(self) -> float:
        if self.groups < 2:
            return 0.0
        value = self.amount / self.cases
        spread = self._amounts_squared - 2 * value * self._products + value**2 * self._cases_squared
        return max(spread, 0) * self.groups / (self.groups - 1) / self.cases**2

    def mean(self) -> Estimate | None:
        """None until there are two groups, since one gives no variance."""
        if self.groups < 2:
            return None
        value = self.amount / self.cases
        margin = Z * math.sqrt(self._variance())
        return Estimate(value, value - margin, value + margin)

    def share(self) -> Estimate | None:
        """Wilson's interval, at the effective sample size that the groups' variance implies."""
        if not self.cases:
            return None
        share = self.amount / self.cases
        variance = self._variance()
        effective_size = share * (1 - share) / variance if variance > 1e-15 else 0
        return wilson(share, min(max(effective_size, self.groups), self.cases))
