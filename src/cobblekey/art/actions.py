"""Action Cards: the short face that lies on the table, and all that a page needs to show a deck."""

from collections.abc import Mapping
from typing import Any

from cobblekey.art.code import code_lines
from cobblekey.art.drawing import CODE_FONT, CREAM, LAMP, VIOLET, Drawing, slab, text
from cobblekey.art.lettering import set_lines, wrap

KEYWORDS = {
    "condition": "if",
    "switch": "match",
    "for": "for",
    "while": "while",
    "data": "[ ]",
    "function": "def",
}


def action_card(action: Mapping[str, Any], *, tall: bool = False) -> Drawing:
    """One entry of a deck's ``actions``. With no face it shows its title, or else its id."""
    blank = slab(CREAM, "#C4AE85", tall=tall)
    points = str(action["points"])
    size = min(17, 26 // len(points))
    lines = action.get("face") or wrap(action.get("title") or action["id"])
    return Drawing(
        blank.width,
        blank.height,
        f'{blank.body}<path d="M4 33V16Q4 4 16 4H84Q96 4 96 16V33Z" fill="{VIOLET}"/>'
        + text(
            KEYWORDS[action["kind"]], 10, 24, 17, "#fff", weight=700, anchor="start", font=CODE_FONT
        )
        + f'<circle cx="82" cy="18.5" r="10.5" fill="{LAMP}"/>'
        + text(points, 82, 18.5 + size * 0.36, size)
        + set_lines(lines, 82 if tall else 66),
    )


def action_cards(material: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """A game's Action Cards by id, each with both its drawings and its highlighted code."""
    return {
        action["id"]: {
            "kind": action["kind"],
            "points": action["points"],
            "title": action.get("title", ""),
            "face": list(action.get("face", ())),
            "concept": action.get("concept"),
            "level": action.get("level"),
            "code": action["code"],
            "svg": str(action_card(action)),
            "tall": str(action_card(action, tall=True)),
            "lines": code_lines(action["code"]),
        }
        for action in material.get("actions", ())
    }
