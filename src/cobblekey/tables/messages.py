"""The shapes of what a table tells its callers: its body, and the socket's messages."""

from collections.abc import Mapping
from typing import Literal, NotRequired

from typing_extensions import TypeAliasType, TypedDict

from cobblekey.core.errors import RefusalJson
from cobblekey.core.game_json import GameView
from cobblekey.tables.events import HelpLevel, Note
from cobblekey.tables.snapshot import TableStatus

Reaction = Literal["hello", "nice", "wow", "oops", "thanks", "good_game"]

TableGuide = TypeAliasType("TableGuide", Mapping[str, object])
"""A ``GameGuide``, with the ``version`` of the table that it is for."""


class SeatJson(TypedDict):
    name: str | None
    """Spectators are told no names but those of the bots in an arena's record."""
    bot: str | None
    open: bool
    away: bool
    """Whether a bot stands in for its person."""
    awaited: bool
    shared: bool
    program: bool
    """Whether somebody's own bot plays it, or did in the arena."""


class TakeBackJson(TypedDict):
    seat: int
    agreed: list[int]


class LegalMoves(TypedDict, total=False):
    legal: list[str]
    legal_complete: bool


class TableBody(LegalMoves):
    code: str
    version: int
    status: TableStatus
    game: str
    options: Mapping[str, object]
    help: HelpLevel
    hints: bool
    hint_steps: int
    keys_face_down: bool
    classroom: str | None
    seat: int | None
    seats: list[SeatJson]
    to_move: int | None
    is_over: bool
    scores: list[int]
    answering: list[int]
    notes: list[Note]
    take_back: TakeBackJson | None
    stop_votes: list[int]
    rematch: str | None
    paused: bool
    holding: list[int]
    """The seats that are holding the timer."""
    answer_within: float | None
    move_within: float | None
    ends_within: int | None
    view: GameView | None


class ReplayFrame(TypedDict):
    move: int
    moves: int
    view: GameView
    hands: list[Mapping[str, object]]
    """For each seat, the fields of its view that a spectator's lacked."""


class ErrorJson(RefusalJson):
    message: str


class TableMessage(TypedDict):
    """In a ``change``, the view's log holds only the lines to add to the last message's."""

    type: Literal["table", "change"]
    own: NotRequired[bool]
    """True when it answers a move that was sent over this socket."""
    table: TableBody


class RefusalMessage(TypedDict):
    type: Literal["refusal"]
    status: int
    error: ErrorJson
    table: NotRequired[TableBody]


class HeartbeatMessage(TypedDict):
    type: Literal["beat"]
    present: list[int]
    watching: int


class ReactionMessage(TypedDict):
    type: Literal["reaction"]
    seat: int
    reaction: Reaction


class ErrorMessage(TypedDict):
    """The last message of a socket that is refused."""

    type: Literal["error"]
    error: ErrorJson


ServerMessage = TableMessage | RefusalMessage | HeartbeatMessage | ReactionMessage | ErrorMessage
