"""A whole moment of a game as one picture, for notebooks. It draws only what its views show."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cobblekey.art import scenes
from cobblekey.art.actions import action_card
from cobblekey.art.drawing import CREAM, LAMP, Drawing, slab, stored, text
from cobblekey.art.lettering import ems
from cobblekey.art.numbers import number_card
from cobblekey.art.patterns import key_pattern, trap_pattern
from cobblekey.art.tiles import tile
from cobblekey.core.messages import say
from cobblekey.core.state import View

Seen = Mapping[str, Any]
"""A view as JSON."""

_CLOTH = "#1F4D43"
_MARGIN = 24
_LETTERS = 30
_PIXELS_A_UNIT = 0.5
_KEY_BACK = Drawing(100, 106, slab("#8A6D3B", "#5C4620").body + text("?", 50, 68, 50, CREAM))
_SPIRIT_BACK = Drawing(
    100, 140, slab("#2E8C83", "#14504A", tall=True).body + text("?", 50, 85, 50, CREAM)
)


def picture(views: Sequence[View]) -> str:
    """An SVG document. The hands of seats that have no view here lie face down."""
    seen = {view.seat: view.to_json() for view in views}
    public = seen[views[0].seat]
    lay_out = _codinca if public["game"] == "codinca" else _card_game
    parts, top, width = [], float(_MARGIN), 0.0
    for band in lay_out(public, seen):
        parts.append(band.at(_MARGIN, top))
        top, width = top + band.height, max(width, band.width)
    width, height = width + 2 * _MARGIN, top + _MARGIN
    cloth = f'<rect width="{width:g}" height="{height:g}" rx="28" fill="{_CLOTH}"/>'
    size = f'width="{width * _PIXELS_A_UNIT:g}" height="{height * _PIXELS_A_UNIT:g}"'
    return str(Drawing(width, height, cloth + "".join(parts))).replace("<svg", f"<svg {size}", 1)


def _label(words: str, ink: str = CREAM) -> Drawing:
    lettered = text(words, 12, 44, _LETTERS, ink, weight=700, anchor="start")
    return Drawing(ems(words) * _LETTERS + 24, 52, lettered)


def _seat(public: Seen, seat: int, pieces: Sequence[Drawing]) -> Iterator[Drawing]:
    facts = {"seat": seat, "score": public["scores"][seat]}
    if seat in public["winners"]:
        yield _label(say("picture.winner", facts), LAMP)
    elif seat == public["to_move"] and not public["is_over"]:
        yield _label(say("picture.to_move", facts), LAMP)
    else:
        yield _label(say("picture.seat", facts))
    if pieces:
        yield scenes.row(pieces)


def _back(name: str) -> Drawing:
    back = stored(f"back-{name}")
    return back.scaled(100 / back.width)


def _card_game(public: Seen, seen: Mapping[int | None, Seen]) -> Iterator[Drawing]:
    actions = {action["id"]: action for action in public["material"]["actions"]}

    def face(card: str, tall: bool = False) -> Drawing:
        if card in actions:
            return action_card(actions[card], tall=tall)
        return number_card(card, tall=tall)

    pending = public["pending"] or {}
    waiting = pending.get("places", {})
    if table := public.get("table", {}) | waiting:
        pieces = {_cell(name): face(card) for name, card in table.items()}
        pieces |= {_cell(name): scenes.lit(face(card)) for name, card in waiting.items()}
        yield scenes.grid(pieces, [_cell(name) for name, card in table.items() if card in actions])
    if public.get("community"):
        yield scenes.row([face(card) for card in public["community"]])
    if "action" in pending:
        yield scenes.row([scenes.lit(face(c)) for c in (pending["action"], *pending["cards"])])
    yield _label(say("picture.piles", public["piles"]))
    for seat, held in enumerate(public["held"]):
        own = [face(card) for card in public["own"][seat]] if "own" in public else []
        if seat in seen:
            hand = [face(card, tall=True) for card in seen[seat]["hand"]]
        else:
            hand = [_back(pile) for pile, count in held.items() for _ in range(count)]
        yield from _seat(public, seat, own + hand)


def _cell(name: str) -> scenes.Cell:
    x, y = name.split(",")
    return int(x), int(y)


def _codinca(public: Seen, seen: Mapping[int | None, Seen]) -> Iterator[Drawing]:
    yield scenes.board(public["board"])
    traps, blind = public["material"]["traps"], public["options"]["blind_traps"]
    for seat, element in enumerate(public["elements"]):
        pieces = [tile(element, "gold")]
        pieces += [scenes.lit(key_pattern(key)) for key in public["claimed"][seat]]
        if seat in seen:
            pieces += map(key_pattern, seen[seat]["keys"])
        else:
            pieces += [_KEY_BACK] * (4 - public["scores"][seat])
        if seat in seen and not blind:
            pieces += [trap_pattern(traps[card]) for card in seen[seat]["spirits"]]
        else:
            pieces += [_SPIRIT_BACK] * public["spirit_counts"][seat]
        yield from _seat(public, seat, pieces)
