"""The two pages that come with the cards: a rules sheet and a score pad.

The rules are the messages ``sheet.rules.SECTION.*``, in their order. ``title`` heads a section, a
name that starts with ``step`` is numbered, and any other is a paragraph.
"""

from collections.abc import Mapping
from typing import Any

from cobblekey import art
from cobblekey.art import Drawing, scenes
from cobblekey.art.tiles import ELEMENTS
from cobblekey.cards.deck import Deck
from cobblekey.cards.numbers import ASTERISK, COLOURS
from cobblekey.core.messages import catalogue
from cobblekey.games.codinca.board import write_board
from cobblekey.games.codinca.keys import GROUPS, group_of
from cobblekey.games.codinca.material import Material
from cobblekey.printing import pieces
from cobblekey.printing.style import Style

# The left column, then the right.
_SECTIONS = {
    "cobble": ("cards solving deal runs", "turn score challenge cobble_end"),
    "league": ("cards solving teams", "league_turn silence challenge league_end"),
    "codinca": ("temple keys", "actions spirits claim no_undo codinca_end"),
}
_SIDES = {"cobble": ("player", 6), "league": ("team", 3)}
_TURNS = 22
_CODINCA_GAMES = 6


def rules_sheet(game: str, material: Deck | Material, style: Style) -> dict[str, Any]:
    facts: dict[str, int] = {}
    if isinstance(material, Deck):
        facts = {"number": material.points["b0"], "asterisk": material.points[ASTERISK]}
        pictures = _card_pictures(style)
    else:
        pictures = _codinca_pictures(material, style)
    return {
        "title": style.say("rulebook.page.title", game=game),
        "lead": style.say(f"sheet.aim.{game}"),
        "emblem": None if style.low_ink else art.emblem(game),
        "columns": [
            [_section(name, facts, style) | pictures.get(name, {}) for name in column.split()]
            for column in _SECTIONS[game]
        ],
        "credit": f"{style.say(f'rulebook.credit.{game}')} {style.say('sheet.unofficial')}",
    }


def score_pad(game: str, style: Style) -> dict[str, Any]:
    """Tables whose first column is filled in."""
    if game == "codinca":
        # A player's name, and a box to tick for each key.
        heads = [style.say("sheet.pad.name"), *(style.say(f"codinca.group.{g}") for g in GROUPS)]
        rows = [style.say(f"element.{name}") for name in ELEMENTS]
        tables = [
            {"heads": [style.say("sheet.pad.game", number=n + 1), *heads], "rows": rows}
            for n in range(_CODINCA_GAMES)
        ]
    else:
        side, count = _SIDES[game]
        heads = [style.say(f"sheet.pad.{side}", number=n + 1) for n in range(count)]
        turns = map(str, range(1, _TURNS + 1))
        rows = [style.say("sheet.pad.name"), *turns, style.say("sheet.pad.total")]
        tables = [{"heads": [style.say("sheet.pad.turn"), *heads], "rows": rows}]
    return {
        "title": style.say("sheet.pad.title", game=game),
        "lead": style.say(f"sheet.pad.{game}"),
        "tables": tables,
    }


def _section(name: str, facts: Mapping[str, int], style: Style) -> dict[str, Any]:
    prefix = f"sheet.rules.{name}."
    names = [key.removeprefix(prefix) for key in catalogue() if key.startswith(prefix)]
    return {
        "title": style.say(prefix + "title"),
        "passages": [
            # Every second part is bold.
            {
                "step": each.startswith("step"),
                "parts": style.say(prefix + each, **facts).split("**"),
            }
            for each in names
            if each != "title"
        ],
    }


def _picture(drawing: Drawing, height: float) -> dict[str, Any]:
    return {"picture": drawing, "height": height}


def _card_pictures(style: Style) -> dict[str, dict[str, Any]]:
    low_ink = style.low_ink
    suits = [f"{colour[0]}{value}" for colour, value in zip(COLOURS, (0, 3, 5, 7), strict=True)]
    hand = scenes.row([pieces.number(card, low_ink, tall=True) for card in (*suits, ASTERISK)])
    run = {(at, 0): pieces.number(card, low_ink) for at, card in enumerate(("b1", "g3", "r6"))}
    run[3, 0] = pieces.action("W1", "while", 2, low_ink)
    return {"cards": _picture(hand, 21), "runs": _picture(scenes.grid(run, [(3, 0)]), 15)}


def _is_mixed(key: str) -> bool:
    return "G" in key and "S" in key


def _codinca_pictures(material: Material, style: Style) -> dict[str, dict[str, Any]]:
    # The last of a group wins, so each sample shows both faces where any key does.
    samples = {group_of(key): key for key in sorted(material.keys, key=_is_mixed)}
    keys = [pieces.key(samples[group], style.low_ink) for group in GROUPS if group in samples]
    pictures = {"temple": _picture(pieces.board(write_board(material.layout), style.low_ink), 60)}
    return pictures | ({"keys": _picture(scenes.row(keys), 20)} if keys else {})
