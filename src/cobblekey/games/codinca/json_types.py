"""The JSON of Codinca's view, log and guide. A board is four rows of letters, the top row first."""

from typing import Literal, NotRequired

from typing_extensions import TypeAliasType, TypedDict

from cobblekey.core.json_types import ViewJson
from cobblekey.games.codinca.material import CodincaDataJson


class CodincaOptions(TypedDict):
    elements: list[str] | None
    first: int | None
    same_tile_twice: bool
    blind_traps: bool
    stall_rounds: int
    fair_start: bool


# Log entries. A NotRequired field is a secret, which only some seats get.


class FlipEntry(TypedDict):
    """``face`` is the side of the tile that now shows."""

    seat: int
    verb: Literal["flip"]
    cells: list[str]
    face: Literal["stone", "gold"]


class SwitchEntry(TypedDict):
    seat: int
    verb: Literal["switch"]
    cells: list[str]


class ShiftEntry(TypedDict):
    """The tiles on ``cells`` went to ``to``, in order. ``card`` is the Spirit Card spent."""

    seat: int
    verb: Literal["push", "rotate"]
    place: str
    way: str
    cells: list[str]
    to: list[str]
    card: NotRequired[str]


class TrapEntry(TypedDict):
    """``cells`` has the tiles that the Trap turned over."""

    seat: int
    verb: Literal["trap"]
    card: str
    side: str
    pattern: list[str]
    cells: list[str]


class EndEntry(TypedDict):
    seat: int
    verb: Literal["end"]


class ClaimEntry(TypedDict):
    seat: int
    verb: Literal["claim"]
    key: str
    cells: list[str]


CodincaLogEntry = TypeAliasType(
    "CodincaLogEntry", FlipEntry | SwitchEntry | ShiftEntry | TrapEntry | EndEntry | ClaimEntry
)


class CodincaBoardJson(TypedDict):
    """The fields that a view shares with a position's JSON.

    ``last`` is what this turn's latest action changed, and ``barred`` the change that the turn may
    not undo. Each maps a cell to two letters: the tile before, and the tile after.
    """

    board: list[str]
    elements: list[str]
    claimed: list[list[str]]
    ruled_out: list[list[str]]
    stage: str
    used: list[str]
    last: dict[str, str]
    barred: dict[str, str]
    idle: int


class CodincaPublicJson(CodincaBoardJson):
    spirit_counts: list[int]


class CodincaPrivateJson(TypedDict):
    """The seat's own cards. A spectator has none."""

    keys: list[str]
    spirits: list[str]


class CodincaView(ViewJson, CodincaPublicJson, CodincaPrivateJson):
    """One seat's view of Codinca. Socket updates leave out ``material``."""

    game: Literal["codinca"]
    options: CodincaOptions
    material: NotRequired[CodincaDataJson]
    log: list[CodincaLogEntry]


# The guide's steps. Each is a move's notation with the log entry that the move would make.


class FlipStep(FlipEntry):
    move: str


class SwitchStep(SwitchEntry):
    move: str


class ShiftStep(ShiftEntry):
    move: str


class TrapStep(TrapEntry):
    move: str


class EndStep(EndEntry):
    move: str


class BlindTrapStep(TypedDict):
    """A Trap whose pattern stays hidden until it is played."""

    move: str
    verb: Literal["trap"]
    card: str
    side: str
    blind: Literal[True]


CodincaStep = TypeAliasType("CodincaStep", FlipStep | SwitchStep | ShiftStep | TrapStep | EndStep)


class CodincaGuide(TypedDict):
    """The board after a draft, the draft's ``steps``, and the moves that can come ``next``.

    ``matched`` is the key that the draft claims, and ``done`` says that it is a whole turn.
    ``barred`` has the moves that only the rule of no reverse keeps out of ``next``.
    """

    board: list[str]
    steps: list[CodincaStep]
    stage: str | None
    spirits: list[str]
    matched: ClaimEntry | None
    done: bool
    next: list[CodincaStep | BlindTrapStep]
    barred: list[CodincaStep | BlindTrapStep]
