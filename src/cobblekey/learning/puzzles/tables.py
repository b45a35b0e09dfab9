"""Small Cobble tables of standard cards, for puzzles to be set on."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from cobblekey.cards.deck import KINDS, standard_deck
from cobblekey.cards.numbers import FACES
from cobblekey.core.move import Move
from cobblekey.games.cobble.grid import Layout, cell_name
from cobblekey.games.cobble.notation import places_of
from cobblekey.games.cobble.rules import Cobble
from cobblekey.learning.puzzles.runs import lengths, solving


@cache
def rules() -> Cobble:
    return Cobble.set_up(2, {})


def companions(card: str, level: int) -> list[str]:
    """The other cards that a puzzle may show: none harder, and none from later in the course."""
    actions = standard_deck().actions
    last = KINDS.index(actions[card].kind)
    return [
        other.id
        for other in actions.values()
        if other.id != card and other.level <= level and KINDS.index(other.kind) <= last
    ]


def plays(layout: Layout, hand: Iterable[str]) -> list[Move]:
    """Sorted, so that a seed does not depend on the order that the engine finds them in."""
    return sorted(rules().plays(layout, tuple(sorted(hand)), correct=True), key=str)


def grow(actions: Iterable[str], rng: random.Random) -> Layout:
    """A correct table, on which each of some Action Cards is laid if it can be."""
    layout = Layout({})
    for action in actions:
        run = solving(action, rng, rng.choice(lengths(action, 3)))
        lays = [places_of(move) for move in plays(layout, (action, *run))]
        if lays := [places for places in lays if action in places.values()]:
            most = max(map(len, lays))
            laid = rng.choice([places for places in lays if len(places) == most])
            layout = Layout({**layout.table, **laid})
    return layout


def written(table: Mapping[int, str], hand: Iterable[str]) -> dict[str, Any]:
    """The position with seat 0 to move. The other seat's card keeps the game from ending."""
    actions, held = standard_deck().actions, sorted(hand)
    shown = [*table.values(), *held]
    return {
        "game": "cobble",
        "to_move": 0,
        "scores": [0, 0],
        "actions": {card: _definition(card) for card in sorted(shown) if card in actions},
        "table": {cell_name(cell): table[cell] for cell in sorted(table)},
        "hands": [held, [next(face for face in FACES if face not in shown)]],
        "number_pile": [],
        "action_pile": [],
    }


def could_be_dealt(position: Mapping[str, Any]) -> bool:
    deck = standard_deck()
    shown = Counter([*position["table"].values(), *position["hands"][0]])
    return shown <= Counter([*deck.numbers, *deck.actions])


def _definition(card: str) -> dict[str, Any]:
    action = standard_deck().actions[card]
    parts = action._asdict() | {"face": list(action.face)}
    return {name: part for name, part in parts.items() if name != "id"}
