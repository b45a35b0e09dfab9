"""The ``Adviser`` interface, and the data that an adviser returns before it is put into words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from typing_extensions import TypedDict

from cobblekey.bots.estimates import Estimator
from cobblekey.core import validate
from cobblekey.core.errors import RefusalJson
from cobblekey.core.state import State, View


class SentenceJson(TypedDict):
    """A key of the message catalogue, and the facts that fill that message's slots."""

    key: str
    facts: dict[str, object]


class ClueJson(TypedDict):
    """One step of a hint. Only the last step has ``moves``."""

    sentences: list[SentenceJson]
    places: list[str]
    cards: list[str]
    moves: list[str] | None


class Sentence(NamedTuple):
    key: str
    facts: Mapping[str, object]

    def to_json(self) -> SentenceJson:
        return {"key": self.key, "facts": validate.plain_mapping(self.facts)}


class Clue(NamedTuple):
    """One step of a hint, with the places on the board and the cards in the hand to highlight."""

    sentences: Sequence[Sentence]
    places: Sequence[str] = ()
    cards: Sequence[str] = ()


class Advice(NamedTuple):
    """The moves to make, and three clues that each give away more of them."""

    moves: tuple[str, ...]
    clues: tuple[Clue, Clue, Clue]

    def clue_json(self, step: int) -> ClueJson:
        """The clue for a step, counted from 1."""
        clue = self.clues[step - 1]
        return {
            "sentences": [each.to_json() for each in clue.sentences],
            "places": list(clue.places),
            "cards": list(clue.cards),
            "moves": list(self.moves) if step == len(self.clues) else None,
        }


class TurnComparison(NamedTuple):
    """A turn compared with the best that its player could see. ``reviews.Turn`` has the fields."""

    played: tuple[str, ...]
    best: tuple[str, ...]
    got: int
    could: int
    cost: int
    advised: tuple[str, ...]
    faulted: bool
    wrong: RefusalJson | None = None
    waiting: bool = False
    chance: float | None = None
    advised_chance: float | None = None
    reason: tuple[Sentence, ...] = ()
    praise: tuple[Sentence, ...] = ()


class Adviser(Protocol):
    """What a game supplies to have hints and reviews.

    With no ``estimator``, or no answer from it, an adviser goes by points or actions alone.
    """

    def advise(self, view: View, draft: Sequence[str], estimator: Estimator | None) -> Advice:
        """Advice for the view's seat, which is to move in an unfinished game.

        ``draft`` is what the player has built of the turn and not yet sent, as a guide takes it.
        """

    def begins_turn(self, before: State | None, state: State) -> bool:
        """Whether a turn starts at ``state``. ``before`` is the state one move earlier, if any."""

    def compare_turn(
        self, states: Sequence[State], moves: Sequence[str], estimator: Estimator | None
    ) -> TurnComparison:
        """Rate one turn from its moves, and the states before, between and after them."""


def sentence(key: str, /, **facts: object) -> Sentence:
    return Sentence(f"coach.hint.{key}", facts)
