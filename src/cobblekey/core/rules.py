"""The interface that a game implements.

These docstrings are the contract. ``tests/games/test_every_game.py`` holds every game to it.
"""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from cobblekey.core.chance import Chance
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.core.game_json import GameGuide
from cobblekey.core.log import Event
from cobblekey.core.move import Move
from cobblekey.core.options import Option, read_options

CHANCE = -1
"""``to_move`` of a position that waits for a shuffle. No state ever shows it."""


class Position(Protocol):
    """Where every piece is, secrets included. It is immutable, and knows nothing of the past."""

    @property
    def to_move(self) -> int: ...
    @property
    def scores(self) -> tuple[int, ...]: ...
    @property
    def ending(self) -> str | None:
        """Why the game is over, or None while it goes on."""


P = TypeVar("P", bound=Position)
S = TypeVar("S")

Events = tuple[Event, ...]


class Rules(ABC, Generic[P, S]):
    """One game as set up for a table: its player count, options and material.

    ``P`` is the game's position and ``S`` its sight, the part of a position that one seat can see.
    Views carry their rules, so rules hold nothing secret, and they can be pickled. No method uses
    a clock or global randomness.
    """

    game: ClassVar[str]
    version: ClassVar[int]
    """Grows when a ruling changes. Records name the version that they were played under."""
    player_counts: ClassVar[tuple[int, ...]]
    known_options: ClassVar[tuple[Option, ...]]
    material_option: ClassVar[str]
    """The keyword that brings other material, as a mapping or the path of a TOML file."""
    has_card_code: ClassVar[bool] = False
    """Whether its material is a deck of Action Cards, whose code a move may run."""
    view_type: ClassVar[type]
    """The ``TypedDict`` of ``View.to_json()``, which extends ``ViewJson``.

    The server builds its schema from it and drops any field that it lacks, so it must be complete.
    """
    guide_type: ClassVar[type]
    """The ``TypedDict`` that ``guide`` returns. It must be complete too."""

    def __init__(self, players: int, options: Mapping[str, object]) -> None:
        if type(players) is not int or players not in self.player_counts:
            counts = list(self.player_counts)
            raise BadSetup("player_count", game=self.game, found=excerpt(players), counts=counts)
        self.players = players
        self.options = read_options(self.known_options, options, players)

    @classmethod
    @abstractmethod
    def set_up(cls, players: int, options: Mapping[str, object], material: object = None) -> Self:
        """Rules with the given material, or the standard one for None. Raises ``BadSetup``."""

    @classmethod
    @abstractmethod
    def for_position(cls, position: Mapping[str, object], options: Mapping[str, object]) -> Self:
        """Rules whose players and material are those of a written position."""

    @abstractmethod
    def material(self) -> Mapping[str, object]:
        """The cards in the box, as fresh JSON that ``set_up`` reads. Its order tells nothing."""

    @abstractmethod
    def deal(self, chance: Chance) -> P:
        """The opening position."""

    def deal_again(self, position: P, chance: Chance) -> tuple[P, Events]:
        """Resolve a position whose ``to_move`` is ``CHANCE``. Most games never make one."""
        return self.deal(chance), ()

    @abstractmethod
    def load(self, position: Mapping[str, object]) -> P:
        """Read a written position, or what ``dump`` wrote. Raises ``BadSetup``."""

    @abstractmethod
    def dump(self, position: P) -> Mapping[str, object]:
        """Any position as JSON, less the material. ``load`` gives an equal position back."""

    def begin(self, position: P) -> tuple[P, Events]:
        """Do whatever happens by itself before the first move of a dealt or written position."""
        return position, ()

    @abstractmethod
    def legal_moves(self, position: P) -> Sequence[Move]:
        """Each move once, in a fixed order that depends only on what the mover can see."""

    @abstractmethod
    def parse(self, notation: str) -> Move:
        """Read a move in any letter case, spacing or cell order. Raises ``MalformedMove``."""

    @abstractmethod
    def apply(self, position: P, move: Move) -> tuple[P, Move, Events]:
        """Check a move and make it: the next position, the move with its points, and the events.

        It never lists the legal moves, and never trusts ``move.points``. An ``IllegalMove`` tells
        only what the mover can see. It is not called once the game is over.
        """

    def answering(self, position: P) -> tuple[int, ...]:
        """The seats yet to ``accept`` or ``challenge`` a play, in order. Empty at other times."""
        return ()

    @abstractmethod
    def between_turns(self, position: P) -> bool:
        """Whether the seat to move has a whole turn ahead of it."""

    def can_undo(self, before: P, after: P, events: Sequence[Event], seat: int) -> bool:
        """Whether ``seat`` would gain no secret from going back. It may have shown its own."""
        return False

    @property
    def players_judge(self) -> bool:
        """Whether plays are open to challenge, in place of being checked as they are made."""
        return False

    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats that share a score."""
        return tuple((seat,) for seat in range(self.players))

    @abstractmethod
    def observe(self, position: P, seat: int | None) -> S:
        """What a seat, or a spectator, can see. Build it up; never delete secrets from a copy."""

    def describe(self, observation: S) -> dict[str, object]:
        """A sight as fresh JSON."""
        return {**self.public_json(observation), **self.private_json(observation)}

    @abstractmethod
    def public_json(self, observation: S) -> Mapping[str, object]:
        """The part that is the same for every seat and spectator."""

    @abstractmethod
    def private_json(self, observation: S) -> Mapping[str, object]:
        """The rest: the seat's own cards."""

    @abstractmethod
    def determinize(self, observation: S, log: Sequence[Event], rng: random.Random) -> P:
        """A position with this sight, whose hidden cards fit what the seat's log has shown it."""

    @abstractmethod
    def guide(self, observation: S, draft: Sequence[str]) -> GameGuide:
        """For a board: where a seat's half-built play stands, and every step that can follow.

        A draft is a list of steps in the game's notation. One that cannot be read raises
        ``IllegalMove``, as does a seat that waits, in a game where it cannot plan ahead.
        """


AnyRules = Rules[Any, Any]
