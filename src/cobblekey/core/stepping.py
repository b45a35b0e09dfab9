"""Explicit chance nodes, as OpenSpiel needs: the caller picks each card of a deal."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cobblekey.core import start
from cobblekey.core.chance import Chance
from cobblekey.core.errors import IllegalMove, excerpt
from cobblekey.core.move import Move
from cobblekey.core.rules import AnyRules
from cobblekey.core.state import State


class _OutcomeNeeded(Exception):
    def __init__(self, choices: Sequence[str], is_shuffle: bool) -> None:
        self.choices = tuple(choices)
        self.is_shuffle = is_shuffle


class _ScriptedChance(Chance):
    """Replays the outcomes so far, and raises ``_OutcomeNeeded`` when asked for another."""

    # A caller that always takes the first outcome would tie for ever.
    retries_ties = False

    def __init__(self, outcomes: Sequence[str]) -> None:
        # No ``super().__init__``: seeding is slow, and nothing here is random.
        self.outcomes = []
        self._script = outcomes

    def shuffle(self, cards: Iterable[str]) -> tuple[str, ...]:
        pile = sorted(cards)
        if pile and len(self.outcomes) == len(self._script):
            raise _OutcomeNeeded(pile, is_shuffle=True)
        return super().shuffle(pile)

    def _choose(self, choices: Sequence[str]) -> str:
        if len(self.outcomes) == len(self._script):
            raise _OutcomeNeeded(choices, is_shuffle=False)
        return self._script[len(self.outcomes)]


class Deal(NamedTuple):
    """A chance node: in the opening deal, or in the one caused by a state and move."""

    rules: AnyRules
    cause: tuple[State, Move] | None
    outcomes: tuple[str, ...]
    choices: tuple[str, ...]
    is_shuffle: bool

    def odds(self) -> dict[str, float]:
        return {card: n / len(self.choices) for card, n in Counter(self.choices).items()}

    def then(self, outcome: str) -> "Deal | State":
        """The next chance node after this outcome, or the state once the deal is complete."""
        if outcome not in self.choices:
            raise IllegalMove("not_a_move", text=excerpt(outcome))
        outcomes = (*self.outcomes, outcome)
        at = self.choices.index(outcome)
        left = self.choices[:at] + self.choices[at + 1 :]
        if self.is_shuffle and left:
            return self._replace(outcomes=outcomes, choices=left)
        return advance(self.rules, self.cause, outcomes)


def advance(
    rules: AnyRules, cause: tuple[State, Move] | None = None, outcomes: tuple[str, ...] = ()
) -> Deal | State:
    """Begin a game, or make a move, and stop at the first chance node without an outcome."""
    chance = _ScriptedChance(outcomes)
    try:
        if cause is None:
            return start.begin(rules, rules.deal(chance), seed=0)
        state, move = cause
        return state._play(move, chance)
    except _OutcomeNeeded as needed:
        return Deal(rules, cause, outcomes, needed.choices, needed.is_shuffle)
