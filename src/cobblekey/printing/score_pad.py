"""The page of score tables that comes with the cards."""

from typing_extensions import TypedDict

from cobblekey.art.tiles import ELEMENTS
from cobblekey.games.codinca.keys import GROUPS
from cobblekey.printing.style import Style

_TURNS = 22
_PLAYERS = 6
_TEAMS = 3
_CODINCA_GAMES = 6


class ScoreTable(TypedDict):
    """Column headings, and the first cell of each row. The other cells are left blank."""

    heads: list[str]
    rows: list[str]


class ScorePad(TypedDict):
    title: str
    lead: str
    tables: list[ScoreTable]


def score_pad(game: str, tables: list[ScoreTable], style: Style) -> ScorePad:
    return {
        "title": style.say("sheet.pad.title", game=game),
        "lead": style.say(f"sheet.pad.{game}"),
        "tables": tables,
    }


def player_tables(style: Style) -> list[ScoreTable]:
    return [_turn_table("player", _PLAYERS, style)]


def team_tables(style: Style) -> list[ScoreTable]:
    return [_turn_table("team", _TEAMS, style)]


def key_tables(style: Style) -> list[ScoreTable]:
    """A table for each game of Codinca: a player's name, and a box to tick for each key."""
    heads = [style.say("sheet.pad.name")]
    heads += [style.say(f"codinca.group.{group}") for group in GROUPS]
    rows = [style.say(f"element.{name}") for name in ELEMENTS]
    return [
        {"heads": [style.say("sheet.pad.game", number=number), *heads], "rows": rows}
        for number in range(1, _CODINCA_GAMES + 1)
    ]


def _turn_table(side: str, count: int, style: Style) -> ScoreTable:
    heads = [style.say(f"sheet.pad.{side}", number=number) for number in range(1, count + 1)]
    turns = map(str, range(1, _TURNS + 1))
    return {
        "heads": [style.say("sheet.pad.turn"), *heads],
        "rows": [style.say("sheet.pad.name"), *turns, style.say("sheet.pad.total")],
    }
