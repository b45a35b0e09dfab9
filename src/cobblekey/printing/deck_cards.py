"""The cards of a CODR deck."""

import re
from collections.abc import Iterator
from typing import Any

from cobblekey import art
from cobblekey.art.actions import KEYWORDS
from cobblekey.art.lettering import SHAPES, ems
from cobblekey.cards.deck import ActionCard, Deck
from cobblekey.cards.numbers import ASTERISK
from cobblekey.cards.wording import translated_card
from cobblekey.core.errors import BadSetup
from cobblekey.printing import pieces
from cobblekey.printing.listing import listings
from cobblekey.printing.sheets import Card
from cobblekey.printing.style import Size, Style
from cobblekey.printing.typeset import one_line

MAX_CARDS = 2000
CODE_BOX = Size(78.5, 39)
"""An Action Card is read along its length, which lets a line of code be a third larger."""

_SHAPE = re.compile(f"([{''.join(SHAPES)}])")
_TITLE_EMS = 20


def deck_cards(deck: Deck, style: Style) -> list[Card]:
    """Number Cards, Action Cards, and then the extra cards that hold the rest of long code."""
    back = pieces.pile_back("number", style.say("sheet.back.number"), style.low_ink)
    fronts = {card: pieces.number(card, style.low_ink, tall=True) for card in set(deck.numbers)}
    cards = [Card(fronts[card], back) for card in sorted(deck.numbers, key=_asterisks_last)]
    back = pieces.pile_back("action", style.say("sheet.back.action"), style.low_ink)
    extras: list[Card] = []
    # Copies of a card share its listing and its extra cards.
    by_design: dict[ActionCard, dict[str, Any]] = {}
    for action in sorted(deck.actions.values(), key=_in_reading_order):
        design = action._replace(id="")
        if design not in by_design:
            by_design[design], *rest = _fronts(action, len(extras) + 1, style)
            extras += [Card(front, _extra_back(front["id"], style)) for front in rest]
        front = by_design[design] | {"id": action.id}
        cards.append(Card(front | {"title": front["title"] or _title_lines(action.id)}, back))
        if len(cards) + len(extras) > MAX_CARDS:
            break
    if len(cards) + len(extras) > MAX_CARDS:
        raise BadSetup("print_too_many", limit=MAX_CARDS)
    return cards + extras


def _asterisks_last(card: str) -> tuple[bool, str]:
    return card == ASTERISK, card


def _in_reading_order(action: ActionCard) -> tuple[int, int, str]:
    return list(KEYWORDS).index(action.kind), len(action.id), action.id


def _fronts(action: ActionCard, first_extra: int, style: Style) -> Iterator[dict[str, Any]]:
    worded = translated_card(action._asdict(), style.language)
    title = one_line(worded["title"])
    takes = "one" if action.takes_one else "many"
    parts = listings(action.code, CODE_BOX)
    for at, part in enumerate(parts):
        onward = at + 1 < len(parts)
        yield {
            "extra": at > 0,
            "id": style.say("sheet.extra.name", number=first_extra + at - 1) if at else action.id,
            "keyword": KEYWORDS[action.kind],
            "points": str(action.points),
            "title": _title_lines(title or (action.id if at else "")),
            "code": part,
            "note": style.say("sheet.extra.onward", number=first_extra + at)
            if onward
            else style.say(f"sheet.takes_{takes}", kind=action.kind),
            "onward": onward,
            "face": [] if len(parts) > 1 else [_face_line(line) for line in worded["face"]],
        }


def _title_lines(title: str) -> list[str]:
    if ems(title) <= _TITLE_EMS:
        return [title] if title else []
    middle = len(title) // 2
    spaces = [at for at in range(middle - 8, middle + 9) if title[at : at + 1] == " "]
    cut = min(spaces, key=lambda at: abs(at - middle), default=middle)
    return [title[:cut], title[cut:].lstrip()]


def _face_line(line: str) -> list[tuple[str, object]]:
    return [
        ("shape", art.shape(SHAPES[piece])) if piece in SHAPES else ("words", piece)
        for piece in _SHAPE.split(one_line(line))
        if piece
    ]


def _extra_back(name: str, style: Style) -> dict[str, Any]:
    return {"heading": name, "words": style.say("sheet.extra.back")}
