"""Action Cards: the short face that lies on the table, and all that a page needs to show a deck."""

from collections.abc import Mapping
from functools import partial
from typing import NotRequired

from typing_extensions import ReadOnly, TypedDict

from cobblekey.art.code import code_lines
from cobblekey.art.drawing import CODE_FONT, CREAM, INK, LAMP, VIOLET, Drawing, slab, text
from cobblekey.art.lettering import ROOM, set_lines, truncate, wrap
from cobblekey.cards.deck import ActionCardJson, action_entries
from cobblekey.core.direction import in_code_order, reads_right_to_left

KEYWORDS = {
    "condition": "if",
    "switch": "match",
    "for": "for",
    "while": "while",
    "data": "[ ]",
    "function": "def",
}

_MAX_LINES = 7
_MAX_SIGNED_LINES = 4
_SIGNATURE_SIZE = 10
_MAX_COLUMNS = 44
_LETTER_EMS = 0.6


class DrawableAction(TypedDict):
    """The fields that a drawing reads. With no face or title it needs ``id`` and ``code``."""

    kind: ReadOnly[str]
    points: ReadOnly[int]
    id: ReadOnly[NotRequired[str]]
    title: ReadOnly[NotRequired[str]]
    face: ReadOnly[NotRequired[list[str]]]
    code: ReadOnly[NotRequired[str]]


class ActionCardArt(TypedDict):
    """An Action Card as a page shows it: its fields, four SVG drawings and its code as HTML."""

    kind: str
    points: int
    title: str
    face: list[str]
    concept: str | None
    level: int | None
    code: str
    svg: str
    tall: str
    code_svg: str
    code_tall: str
    lines: list[str]
    author: NotRequired[str]
    """At a class's table, the nickname of the pupil who wrote it."""


def action_card(
    action: DrawableAction, *, tall: bool = False, code: bool = False, author: str = ""
) -> Drawing:
    """One entry of a deck's ``actions``. With no face it shows its title, or else its code.

    With ``code`` it shows its id and its code in small print, so that no face reveals the answer.
    """
    if code or not (action.get("face") or action.get("title")):
        content = _small_print(action, tall, _MAX_SIGNED_LINES if author else _MAX_LINES)
    else:
        lines = action.get("face") or wrap(action["title"])
        content = set_lines(lines, 82 if tall else 66)
    blank = slab(CREAM, "#C4AE85", tall=tall)
    points = str(action["points"])
    size = min(17, 26 // len(points))
    return Drawing(
        blank.width,
        blank.height,
        f'{blank.body}<path d="M4 33V16Q4 4 16 4H84Q96 4 96 16V33Z" fill="{VIOLET}"/>'
        + text(
            KEYWORDS[action["kind"]], 10, 24, 17, "#fff", weight=700, anchor="start", font=CODE_FONT
        )
        + f'<circle cx="82" cy="18.5" r="10.5" fill="{LAMP}"/>'
        + text(points, 82, 18.5 + size * 0.36, size)
        + content
        + _signature(author, blank.height),
    )


def _signature(author: str, height: float) -> str:
    if not author:
        return ""
    name = truncate(author, _SIGNATURE_SIZE * 1.1)
    right_to_left = reads_right_to_left(name)
    return text(name, 50, height - 15, _SIGNATURE_SIZE, VIOLET, right_to_left=right_to_left)


def _small_print(action: DrawableAction, tall: bool, max_lines: int) -> str:
    lines = [line[:_MAX_COLUMNS] for line in action["code"].expandtabs(4).split("\n")]
    lines = lines[:max_lines]
    size = round(min(5.5, ROOM / _LETTER_EMS / max(1, *map(len, lines))), 1)
    top = 72 if tall else 58
    leading = 8.5 if tall else 6
    printed = [set_lines([action["id"]], 51 if tall else 44)]
    for row, line in enumerate(lines):
        left = round(6 + (len(line) - len(line.lstrip())) * size * _LETTER_EMS, 1)
        baseline = top + row * leading
        shown = in_code_order(line.strip())
        printed.append(text(shown, left, baseline, size, INK, anchor="start", font=CODE_FONT))
    return "".join(printed)


def action_cards(material: Mapping[str, object]) -> dict[str, ActionCardArt]:
    """A game's Action Cards by id, each with its drawings and its highlighted code."""
    return {action["id"]: _art(action) for action in action_entries(material)}


def _art(action: ActionCardJson) -> ActionCardArt:
    # A deck has no authors. A class adds them when it has a table's cards drawn.
    author = str(action.get("author", ""))
    draw = partial(action_card, action, author=author)
    art: ActionCardArt = {
        "kind": action["kind"],
        "points": action["points"],
        "title": action.get("title", ""),
        "face": list(action.get("face", ())),
        "concept": action.get("concept"),
        "level": action.get("level"),
        "code": action["code"],
        "svg": str(draw()),
        "tall": str(draw(tall=True)),
        "code_svg": str(draw(code=True)),
        "code_tall": str(draw(tall=True, code=True)),
        "lines": code_lines(action["code"]),
    }
    if author:
        art["author"] = author
    return art
