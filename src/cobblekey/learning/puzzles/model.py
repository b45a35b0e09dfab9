"""``Puzzle``, and ``PuzzleKind``: the interface that each kind of puzzle implements."""

import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal

from typing_extensions import TypedDict, TypeVar

from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, IllegalMove, MalformedMove, excerpt
from cobblekey.core.messages import DEFAULT_LANGUAGE, say
from cobblekey.core.move import MAX_NOTATION, Move
from cobblekey.core.state import State
from cobblekey.games import from_position
from cobblekey.learning.puzzles.worksheet import WorksheetQuestion

MOVE_SEPARATOR = "; "
"""Between the moves of an answer that has several."""

AnswerMode = Literal["choice", "cards", "challenge", "play", "turns"]
"""How the browser takes an answer. Each mode has its own code in ``client/js/learn``.

- ``choice``: press one of ``choices``.
- ``cards``: pick some of the cards in ``choices``.
- ``challenge``: look at each play in ``choices`` on a board, and challenge one.
- ``play``: make one play on a board.
- ``turns``: play ``turns`` whole turns on a board.
"""

P = TypeVar("P", bound=Mapping[str, object], default=Any)
"""The type of a kind's written position."""


class PuzzleRun(TypedDict):
    action: str
    cards: tuple[str, ...]


class PuzzleRunJson(TypedDict):
    action: str
    cards: list[str]


class PuzzleQuestionJson(TypedDict):
    """The fields of a puzzle that give no answer away. ``position`` is in its game's own format."""

    kind: str
    seed: int
    level: int
    topic: str | None
    card: str | None
    concept: str | None
    position: dict[str, object]
    runs: list[PuzzleRunJson]
    choices: list[str]
    turns: int | None


class PuzzleJson(PuzzleQuestionJson):
    answers: list[str]
    points: int | None


@dataclass(frozen=True)
class PuzzleContent(Generic[P]):
    """What a kind generates. ``Puzzle`` describes the fields."""

    position: P
    answers: tuple[str, ...]
    runs: tuple[PuzzleRun, ...] = ()
    choices: tuple[str, ...] = ()
    points: int | None = None
    turns: int | None = None
    card: str | None = None
    concept: str | None = None


@dataclass(frozen=True, slots=True, repr=False)
class Puzzle(Generic[P]):
    """A question about a position, with every right answer. The first four fields reproduce it."""

    kind: str
    seed: int
    level: int
    topic: str | None
    card: str | None
    """The Action Card that it tests. Codinca has none, and so no ``concept``."""
    concept: str | None
    position: P
    answers: tuple[str, ...]
    runs: tuple[PuzzleRun, ...]
    """The runs that it asks about."""
    choices: tuple[str, ...]
    """What an answer is picked from, unless it is made of moves."""
    points: int | None
    """What the best play scores."""
    turns: int | None
    """How many turns there are to match the key in."""
    definition: "PuzzleKind[P]" = field(compare=False)
    """The registered object that ``kind`` names."""

    def question(self, language: str = DEFAULT_LANGUAGE) -> str:
        return say(f"puzzle.{self.kind}.question", {"count": self.turns or 1}, language)

    def is_right(self, answer: Move | str) -> bool:
        """Whether an answer is one of the right ones, in any letter case, spacing or cell order.

        Raises ``MalformedMove`` for text that is no answer to this kind of puzzle.
        """
        text = str(answer)
        if len(text) > MAX_NOTATION:
            raise not_an_answer(self, text)
        return self.definition.is_right(self, text)

    def question_json(self) -> PuzzleQuestionJson:
        """The puzzle as plain JSON data, without its answers."""
        return {
            "kind": self.kind,
            "seed": self.seed,
            "level": self.level,
            "topic": self.topic,
            "card": self.card,
            "concept": self.concept,
            "position": validate.plain_mapping(self.position),
            "runs": [{"action": run["action"], "cards": list(run["cards"])} for run in self.runs],
            "choices": list(self.choices),
            "turns": self.turns,
        }

    def to_json(self) -> PuzzleJson:
        """The puzzle as plain JSON data, answers included."""
        return {**self.question_json(), "answers": list(self.answers), "points": self.points}

    def __hash__(self) -> int:
        return hash((self.kind, self.seed, self.level, self.topic))

    def __repr__(self) -> str:
        return f"<Puzzle {self.kind}, seed {self.seed}, level {self.level}>"


class PuzzleKind(ABC, Generic[P]):
    """Everything that differs between kinds of puzzle."""

    game: ClassVar[str]
    """The game that its positions belong to."""
    answer_mode: ClassVar[AnswerMode]
    on_board: ClassVar[bool]
    """Whether its page is a practice board, rather than code beside some choices."""
    icon: ClassVar[str]
    """The id of its picture on the puzzles page, from the sprite in ``art/symbols.py``."""
    is_daily: ClassVar[bool] = False
    """Whether it has a turn as the daily puzzle."""
    class_slots: ClassVar[tuple[int, ...]] = ()
    """Its places in the cycle of a class's set. Only a kind that tests a card may have any."""
    worksheet_games: ClassVar[tuple[str, ...]] = ()
    """The games on whose worksheets it goes. A kind that names any overrides ``worksheet``."""

    @abstractmethod
    def generate(self, level: int, topic: str | None, rng: random.Random) -> PuzzleContent[P]:
        """A puzzle with every right answer, from ``rng`` alone. A bad topic raises ``BadSetup``."""

    def is_right(self, puzzle: Puzzle[P], answer: str) -> bool:
        """By default an answer is a list of moves. Unreadable text raises ``MalformedMove``."""
        rules = from_position(puzzle.position).view(None).rules
        try:
            moves = [str(rules.parse(move)) for move in answer.split(MOVE_SEPARATOR.strip())]
        except MalformedMove:
            raise
        except IllegalMove:
            return False
        return MOVE_SEPARATOR.join(moves) in puzzle.answers

    def states(self, puzzle: Puzzle[P]) -> list[State]:
        """The games that the browser loads to show the puzzle."""
        return [from_position(puzzle.position)]

    @abstractmethod
    def text(self, puzzle: Puzzle[P]) -> Iterable[str]:
        """The paragraphs that the command line prints below the question."""

    def worksheet(self, puzzle: Puzzle[P], language: str) -> WorksheetQuestion:
        """What a worksheet and its answer key show of the puzzle."""
        raise BadSetup("puzzle_not_printable", kind=puzzle.kind)


def not_an_answer(puzzle: Puzzle[P], text: str) -> MalformedMove:
    """The error for unreadable text, which says what form an answer takes."""
    return MalformedMove("not_an_answer", text=excerpt(text), format=f"{puzzle.kind}.format")
