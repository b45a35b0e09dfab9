"""The cards of a CODR deck."""

import re
from collections.abc import Iterator, Mapping

from cobblekey import art
from cobblekey.art import scenes
from cobblekey.art.actions import KEYWORDS
from cobblekey.art.lettering import SHAPES, ems
from cobblekey.cards.deck import ActionCard, Deck, read_deck, standard_deck
from cobblekey.cards.numbers import ASTERISK, COLOURS
from cobblekey.cards.translation import translated_card
from cobblekey.core.direction import reads_right_to_left
from cobblekey.core.errors import BadSetup
from cobblekey.printing import pieces
from cobblekey.printing.components import Components, Picture
from cobblekey.printing.listing import listings
from cobblekey.printing.sheets import (
    POKER,
    ActionFront,
    Card,
    ExtraBack,
    FaceLine,
    sheets,
    usual_caption,
)
from cobblekey.printing.style import Size, Style
from cobblekey.printing.typesetter import one_line, typeset

MAX_CARDS = 2000
CODE_BOX = Size(78.5, 39)
"""An Action Card is printed in landscape, which lets a line of code be a third larger."""

_SHAPE = re.compile(f"([{''.join(SHAPES)}])")
_MAX_TITLE_EMS = 20


def components(material: object, style: Style, backs: bool) -> Components:
    deck = standard_deck() if material is None else read_deck(material)
    caption = usual_caption(style, backs)
    return Components(
        name="" if material is None else one_line(deck.name),
        sheets=list(sheets(_cards(deck, style), POKER, style, caption, backs=backs)),
        facts={"number": deck.points["b0"], "asterisk": deck.points[ASTERISK]},
        pictures=_pictures(style.low_ink),
    )


def authored_cards_pdf(
    material: object, authors: Mapping[str, str], style: Style, *, backs: bool
) -> bytes:
    """A deck's Action Cards alone. ``authors`` has a name for each, by id."""
    deck = read_deck(material)
    back = pieces.pile_back("action", style.say("sheet.back.action"), style.low_ink)
    cards: list[Card] = []
    extras: list[Card] = []
    for action in sorted(deck.actions.values(), key=_in_reading_order):
        front, *rest = _fronts(action, len(extras) + 1, style)
        name = one_line(authors[action.id])
        front["title"] = front["title"] or _title_lines(action.id)
        front["face"] = [[("words", style.say("invent.by", name=name))]]
        cards.append(Card(front, back))
        extras += [Card(more, _extra_back(more["id"], style)) for more in rest]
    pages = sheets(cards + extras, POKER, style, usual_caption(style, backs), backs=backs)
    return typeset("cards_only", style, {"title": one_line(deck.name), "sheets": list(pages)})


def _pictures(low_ink: bool) -> dict[str, Picture]:
    suits = [f"{colour[0]}{value}" for colour, value in zip(COLOURS, (0, 3, 5, 7), strict=True)]
    hand = scenes.row([pieces.number(card, low_ink, tall=True) for card in (*suits, ASTERISK)])
    run = {(x, 0): pieces.number(card, low_ink) for x, card in enumerate(("b1", "g3", "r6"))}
    run[3, 0] = pieces.action("W1", "while", 2, low_ink)
    return {"cards": Picture(hand, 21), "runs": Picture(scenes.grid(run, [(3, 0)]), 15)}


def _cards(deck: Deck, style: Style) -> list[Card]:
    """Number Cards, Action Cards, and then the extra cards that hold the rest of long code."""
    back = pieces.pile_back("number", style.say("sheet.back.number"), style.low_ink)
    fronts = {card: pieces.number(card, style.low_ink, tall=True) for card in set(deck.numbers)}
    cards = [Card(fronts[card], back) for card in sorted(deck.numbers, key=_asterisks_last)]
    back = pieces.pile_back("action", style.say("sheet.back.action"), style.low_ink)
    extras: list[Card] = []
    # Copies of a card share its listing and its extra cards.
    by_design: dict[ActionCard, ActionFront] = {}
    for action in sorted(deck.actions.values(), key=_in_reading_order):
        design = action._replace(id="")
        if design not in by_design:
            by_design[design], *rest = _fronts(action, len(extras) + 1, style)
            extras += [Card(front, _extra_back(front["id"], style)) for front in rest]
        front = by_design[design].copy()
        front["id"] = action.id
        front["title"] = front["title"] or _title_lines(action.id)
        cards.append(Card(front, back))
        if len(cards) + len(extras) > MAX_CARDS:
            break
    if len(cards) + len(extras) > MAX_CARDS:
        raise BadSetup("print_too_many", limit=MAX_CARDS)
    return cards + extras


def _asterisks_last(card: str) -> tuple[bool, str]:
    return card == ASTERISK, card


def _in_reading_order(action: ActionCard) -> tuple[int, int, str]:
    return list(KEYWORDS).index(action.kind), len(action.id), action.id


def _fronts(action: ActionCard, first_extra: int, style: Style) -> Iterator[ActionFront]:
    """The card itself, then any extra cards, which are numbered from ``first_extra``."""
    translated = translated_card(action.to_json(), style.language)
    title = "" if style.code_only else one_line(translated["title"])
    face = [] if style.code_only else translated["face"]
    takes = "one" if action.takes_one else "many"
    parts = listings(action.code, CODE_BOX)
    for index, part in enumerate(parts):
        extra = index > 0
        onward = index + 1 < len(parts)
        if extra:
            name = style.say("sheet.extra.name", number=first_extra + index - 1)
            heading = title or action.id
        else:
            name = action.id
            heading = title
        if onward:
            note = style.say("sheet.extra.onward", number=first_extra + index)
        else:
            note = style.say(f"sheet.takes_{takes}", kind=action.kind)
        yield {
            "extra": extra,
            "id": name,
            "keyword": KEYWORDS[action.kind],
            "points": str(action.points),
            "title": _title_lines(heading),
            "title_rtl": reads_right_to_left(heading),
            "code": part,
            "note": note,
            "onward": onward,
            "face": [] if len(parts) > 1 else [_face_line(line) for line in face],
            "face_rtl": reads_right_to_left(" ".join(face)),
        }


def _title_lines(title: str) -> list[str]:
    """A long title is broken in two, at a space near its middle if there is one."""
    if ems(title) <= _MAX_TITLE_EMS:
        return [title] if title else []
    middle = len(title) // 2
    spaces = [at for at in range(middle - 8, middle + 9) if title[at : at + 1] == " "]
    cut = min(spaces, key=lambda at: abs(at - middle), default=middle)
    return [title[:cut], title[cut:].lstrip()]


def _face_line(line: str) -> FaceLine:
    return [
        ("shape", art.shape(SHAPES[piece])) if piece in SHAPES else ("words", piece)
        for piece in _SHAPE.split(one_line(line))
        if piece
    ]


def _extra_back(name: str, style: Style) -> ExtraBack:
    return {"heading": name, "words": style.say("sheet.extra.back")}
