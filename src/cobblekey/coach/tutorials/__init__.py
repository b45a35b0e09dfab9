"""The tutorials. Each chapter is a position, a goal, and one way to reach it.

A chapter's words are in the catalogue under ``tutorial.<game>.<name>``. Its ``goal`` describes
an event that the player's turn must hold: its ``verb`` and maybe its ``action``, its ``cards``, one
of some ``cells`` or its least ``points``. ``before`` is played for the player first.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from cobblekey.games import GAMES, from_position


@cache
def chapters(game: str) -> list[dict[str, Any]]:
    script = tomllib.loads(Path(__file__).with_name(f"{game}.toml").read_text(encoding="utf-8"))
    return [_chapter(game, script["position"], chapter) for chapter in script["chapters"]]


def _chapter(game: str, usual: dict[str, Any], chapter: dict[str, Any]) -> dict[str, Any]:
    position = {"game": game, **usual, **chapter["position"]}
    rules = GAMES[game]
    material = rules.set_up(rules.player_counts[0], {}).material()
    if "actions" in material:
        standard = {card["id"]: card for card in material["actions"]}
        position["actions"] = {
            name: {field: part for field, part in card.items() if field not in ("id", "copies")}
            for name, card in standard.items()
            if _mentions(position, name)
        }
    else:
        held = [card for hand in position["spirits"] for card in hand]
        position["traps"] = {card: material["traps"][card] for card in held}
    state = from_position(position, seed=0)
    for move in chapter.get("before", ()):
        state = state.play(move)
    told = {name: chapter[name] for name in ("name", "goal", "answer")}
    return told | {"point": chapter.get("point", {}), "record": state.record()}


def _mentions(part: object, card: str) -> bool:
    if isinstance(part, dict):
        return _mentions(list(part.values()), card)
    return any(_mentions(item, card) for item in part) if isinstance(part, list) else part == card
