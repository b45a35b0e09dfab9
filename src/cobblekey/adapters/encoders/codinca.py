"""The encoder for Codinca."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cobblekey.adapters.draft import Steps
from cobblekey.adapters.encoders.base import Encoder, Parts, Ranges, Shapes, numbered
from cobblekey.core.move import Move
from cobblekey.core.state import View
from cobblekey.games.codinca.actions import BASICS, END, SHIFTS, SIDES, trap_faces
from cobblekey.games.codinca.board import ELEMENTS, write_board
from cobblekey.games.codinca.dealing import SPIRITS_EACH
from cobblekey.games.codinca.keys import KEYS_TO_WIN
from cobblekey.games.codinca.position import STAGES
from cobblekey.games.codinca.rules import Codinca

_MASKS = len(ELEMENTS) + 1
_BOARDS = ("board", "last", "barred", "barred_left")


def _planes(masks: int, count: int) -> NDArray[np.uint8]:
    """Masks of 16 bits as 4×4 planes, indexed by row from the bottom and then by column."""
    packed = np.frombuffer(masks.to_bytes(2 * count, "little"), np.uint8)
    return np.unpackbits(packed, bitorder="little").reshape(count, 4, 4)


class CodincaEncoder(Encoder):
    max_steps = 2
    pictured_fields = ("board",)

    def __init__(self, rules: Codinca) -> None:
        self._setup = rules.setup
        material = rules.setup.material
        self._key, self._card = numbered(material.keys), numbered(material.cards)
        seats, keys, cards = rules.players, len(self._key), len(self._card)
        whole = [*(basic.move for basic in BASICS.values()), END]
        uses = [*SHIFTS, *(("trap", side) for side in SIDES)]
        shapes: Shapes = {
            **dict.fromkeys(_BOARDS, (_MASKS, 4, 4)),
            "used": (4, 4),
            "stage": (len(STAGES),),
            "idle": (1,),
            "keys": (keys,),
            "claimed": (seats, keys),
            "ruled_out": (seats, keys),
            "spirits": (cards,),
            "spirit_counts": (seats,),
            "traps": (cards, 2, 4, 4),
        }
        steps = [*map(str, whole), *material.cards, *map(" ".join, uses)]
        super().__init__(rules, steps, [*material.keys, *material.cards], shapes)
        self._spellings: dict[tuple[str, tuple[str, ...]], Steps] = {
            (move.verb, move.parts): (self.step[str(move)],) for move in whole
        }
        for verb, *parts in uses:
            use = self.step[" ".join([verb, *parts])]
            for card in material.cards:
                self._spellings[verb, (card, *parts)] = self.step[card], use

    def _spell(self, move: Move) -> Steps:
        return self._spellings[move.verb, move.parts]

    def _ranges(self, max_moves: int) -> Ranges:
        return {
            "scores": (0, KEYS_TO_WIN),
            "points": (0, 1),
            "idle": (0, self._setup.stall_turns or max_moves),
            "spirit_counts": (0, SPIRITS_EACH),
        }

    def _fill_fixed(self, parts: Parts) -> None:
        if not self._setup.blind_traps:
            for row, pattern in enumerate(self._setup.material.traps):
                gold, stone = trap_faces(pattern, "south")
                parts["traps"][row] = _planes(gold | (stone << 16), 2)

    def _fill(self, parts: Parts, view: View, seats: Sequence[int]) -> None:
        known = view.observation.known
        owned = [ELEMENTS.index(self._setup.elements[seat]) for seat in seats]
        order = owned + [mask for mask in range(_MASKS) if mask not in owned]
        difference, _, left = known.barred or (0, 0, 0)
        boards = known.board, known.difference, difference, left
        for name, masks in zip(_BOARDS, boards, strict=True):
            if masks:
                parts[name][:] = _planes(masks, _MASKS)[order]
        parts["used"][:] = _planes(known.used, 1)[0]
        parts["stage"][STAGES.index(known.stage)] = 1
        parts["idle"][0] = known.idle
        for key in known.cards.keys[seats[0]]:
            parts["keys"][self._key[key]] = 1
        for card in known.cards.spirits[seats[0]]:
            parts["spirits"][self._card[card]] = 1
        for row, seat in enumerate(seats):
            parts["spirit_counts"][row] = view.observation.spirit_counts[seat]
            for key in known.cards.claimed[seat]:
                parts["claimed"][row, self._key[key]] = 1
            for key in known.cards.ruled_out[seat]:
                parts["ruled_out"][row, self._key[key]] = 1

    def picture(self, view: View) -> list[str]:
        rows = zip("4321", write_board(view.observation.known.board), strict=True)
        return [*(f"{name} {' '.join(tiles)}" for name, tiles in rows), "  a b c d"]
