"""The JSON that every game shares: the common part of a view, and a record."""

from collections.abc import Mapping
from typing import NotRequired

from typing_extensions import TypedDict


class ViewJson(TypedDict):
    """The fields that every view has. ``seat`` is null for a spectator.

    A game's ``view_type`` adds ``game``, ``options``, ``material`` and ``log``, whose types are
    its own, and the fields of its ``public_json`` and ``private_json``.
    """

    seat: int | None
    players: int
    teams: list[list[int]]
    to_move: int
    answering: list[int]
    scores: list[int]
    is_over: bool
    ending: str | None
    winners: list[int]


class RecordedEventJson(TypedDict):
    """An event from before a record's first move. Only ``audience`` saw the ``secrets``."""

    seat: int | None
    verb: str
    facts: Mapping[str, object]
    secrets: Mapping[str, object]
    audience: list[int]


class StepJson(TypedDict):
    """One move of a record. ``chance`` lists the outcomes of a shuffle that it caused."""

    seat: int
    move: str
    points: int
    chance: NotRequired[list[str]]


class OutcomeJson(TypedDict):
    """How a game ended."""

    ending: str
    scores: list[int]
    winners: list[int]


class RecordJson(TypedDict):
    """A whole game, secrets included. ``options``, ``material`` and ``start`` depend on the game.

    ``rules`` is the version of the game's rules. ``seed`` is text, because JavaScript would round
    so large a number.
    """

    format: int
    game: str
    rules: int
    players: int
    options: Mapping[str, object]
    material: Mapping[str, object]
    seed: str
    start: Mapping[str, object]
    log: list[RecordedEventJson]
    moves: list[StepJson]
    outcome: OutcomeJson | None
