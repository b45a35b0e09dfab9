"""A puzzle, and the judging of an answer to it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from cobblekey.cards.numbers import FACES
from cobblekey.core import validate
from cobblekey.core.errors import IllegalMove, MalformedMove, excerpt
from cobblekey.core.messages import DEFAULT_LANGUAGE, say
from cobblekey.core.move import MAX_NOTATION, Move
from cobblekey.games import from_position

YES, NO = "yes", "no"
THEN = "; "
"""What stands between the moves of an answer that has several."""


class Draft(NamedTuple):
    """What a generator finds. ``Puzzle`` describes the fields."""

    position: Mapping[str, Any]
    answers: tuple[str, ...]
    runs: tuple[Mapping[str, Any], ...] = ()
    choices: tuple[str, ...] = ()
    points: int | None = None
    turns: int | None = None


@dataclass(frozen=True, slots=True, repr=False)
class Puzzle:
    """A question about a position, with every right answer. The first four fields repeat it."""

    kind: str
    seed: int
    level: int
    topic: str | None
    card: str | None
    """The Action Card that it tests. Codinca has none, and so no ``concept``."""
    concept: str | None
    position: Mapping[str, Any]
    answers: tuple[str, ...]
    runs: tuple[Mapping[str, Any], ...]
    """The runs that it asks about, each with its ``action`` and ``cards``."""
    choices: tuple[str, ...]
    """What an answer is picked from, unless it is made of moves."""
    points: int | None
    """What the best play scores."""
    turns: int | None
    """How many turns there are to match the key in."""

    def question(self, language: str = DEFAULT_LANGUAGE) -> str:
        return say(f"puzzle.{self.kind}.question", {"count": self.turns or 1}, language)

    def is_right(self, answer: Move | str) -> bool:
        """Raises ``MalformedMove`` for text that is no answer to this kind of puzzle."""
        return is_right(self, answer)

    def to_json(self) -> dict[str, Any]:
        """The puzzle as plain JSON data, answers included."""
        return {name: validate.plain(getattr(self, name)) for name in self.__dataclass_fields__}

    def __hash__(self) -> int:
        return hash((self.kind, self.seed, self.level, self.topic))

    def __repr__(self) -> str:
        return f"<Puzzle {self.kind}, seed {self.seed}, level {self.level}>"


def is_right(puzzle: Puzzle, answer: Move | str) -> bool:
    """Whether an answer is one of the right ones, in any letter case, spacing or cell order."""
    text = str(answer)
    if len(text) > MAX_NOTATION:
        raise _no_answer(puzzle, text)
    if puzzle.kind == "solves":
        if (word := text.strip().lower()) not in (YES, NO):
            raise _no_answer(puzzle, text)
        return word in puzzle.answers
    if puzzle.kind == "asterisk":
        cards = set(text.lower().replace(",", " ").split())
        if not cards <= FACES.keys():
            raise _no_answer(puzzle, text)
        return " ".join(sorted(cards)) in puzzle.answers
    rules = from_position(puzzle.position).view(None).rules
    try:
        moves = [str(rules.parse(move)) for move in text.split(THEN.strip())]
    except MalformedMove:
        raise
    except IllegalMove:
        return False
    return THEN.join(moves) in puzzle.answers


def _no_answer(puzzle: Puzzle, text: str) -> MalformedMove:
    return MalformedMove("not_an_answer", text=excerpt(text), format=f"{puzzle.kind}.format")
