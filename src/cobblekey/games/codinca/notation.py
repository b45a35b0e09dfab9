"""Reading a move, in any letter case, spacing or cell order."""

from collections.abc import Sequence

from cobblekey.core.errors import IllegalMove, MalformedMove, excerpt
from cobblekey.core.move import Move
from cobblekey.games.codinca.actions import BASICS, END, SHIFTS, SIDES
from cobblekey.games.codinca.board import CELLS

_EXAMPLES = {
    "switch": "switch a1 b2",
    "flip": "flip c3",
    "push": "push T7 2 left",
    "rotate": "rotate T7 a1 cw",
    "trap": "trap T7 south",
    "end": "end",
}


def parse(notation: str, cards: Sequence[str]) -> Move:
    words = notation.lower().split()
    match words:
        case ["end"]:
            return END
        case ["flip", cell] if cell in CELLS:
            return BASICS[cell,].move
        case ["switch", one, other] if one in CELLS and other in CELLS:
            pair = tuple(sorted((one, other)))
            if pair not in BASICS:
                raise IllegalMove("codinca_not_neighbours", cells=list(pair))
            return BASICS[pair].move
        case [verb, card, place, way] if (verb, place, way) in SHIFTS:
            return Move(verb, (_spelling(card, cards), place, way))
        case ["trap", card, side] if side in SIDES:
            return Move("trap", (_spelling(card, cards), side))
        case [verb, *_] if verb in _EXAMPLES:
            raise MalformedMove("codinca_notation", text=excerpt(notation), example=_EXAMPLES[verb])
    raise MalformedMove("not_a_move", text=excerpt(notation))


def _spelling(word: str, cards: Sequence[str]) -> str:
    for card in cards:
        if card.lower() == word:
            return card
    raise IllegalMove("codinca_card_not_held", card=excerpt(word.upper(), 20))
