"""The rows of each game's notebook picture, from the top, given one or more views as JSON."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from cobblekey.art import scenes
from cobblekey.art.actions import action_card
from cobblekey.art.drawing import CREAM, LAMP, Drawing, slab, stored, text
from cobblekey.art.lettering import ems
from cobblekey.art.numbers import number_card
from cobblekey.art.patterns import key_pattern, trap_pattern
from cobblekey.art.tiles import tile
from cobblekey.core.json_types import ViewJson
from cobblekey.core.messages import say
from cobblekey.games.cobble.json_types import CobbleView
from cobblekey.games.codinca.json_types import CodincaView
from cobblekey.games.codinca.keys import GROUPS
from cobblekey.games.league.json_types import LeagueView

ViewLayout = Callable[[Sequence[Any]], Iterator[Drawing]]
"""Each layout takes its own game's ``view_type``."""

_FONT_SIZE = 30
_KEY_BACK = Drawing(100, 106, slab("#8A6D3B", "#5C4620").body + text("?", 50, 68, 50, CREAM))
_SPIRIT_BACK = Drawing(
    100, 140, slab("#2E8C83", "#14504A", tall=True).body + text("?", 50, 85, 50, CREAM)
)


def scores_only(views: Sequence[ViewJson]) -> Iterator[Drawing]:
    """For a game with no art: only what every game's view has."""
    for seat in range(views[0]["players"]):
        yield from _seat(views[0], seat, [])


def cobble(views: Sequence[CobbleView]) -> Iterator[Drawing]:
    public = views[0]
    pending = public["pending"]["places"] if public["pending"] else {}
    if table := public["table"] | pending:
        pieces = {_cell(name): _card(public, card) for name, card in table.items()}
        pieces |= {_cell(name): scenes.lit(_card(public, card)) for name, card in pending.items()}
        action_ids = {action["id"] for action in public["material"]["actions"]}
        action_cells = [_cell(name) for name, card in table.items() if card in action_ids]
        yield scenes.grid(pieces, action_cells)
    yield _label(say("picture.piles", public["piles"]))
    for seat in range(public["players"]):
        yield from _seat(public, seat, _hand(views, seat))


def league(views: Sequence[LeagueView]) -> Iterator[Drawing]:
    public = views[0]
    if public["community"]:
        yield scenes.row([_card(public, card) for card in public["community"]])
    if pending := public["pending"]:
        cards = [pending["action"], *pending["cards"]]
        yield scenes.row([scenes.lit(_card(public, card)) for card in cards])
    yield _label(say("picture.piles", public["piles"]))
    for seat, own in enumerate(public["own"]):
        yield from _seat(public, seat, [_card(public, card) for card in own] + _hand(views, seat))


def codinca(views: Sequence[CodincaView]) -> Iterator[Drawing]:
    public = views[0]
    by_seat = {view["seat"]: view for view in views}
    yield scenes.board(public["board"])
    for seat, element in enumerate(public["elements"]):
        pieces = [tile(element, "gold")]
        pieces += [scenes.lit(key_pattern(key)) for key in public["claimed"][seat]]
        if seat in by_seat:
            pieces += map(key_pattern, by_seat[seat]["keys"])
        else:
            pieces += [_KEY_BACK] * (len(GROUPS) - public["scores"][seat])
        if seat in by_seat and not public["options"]["blind_traps"]:
            traps = public["material"]["traps"]
            pieces += [trap_pattern(traps[card]) for card in by_seat[seat]["spirits"]]
        else:
            pieces += [_SPIRIT_BACK] * public["spirit_counts"][seat]
        yield from _seat(public, seat, pieces)


def _label(words: str, ink: str = CREAM) -> Drawing:
    body = text(words, 12, 44, _FONT_SIZE, ink, weight=700, anchor="start")
    return Drawing(ems(words) * _FONT_SIZE + 24, 52, body)


def _seat(public: ViewJson, seat: int, pieces: Sequence[Drawing]) -> Iterator[Drawing]:
    facts = {"seat": seat, "score": public["scores"][seat]}
    if seat in public["winners"]:
        yield _label(say("picture.winner", facts), LAMP)
    elif seat == public["to_move"] and not public["is_over"]:
        yield _label(say("picture.to_move", facts), LAMP)
    else:
        yield _label(say("picture.seat", facts))
    if pieces:
        yield scenes.row(pieces)


def _card(view: CobbleView | LeagueView, card: str, *, tall: bool = False) -> Drawing:
    for action in view["material"]["actions"]:
        if action["id"] == card:
            return action_card(action, tall=tall)
    return number_card(card, tall=tall)


def _hand(views: Sequence[CobbleView | LeagueView], seat: int) -> list[Drawing]:
    """Face up if the seat's own view is among ``views``, and else face down."""
    for view in views:
        if view["seat"] == seat:
            return [_card(view, card, tall=True) for card in view["hand"]]
    held = views[0]["held"][seat]
    return [_back("number")] * held["number"] + [_back("action")] * held["action"]


def _back(pile: str) -> Drawing:
    back = stored(f"back-{pile}")
    return back.scaled(100 / back.width)


def _cell(name: str) -> scenes.Cell:
    x, y = name.split(",")
    return int(x), int(y)
