"""What the new-table form offers for each game, apart from the game's own options."""

from collections.abc import Mapping
from functools import cache

from typing_extensions import TypedDict

from cobblekey.coach.advisers import has_adviser
from cobblekey.games import GAMES

# The menus of table settings. The first value is the default, and "" turns the setting off.
SETTING_CHOICES = {
    "keys_face_down": ("", "on"),
    "help": ("", "guided", "read"),
    "answer_seconds": (10, 20, 30, 60, ""),
    "turn_seconds": ("", 30, 60, 120, 300),
    "hints": ("on", "clues", ""),
}


class Preset(TypedDict):
    """Values for some of the form's controls."""

    options: Mapping[str, bool | int | str]
    settings: Mapping[str, str]


class GameForm(TypedDict):
    teams: dict[int, list[list[int]]]
    """The seats that play together, by number of players."""
    settings: list[str]
    """The table settings that mean something in this game."""
    by_the_book: Preset | None


_PLAYERS_CHALLENGE: Preset = {
    "options": {"referee": "challenge", "challenge_penalty": 0},
    "settings": {},
}
# What restores each printed rule that the defaults change. An unlisted game offers no such switch.
BY_THE_BOOK: dict[str, Preset] = {
    "cobble": _PLAYERS_CHALLENGE,
    "league": _PLAYERS_CHALLENGE,
    "codinca": {"options": {"blind_traps": True}, "settings": {"keys_face_down": "on"}},
}


@cache
def game_form(game: str) -> GameForm:
    rules = GAMES[game]
    teams = {
        count: [list(team) for team in rules.set_up(count, {}).teams()]
        for count in rules.player_counts
    }
    preset = BY_THE_BOOK.get(game)
    settings = ["turn_seconds"]
    if any(option.name == "referee" for option in rules.known_options):
        settings += ["help", "answer_seconds"]
    if has_adviser(game):
        settings.append("hints")
    if preset:
        settings += preset["settings"]
    return {"teams": teams, "settings": settings, "by_the_book": preset}
