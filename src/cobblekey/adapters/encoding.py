"""The public interface to the encoders, and a bot that plays a trained policy."""

from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from typing import SupportsIndex

from cobblekey.adapters.draft import Draft, Steps
from cobblekey.adapters.encoders import encoder_for
from cobblekey.adapters.encoders.base import Encoder, Observation, Parts, Shapes, Vector
from cobblekey.bots.strategy import check_to_move, check_view
from cobblekey.core.errors import BadSetup
from cobblekey.core.move import Move
from cobblekey.core.rules import AnyRules
from cobblekey.core.state import View
from cobblekey.decks.loader import new_game


def rules_for(game: str, players: int | None, options: Mapping[str, object]) -> AnyRules:
    """Checked as ``new_game`` checks them, with any deck file read once."""
    if "seed" in options:
        raise BadSetup("adapter_seed")
    return new_game(game, players, 0, **options).view(None).rules


class Encoding:
    """The steps and observations of every game with this view's players, options and deck."""

    def __init__(self, view: View) -> None:
        check_view(view)
        self._encoder = encoder_for(view.rules)

    @property
    def steps(self) -> tuple[str, ...]:
        """The name of each action."""
        return self._encoder.steps

    @property
    def shapes(self) -> Shapes:
        """The parts of an observation, in order."""
        return dict(self._encoder.shapes)

    def split(self, vector: Vector) -> Parts:
        """An observation's vector, or a batch of them, as named arrays that share its memory."""
        return self._encoder.split(vector)

    def spell(self, move: Move | str) -> Steps:
        """The actions that make a move."""
        return self._encoder.spell(self._encoder.rules.parse(str(move)))

    def observe(self, view: View, steps: Iterable[SupportsIndex] = ()) -> Observation:
        """``observation`` and ``action_mask``, after the first steps of the seat's move."""
        return self._encoder.observe(view, self._draft(view, steps))

    def move(self, view: View, steps: Iterable[SupportsIndex]) -> Move | None:
        """The move that these steps spell, or None if it needs more. Raises ``IllegalMove``."""
        return self._draft(view, steps).move

    def _draft(self, view: View, steps: Iterable[SupportsIndex]) -> Draft:
        check_view(view)
        own, other = self._encoder.rules, view.rules
        if own is not other and _configuration(own) != _configuration(other):
            raise BadSetup("adapter_other_game")
        return reduce(Draft.then, steps, self._encoder.draft(view.legal_moves()))


def _configuration(rules: AnyRules) -> tuple[object, ...]:
    return rules.game, rules.players, rules.options, rules.material()


class PolicyBot:
    """A bot that asks a policy for each step, showing it what the environments would."""

    def __init__(self, policy: Callable[[Observation], SupportsIndex]) -> None:
        self._policy = policy
        self._encoder: Encoder | None = None

    def choose(self, view: View) -> Move:
        check_to_move(view)
        if self._encoder is None or self._encoder.rules is not view.rules:
            self._encoder = encoder_for(view.rules)
        draft = self._encoder.draft(view.legal_moves())
        while draft.move is None:
            draft = draft.then(self._policy(self._encoder.observe(view, draft)))
        return draft.move
