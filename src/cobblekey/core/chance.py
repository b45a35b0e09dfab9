"""The source of randomness. It picks one card at a time, so that a deal can be replayed."""

import random
from bisect import bisect_left
from collections.abc import Iterable, Sequence

from cobblekey.core.errors import BadRecord


class Chance:
    """Picks at random from a seed, and records each outcome."""

    retries_ties = True
    """If False, rules that would retry a tie pick once instead, with the same odds."""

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
            del left[bisect_left(left, order[-1])]
        return tuple(order)

    def _choose(self, choices: Sequence[str]) -> str:
        return self._random.choice(choices)


class RecordedChance(Chance):
    """Replays recorded outcomes, so that a record survives a change in Python's ``random``."""

    def __init__(self, outcomes: Iterable[str]) -> None:
        super().__init__("")
        self._script = iter(outcomes)

    def _choose(self, choices: Sequence[str]) -> str:
        outcome = next(self._script, None)
        if outcome is None or outcome not in choices:
            raise BadRecord("record_chance")
        return outcome
