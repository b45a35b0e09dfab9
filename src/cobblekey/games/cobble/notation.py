"""Cobble's moves as text."""

import re
from collections.abc import Callable, Mapping

from cobblekey.cards.hands import PILES
from cobblekey.cards.rules import BARE_MOVES
from cobblekey.core.errors import IllegalMove, MalformedMove, excerpt
from cobblekey.core.move import Move
from cobblekey.games.cobble.grid import cell_name, read_cell

_LOOSE_SIGNS = re.compile(r"\s*([,=])\s*")
_COUNT = re.compile(r"\d{1,3}", re.ASCII)


def read_move(notation: str, read_card: Callable[[str], str]) -> Move:
    verb, *words = _LOOSE_SIGNS.sub(r"\1", notation).split() or [""]
    match verb.lower(), words:
        case bare, [] if bare in BARE_MOVES:
            return BARE_MOVES[bare]
        case ("lay", [_, *_]) | ("replace", [_]):
            return placing(verb.lower(), read_places(words, read_card))
        case "exchange", [card, pile] if pile.lower() in PILES:
            return Move("exchange", (read_card(card), pile.lower()))
        case "draw", [_, _] if all(map(_COUNT.fullmatch, words)):
            return Move("draw", tuple(map(int, words)))
    raise MalformedMove("not_a_move", text=excerpt(notation))


def read_places(words: list[str], read_card: Callable[[str], str] = str) -> dict[int, str]:
    places: dict[int, str] = {}
    for word in words:
        name, equals, card = word.partition("=")
        cell = read_cell(name)
        if cell is None or not equals:
            raise MalformedMove("cobble_not_a_place", text=excerpt(word))
        if cell in places:
            raise IllegalMove("cobble_cell_twice", cells=[cell_name(cell)])
        places[cell] = read_card(card.strip())
    return places


def placing(verb: str, places: Mapping[int, str], points: int = 0) -> Move:
    parts = tuple(f"{cell_name(cell)}={places[cell]}" for cell in sorted(places))
    return Move(verb, parts, points)


def places_of(move: Move) -> dict[int, str]:
    """The card that a lay or a replace puts in each cell."""
    return read_places(list(move.parts))
