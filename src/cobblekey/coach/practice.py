"""The practice board: a board with no table behind it, as in a tutorial, a puzzle or a review.

It keeps no state. The caller supplies a record and the moves made since, so nothing here can
reveal a secret that the caller does not hold already.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from cobblekey.bots.estimates import Estimator
from cobblekey.cards.explain import TraceJson, explain
from cobblekey.cards.translation import translated_material
from cobblekey.coach import reviews
from cobblekey.core.errors import IllegalMove
from cobblekey.core.game_json import GameGuide, GameView
from cobblekey.core.state import State, View
from cobblekey.games import from_record


@dataclass(frozen=True)
class PracticeBoard:
    """A game as ``seat`` sees it after ``moves``. Every method replays and checks the record."""

    record: Mapping[str, object]
    moves: Sequence[str] = ()
    seat: int | None = None

    def view(self) -> GameView:
        return self._view().to_json()

    def guide(self, draft: Sequence[str]) -> GameGuide:
        """The steps that can follow a half-built play."""
        view = self._view()
        return view.rules.guide(view.observation, draft)

    def review(self, estimator: Estimator | None = None) -> reviews.TurnReviewJson:
        """The moves as one turn, beside the best that could have been played."""
        if not self.moves:
            raise IllegalMove("take_back_nothing")
        return reviews.review_turn(self._states(), estimator).to_json()

    def material(self, language: str) -> Mapping[str, object]:
        """The game's cards, with the standard ones' titles and faces translated."""
        return translated_material(self._view().rules.material(), language)

    def trace(self, action: str, cards: Sequence[str]) -> TraceJson:
        """An Action Card's code, run step by step on some cards."""
        return explain(self._view().rules.material(), action, cards)

    def _states(self) -> list[State]:
        return list(accumulate(self.moves, State.play, initial=from_record(self.record)))

    def _view(self) -> View:
        return self._states()[-1].view(self.seat)
