"""The pieces on each game's cover, which ``art/games.py`` lays over its backdrop."""

from cobblekey.art.actions import action_card
from cobblekey.art.drawing import Drawing, stored
from cobblekey.art.numbers import number_card
from cobblekey.art.scenes import ARROW
from cobblekey.art.tiles import tile
from cobblekey.core.messages import say


def _action(name: str, kind: str, points: int, language: str, tall: bool = False) -> Drawing:
    title = say(f"site.cover.{name}", language=language)
    return action_card({"kind": kind, "points": points, "title": title}, tall=tall)


def cobble(language: str) -> list[str]:
    return [
        _action("rising", "while", 2, language).at(41, 78, 0.6),
        _action("seven", "function", 3, language).at(177, 10, 0.6),
        number_card("b1").at(109, 78, 0.6),
        number_card("g3").at(177, 78, 0.6),
        number_card("r5").at(245, 78, 0.6),
        number_card("y4").at(177, 146, 0.6),
        number_card("b6").at(331, 25, 0.66, 14),
        ARROW.at(94, 96, 0.6),
        ARROW.at(196, 64, 0.6, 90),
        stored("avatar-1").at(25, 151, 0.6, -5),
        stored("avatar-bot").at(336, 159, 0.56, 4),
    ]


def league(language: str) -> list[str]:
    return [
        number_card("y1", tall=True).at(80, 96, 0.78, -24),
        number_card("g3", tall=True).at(138, 80, 0.78, -8),
        number_card("r7", tall=True).at(198, 80, 0.78, 8),
        _action("odd", "for", 3, language, tall=True).at(255, 96, 0.78, 24),
        stored("avatar-2").at(12, 135, 0.68, -6),
        stored("avatar-3").at(338, 135, 0.68, 6),
    ]


def codinca(_language: str) -> list[str]:
    return [
        tile("earth", "stone").at(38, 58, 0.56, -14),
        tile("fire", "gold").at(76, 124, 0.72, -7),
        tile("water", "stone").at(268, 124, 0.72, 7),
        tile("air", "gold").at(322, 56, 0.56, 13),
    ]


def neutral(_language: str) -> list[str]:
    return [
        stored("avatar-1").at(120, 76, 0.9, -6),
        stored("avatar-bot").at(212, 76, 0.9, 6),
    ]
