"""Deals whose chance the caller decides, one card at a time."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cobblekey.core import start
from cobblekey.core.chance import Chance
from cobblekey.core.errors import IllegalMove, excerpt
from cobblekey.core.move import Move
from cobblekey.core.rules import AnyRules
from cobblekey.core.state import State


class _Undecided(Exception):
    def __init__(self, choices: Sequence[str], is_shuffle: bool) -> None:
        self.choices, self.is_shuffle = tuple(choices), is_shuffle


class _Decided(Chance):
    """Gives the outcomes so far, and interrupts the rules when they ask for another."""

    # A caller that always takes the first outcome would tie for ever.
    retries_ties = False

    def __init__(self, outcomes: Sequence[str]) -> None:
        # It picks nothing itself, so it skips the cost of seeding.
        self.outcomes = []
        self._script = outcomes

    def shuffle(self, cards: Iterable[str]) -> tuple[str, ...]:
        pile = sorted(cards)
        if pile and len(self.outcomes) == len(self._script):
            raise _Undecided(pile, is_shuffle=True)
        return super().shuffle(pile)

    def _choose(self, choices: Sequence[str]) -> str:
        if len(self.outcomes) == len(self._script):
            raise _Undecided(choices, is_shuffle=False)
        return self._script[len(self.outcomes)]


class Deal(NamedTuple):
    """A deal under way: the first, or the one that follows the state and move in ``cause``."""

    rules: AnyRules
    cause: tuple[State, Move] | None
    outcomes: tuple[str, ...]
    choices: tuple[str, ...]
    is_shuffle: bool

    def odds(self) -> dict[str, float]:
        return {card: n / len(self.choices) for card, n in Counter(self.choices).items()}

    def then(self, outcome: str) -> "Deal | State":
        if outcome not in self.choices:
            raise IllegalMove("not_a_move", text=excerpt(outcome))
        outcomes, at = (*self.outcomes, outcome), self.choices.index(outcome)
        left = self.choices[:at] + self.choices[at + 1 :]
        if self.is_shuffle and left:
            return self._replace(outcomes=outcomes, choices=left)
        return advance(self.rules, self.cause, outcomes)


def advance(
    rules: AnyRules, cause: tuple[State, Move] | None = None, outcomes: tuple[str, ...] = ()
) -> Deal | State:
    """Begin a game, or make a move, and stop at the first thing that chance has yet to decide."""
    chance = _Decided(outcomes)
    try:
        if cause is None:
            return start.begin(rules, rules.deal(chance), seed=0)
        return cause[0]._play(cause[1], chance)
    except _Undecided as next_up:
        return Deal(rules, cause, outcomes, next_up.choices, next_up.is_shuffle)
