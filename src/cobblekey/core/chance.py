"""Chance, one card at a time, so that it can be recorded, replayed and stepped through."""

import random
from collections.abc import Iterable, Sequence

from cobblekey.core.errors import BadRecord


class Chance:
    """Picks at random from a seed, and keeps each outcome."""

    retries_ties = True
    """If not, rules that would try again after a tie pick once, with the same odds."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed)
        self.outcomes: list[str] = []

    def pick(self, choices: Sequence[str]) -> str:
        outcome = self._choose(choices)
        self.outcomes.append(outcome)
        return outcome

    def shuffle(self, cards: Iterable[str]) -> tuple[str, ...]:
        left = sorted(cards)
        order = []
        while left:
            order.append(self.pick(left))
            left.remove(order[-1])
        return tuple(order)

    def _choose(self, choices: Sequence[str]) -> str:
        return self._random.choice(choices)


class RecordedChance(Chance):
    """Repeats recorded outcomes, whatever Python's ``random`` does by now."""

    def __init__(self, outcomes: Iterable[str]) -> None:
        super().__init__("")
        self._script = iter(outcomes)

    def _choose(self, choices: Sequence[str]) -> str:
        outcome = next(self._script, None)
        if outcome is None or outcome not in choices:
            raise BadRecord("record_chance")
        return outcome
