"""The interface that a game implements.

These docstrings are the contract. ``tests/games/test_every_game.py`` holds every game to it.
"""

import random
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar, cast

from cobblekey.core import validate
from cobblekey.core.chance import Chance
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.core.game_json import GameGuide
from cobblekey.core.log import Event
from cobblekey.core.move import Move
from cobblekey.core.options import Option, read_options

CHANCE = -1
"""``to_move`` of a position that waits for a shuffle. ``State.play`` resolves it at once."""


class Position(Protocol):
    """Where every piece is, secrets included. It is immutable, and holds no history."""

    @property
    def to_move(self) -> int:
        """The seat that decides next, counted from 0, or ``CHANCE``."""

    @property
    def scores(self) -> tuple[int, ...]:
        """A score per seat. The highest wins, and teammates have the same one."""

    @property
    def ending(self) -> str | None:
        """Why the game is over, or None while it goes on."""


P = TypeVar("P", bound=Position)
Obs = TypeVar("Obs")

Events = tuple[Event, ...]


class Rules(ABC, Generic[P, Obs]):
    """One game as set up for a table: its player count, options and material.

    ``P`` is the game's position, and ``Obs`` its observation: the part of a position that one seat
    can see. Every view refers to its rules, so they must hold nothing secret. They must also
    pickle, and no method may use a clock or global randomness. A method that returns JSON returns
    a new copy, which the caller may change.
    """

    game: ClassVar[str]
    """The game's name in ``GAMES``, in records and in addresses."""
    version: int
    """Increase it when a ruling changes. A record names the version that it was played under.

    The rules of a replayed record have its version, and must keep the rulings of that one.
    """
    player_counts: ClassVar[tuple[int, ...]]
    """In ascending order. The first is the default."""
    known_options: ClassVar[tuple[Option, ...]]
    """``options`` holds a checked value for each of these."""
    material_option: ClassVar[str]
    """The keyword of ``new_game`` whose value goes to ``set_up`` as the material."""
    has_card_code: ClassVar[bool] = False
    """Whether the material is a deck of Action Cards, whose code a move may run."""
    view_type: ClassVar[type]
    """The ``TypedDict`` of ``View.to_json()``. It extends ``core.json_types.ViewJson``.

    The server builds its schema from it and drops any field that it lacks, so it must be complete.
    """
    guide_type: ClassVar[type]
    """The ``TypedDict`` that ``guide`` returns. It must be complete too."""

    def __init__(self, players: int, options: Mapping[str, object]) -> None:
        if isinstance(players, str):
            validate.number(players, "players")
        if type(players) is not int or players not in self.player_counts:
            counts = list(self.player_counts)
            raise BadSetup("player_count", game=self.game, found=excerpt(players), counts=counts)
        self.players = players
        self.options = read_options(self.known_options, options, players)

    # Setting up.

    @classmethod
    @abstractmethod
    def set_up(cls, players: int, options: Mapping[str, object], material: object = None) -> Self:
        """Rules with the given material, or the standard one for None. Raises ``BadSetup``.

        The material is unchecked input: a mapping.
        """

    @classmethod
    @abstractmethod
    def for_position(cls, position: Mapping[str, object], options: Mapping[str, object]) -> Self:
        """Rules with the player count and material of a position's JSON. Raises ``BadSetup``."""

    @abstractmethod
    def material(self) -> Mapping[str, object]:
        """The cards in the box, as JSON that ``set_up`` reads.

        Every seat sees it, so its order must not depend on the deal.
        """

    @abstractmethod
    def deal(self, chance: Chance) -> P:
        """The opening position. Every random choice must come from ``chance``."""

    def deal_again(self, position: P, chance: Chance) -> tuple[P, Events]:
        """Resolve a position whose ``to_move`` is ``CHANCE``. Most games never make one."""
        return self.deal(chance), ()

    @abstractmethod
    def load(self, position: Mapping[str, object]) -> P:
        """Read a position's JSON, from ``dump`` or written by hand. Raises ``BadSetup``."""

    @abstractmethod
    def dump(self, position: P) -> Mapping[str, object]:
        """Any position as JSON, without the material. ``load`` gives an equal position back.

        Records store this, so ``load`` must keep reading what earlier releases wrote.
        """

    def write_position(self, position: P) -> dict[str, Any]:
        """``dump``, with all that ``for_position`` needs to set the game up again."""
        return {"game": self.game, **self.dump(position)}

    def key(self, position: P) -> Hashable:
        """All of a position that bears on how the game can go on, and nothing of how it arose."""
        return cast(Hashable, position)

    def begin(self, position: P) -> tuple[P, Events]:
        """Apply whatever happens by itself before the first move of a dealt or loaded position."""
        return position, ()

    # Moves.

    @abstractmethod
    def legal_moves(self, position: P) -> Sequence[Move]:
        """Each legal move once, with its points. It is not called once the game is over.

        The list is never empty. It and its order depend only on what the seat to move can see.
        """

    @abstractmethod
    def parse(self, notation: str) -> Move:
        """The inverse of ``str(move)``, in any letter case or spacing. Raises ``IllegalMove``.

        Text that is not in the game's notation raises the subclass ``MalformedMove``.
        """

    @abstractmethod
    def apply(self, position: P, move: Move) -> tuple[P, Move, Events]:
        """Check a move and make it: the next position, the move with its points, and the events.

        The move is unchecked input, ``move.points`` included. Check it directly, since listing
        the legal moves can be slow. An ``IllegalMove`` must reveal only what the seat to move can
        see. It is not called once the game is over.
        """

    def answering(self, position: P) -> tuple[int, ...]:
        """The seats yet to ``accept`` or ``challenge`` a play, in order. Empty at other times."""
        return ()

    @abstractmethod
    def between_turns(self, position: P) -> bool:
        """Whether the seat to move is at the start of a turn. A turn may take several moves."""

    def can_undo(self, before: P, after: P, events: Sequence[Event], seat: int) -> bool:
        """Whether ``seat`` may take the game back from ``after`` to ``before``.

        It may not if it learned a secret in between. Showing its own cards does not count.
        """
        return False

    @property
    def players_judge(self) -> bool:
        """Whether plays are open to challenge, instead of being checked as they are made."""
        return False

    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats that share a score. By default each seat is a team of one."""
        return tuple((seat,) for seat in range(self.players))

    # Hidden information.

    @abstractmethod
    def observe(self, position: P, seat: int | None) -> Obs:
        """What a seat can see, or a spectator for None. This is where hidden cards are filtered.

        Copy in what is visible, rather than deleting secrets, so that a new field starts hidden.
        """

    def describe(self, observation: Obs) -> dict[str, object]:
        """A whole observation as JSON."""
        return {**self.public_json(observation), **self.private_json(observation)}

    @abstractmethod
    def public_json(self, observation: Obs) -> Mapping[str, object]:
        """The game's fields of a view that are the same for every seat and spectator."""

    @abstractmethod
    def private_json(self, observation: Obs) -> Mapping[str, object]:
        """The fields that only this seat sees. Empty in a game with nothing hidden."""

    @abstractmethod
    def read_observation(
        self, view: Mapping[str, Any], seat: int | None, log: Sequence[Event]
    ) -> Obs:
        """The observation that gave a view's JSON, which is unchecked. Raises ``BadSetup``."""

    def read_event(self, seat: int | None, verb: str, fields: dict[str, Any]) -> Event:
        """The event that gave an entry of a view's log, with any secrets set apart again."""
        return Event(seat, verb, fields)

    @abstractmethod
    def determinize(self, observation: Obs, log: Sequence[Event], rng: random.Random) -> P:
        """A random position that gives this observation, and agrees with the seat's log."""

    @abstractmethod
    def guide(self, observation: Obs, draft: Sequence[str]) -> GameGuide:
        """What a board needs to show a half-built move: its status, and the steps that can follow.

        A draft is a list of steps in the game's notation. An invalid one raises ``IllegalMove``.
        So does a seat that is not to move, unless the game lets it plan ahead.
        """

    # For a person who writes a bot.

    def hand(self, observation: Obs) -> tuple[str, ...]:
        """The names of the seat's hidden cards."""
        return ()

    def table(self, observation: Obs) -> dict[str, str]:
        """The name of the face-up piece in each place."""
        return {}

    def code(self, card: str) -> str | None:
        """An Action Card's code, or None if the game has no such card."""
        return None

    def board_text(self, observations: Sequence[Obs]) -> list[str]:
        """Lines that show all that these observations of one position show together."""
        return [f"{name}: {value}" for name, value in self.public_json(observations[0]).items()]


AnyRules = Rules[Any, Any]
