"""The encoder for Cobble the Code. The table has no edge, so it is a list and not a grid."""

from collections.abc import Sequence
from functools import lru_cache

from cobblekey.adapters.draft import Steps
from cobblekey.adapters.encoders.base import Parts, Ranges, Shapes
from cobblekey.adapters.encoders.cards import DONE, NUMBERS, CardEncoder
from cobblekey.cards.hands import FULL_HAND, PILES
from cobblekey.core.move import Move
from cobblekey.core.state import View
from cobblekey.games.cobble.grid import cell_name
from cobblekey.games.cobble.notation import places_of
from cobblekey.games.cobble.rules import IDLE_ROUNDS_WITH_PILES, Cobble

_PLACE = 4
"""Columns that say where a card is: on the table, open to challenge, x, y."""


@lru_cache(maxsize=8192)
def _point(cell: int) -> tuple[int, int]:
    x, y = cell_name(cell).split(",")
    return int(x), int(y)


class CobbleEncoder(CardEncoder):
    max_steps = FULL_HAND + 5
    pictured_fields = ("table", "runs")

    def __init__(self, rules: Cobble) -> None:
        numbers, actions = len(rules.deck.numbers), len(rules.deck.actions)
        # Even every card in one line from 0,0 stays within this.
        reach = range(1 - numbers - actions, numbers + actions)
        steps = [
            *("lay", "replace", "exchange", "right", "down", *PILES),
            *(f"draw {count}" for count in range(FULL_HAND + 1)),
            *(f"{axis}={at}" for axis in "xy" for at in reach),
        ]
        shapes: Shapes = {
            "table_actions": (actions, _PLACE),
            "table_numbers": (numbers, _PLACE + len(NUMBERS)),
        }
        super().__init__(rules, steps, shapes)

    def _spell(self, move: Move) -> Steps:
        verb, parts = move.verb, move.parts
        if verb == "draw":
            names = [f"draw {parts[0]}"]
        elif verb in ("lay", "replace"):
            cell, _, card = parts[0].partition("=")
            x, _, y = cell.partition(",")
            names = [verb, f"x={x}", f"y={y}", card]
            # A lay's cards fill the empty cells of one line in order, so one cell places them all.
            if len(parts) > 1:
                names.append("down" if parts[1].startswith(f"{x},") else "right")
                names += [part.partition("=")[2] for part in parts[1:]]
            if verb == "lay":
                names.append(DONE)
        else:
            names = [verb, *parts]
        return tuple([self.step[word] for word in names])

    def _ranges(self, max_moves: int) -> Ranges:
        numbers, actions = len(self._deck.numbers), len(self._deck.actions)
        # Each card is laid once, but an Asterisk may come back for each card that replaces one.
        max_plays = min(2 * numbers + actions, max_moves)
        # A card counts in one run at most for each of the four directions.
        max_points = 4 * self._points_of_all()
        reach = numbers + actions
        least, most = [0, 0, -reach, -reach], [1, 1, reach, reach]
        return {
            **self._card_ranges(FULL_HAND, max_plays, max_plays * max_points),
            "points": (0, max_points),
            "idle": (0, IDLE_ROUNDS_WITH_PILES * self.rules.players),
            "table_actions": (least, most),
            "table_numbers": (least + [0] * len(NUMBERS), most + [1] * len(NUMBERS)),
        }

    def _fill(self, parts: Parts, view: View, seats: Sequence[int]) -> None:
        super()._fill(parts, view, seats)
        pending = view.observation.pending
        pending_cards = places_of(pending.move) if pending else {}
        numbers = parts["table_numbers"]
        row = 0
        for is_pending, cards in ((False, view.observation.face_up.table), (True, pending_cards)):
            for cell, card in sorted(cards.items()):
                place = (not is_pending, is_pending, *_point(cell))
                if card in NUMBERS:
                    numbers[row, :_PLACE] = place
                    numbers[row, _PLACE + NUMBERS[card]] = 1
                    row += 1
                else:
                    parts["table_actions"][self.action[card]] = place

    def picture(self, view: View) -> list[str]:
        cards = {_point(cell): card for cell, card in view.observation.face_up.table.items()}
        if not cards:
            return []
        xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*cards, strict=True))
        rows = [["", *xs], *([y, *(cards.get((x, y), ".") for x in xs)] for y in ys)]
        return [" ".join(f"{item:>3}" for item in row) for row in rows]
