"""A simulated child's own reading of a card: its code is run by Python, and not by the referee."""

import textwrap
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from cobblekey.cards.deck import Deck
from cobblekey.cards.position import Run

COLOURS = {"b": "blue", "g": "green", "r": "red", "y": "yellow"}
FACES = [f"{colour}{value}" for colour in COLOURS for value in range(8)]
ASTERISK = "*"
SLIP_RATE = 0.1


class Card(NamedTuple):
    colour: str
    value: int


@cache
def _function(code: str, parameter: str) -> Callable[[object], object]:
    names = {}
    exec(f"def solve({parameter}):\n{textwrap.indent(code, '    ')}", names)  # noqa: S102
    return names["solve"]


@lru_cache(maxsize=100_000)
def solves(code: str, kind: str, run: tuple[str, ...]) -> bool:
    """Whether a run with no Asterisk solves the card."""
    cards = [Card(COLOURS[face[0]], int(face[1])) for face in run]
    try:
        if kind in ("condition", "switch"):
            return len(cards) == 1 and bool(_function(code, "card")(cards[0]))
        return bool(_function(code, "cards")(cards))
    except (LookupError, ArithmeticError):
        return False


def all_solved(deck: Deck, runs: Sequence[Run], chosen: Mapping[int, str]) -> bool:
    """Whether one face for each Asterisk suits every run. ``chosen`` has those fixed, by place."""
    if not runs:
        return True
    run, *rest = runs
    action = deck.actions[run.action]
    placed = list(zip(run.places, run.cards, strict=True))
    free = [place for place, card in placed if card == ASTERISK and place not in chosen]
    for faces in product(FACES, repeat=len(free)):
        trial = {**chosen, **dict(zip(free, faces, strict=True))}
        cards = tuple(trial.get(place, card) for place, card in placed)
        if solves(action.code, action.kind, cards) and all_solved(deck, rest, trial):
            return True
    return False
