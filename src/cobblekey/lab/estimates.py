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
    reach = Z * math.sqrt(max(share * (1 - share), 0) / count + Z**2 / (4 * count**2))
    scale = 1 + Z**2 / count
    return Estimate(share, max(0.0, (middle - reach) / scale), min(1.0, (middle + reach) / scale))


@dataclass
class Ratio:
    """An amount per case, where cases come in groups that may be alike, such as a deal's games."""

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
        """None until there are two groups, since one has no spread to go by."""
        if self.groups < 2:
            return None
        value, reach = self.amount / self.cases, Z * math.sqrt(self._variance())
        return Estimate(value, value - reach, value + reach)

    def share(self) -> Estimate | None:
        """Wilson's interval, for as many independent cases as the groups' spread is worth."""
        if not self.cases:
            return None
        share, variance = self.amount / self.cases, self._variance()
        worth = share * (1 - share) / variance if variance > 1e-15 else 0
        return wilson(share, min(max(worth, self.groups), self.cases))
