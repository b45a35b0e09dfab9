"""The route that lists the games."""

from typing_extensions import TypedDict

from cobblekey import bots
from cobblekey.core.options import OptionJson
from cobblekey.games import GAMES
from cobblekey.service.routing import Router

router = Router("/api")


class GameJson(TypedDict):
    game: str
    players: list[int]
    options: list[OptionJson]
    material_option: str
    has_card_code: bool
    bots: list[str]


class GameList(TypedDict):
    games: list[GameJson]
    bots: list[str]


@router.get("/games")
async def list_games() -> GameList:
    """The games with their player counts and options, and the bots' levels."""
    games: list[GameJson] = [
        {
            "game": name,
            "players": list(rules.player_counts),
            "options": [option.to_json() for option in rules.known_options],
            "material_option": rules.material_option,
            "has_card_code": rules.has_card_code,
            "bots": list(bots.levels_for(name)),
        }
        for name, rules in GAMES.items()
    ]
    return {"games": games, "bots": list(bots.LEVELS)}
