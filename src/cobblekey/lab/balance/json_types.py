"""The JSON of a balance run: what a worker reads from one game, and what ``--json`` prints.

A piece is a card or a key. An ``Estimate`` is written as a list: its value, then its interval.
"""

from typing_extensions import TypedDict

from cobblekey.lab.estimates import Estimate

Figures = dict[str, float]
Estimates = dict[str, Estimate | None]
PieceSummary = dict[str, Estimate | str | float | None]
"""A piece's fixed facts, then an estimate for each of its game's ``Reader.columns``."""


class GameFacts(TypedDict):
    """One game's figures, for the ``whole`` game and for each piece. ``first`` is a seat."""

    first: int
    whole: Figures
    pieces: dict[str, Figures]


class MeasuresJson(TypedDict):
    """All the games of one set-up. ``lengths`` pairs a number of turns with its count of games."""

    games: int
    forfeits: int
    whole: Estimates
    by_order: list[Estimate | None]
    by_seat: list[Estimate | None]
    lengths: list[tuple[int, int]]
    endings: dict[str, int]
    pieces: dict[str, PieceSummary]


class SetupJson(MeasuresJson):
    """``settings`` names the set-up's deck and options."""

    settings: list[str]


class BalanceJson(TypedDict):
    """``setups`` has A, and B in a comparison. ``differences`` is B less A."""

    game: str
    players: int
    sides: list[list[int]]
    bot: str
    seed: int
    setups: dict[str, SetupJson]
    differences: Estimates | None
