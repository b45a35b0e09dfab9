"""Nim's JSON. The class names go into the OpenAPI schema, so each starts with the game's name."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from cobblekey.core.json_types import ViewJson


class NimOptions(TypedDict):
    max_take: int


class NimMaterialJson(TypedDict):
    """How many stones each heap starts with."""

    heaps: list[int]


class NimPositionJson(TypedDict):
    """``taken`` counts each seat's stones."""

    heaps: list[int]
    taken: list[int]
    to_move: int


class NimTakeEntry(TypedDict):
    """A log entry: an event's seat, verb and facts."""

    seat: int
    verb: Literal["take"]
    heap: int
    stones: int


class NimPublicJson(TypedDict):
    heaps: list[int]
    taken: list[int]


class NimView(ViewJson, NimPublicJson):
    """One seat's view of Nim. Socket updates leave out ``material``."""

    game: Literal["nim"]
    options: NimOptions
    material: NotRequired[NimMaterialJson]
    log: list[NimTakeEntry]


class NimGuide(TypedDict):
    """The heaps after a draft, and the moves that can follow it."""

    heaps: list[int]
    steps: list[str]
