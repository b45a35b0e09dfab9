"""Small Cobble positions, for puzzles to be set on."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from typing_extensions import TypedDict

from cobblekey.cards.deck import ActionCard, Deck
from cobblekey.cards.numbers import FACES
from cobblekey.cards.own_cards import own_deck
from cobblekey.core.move import Move
from cobblekey.games.cobble.grid import Layout, cell_name
from cobblekey.games.cobble.notation import places_of
from cobblekey.games.cobble.rules import Cobble
from cobblekey.learning.puzzles.runs import solving_lengths, solving_run
from cobblekey.learning.puzzles.worksheet import ActionDefinition


class CobblePosition(TypedDict):
    """A written position, as ``from_position`` takes it."""

    game: str
    to_move: int
    scores: list[int]
    actions: dict[str, ActionDefinition]
    table: dict[str, str]
    hands: list[list[str]]
    number_pile: list[str]
    action_pile: list[str]


@lru_cache(maxsize=4)
def puzzle_rules(deck: Deck) -> Cobble:
    return Cobble(2, {}, deck)


def correct_plays(deck: Deck, layout: Layout, hand: Iterable[str]) -> list[Move]:
    """Sorted, so that a seed does not depend on the order that the engine finds them in."""
    return sorted(puzzle_rules(deck).plays(layout, tuple(sorted(hand)), correct=True), key=str)


def random_layout(deck: Deck, actions: Iterable[str], rng: random.Random) -> Layout:
    """A correct table, on which each of some Action Cards is laid if it can be."""
    layout = Layout({})
    for action in actions:
        tree = deck.trees[action]
        run = solving_run(tree, rng, rng.choice(solving_lengths(tree, 3)))
        lays = [places_of(move) for move in correct_plays(deck, layout, (action, *run))]
        lays = [places for places in lays if action in places.values()]
        if lays:
            most = max(map(len, lays))
            laid = rng.choice([places for places in lays if len(places) == most])
            layout = Layout({**layout.table, **laid})
    return layout


def position_json(
    table: Mapping[int, str], hand: Iterable[str], deck: Deck | None = None
) -> CobblePosition:
    """The position with seat 0 to move. Seat 1 holds one card, so that the game is not over."""
    actions = (deck or own_deck()).actions
    held = sorted(hand)
    shown = [*table.values(), *held]
    return {
        "game": Cobble.game,
        "to_move": 0,
        "scores": [0, 0],
        "actions": {card: _definition(actions[card]) for card in sorted(shown) if card in actions},
        "table": {cell_name(cell): table[cell] for cell in sorted(table)},
        "hands": [held, [next(face for face in FACES if face not in shown)]],
        "number_pile": [],
        "action_pile": [],
    }


def could_be_dealt(deck: Deck, position: CobblePosition) -> bool:
    """Whether a deck has enough copies of every card on show."""
    shown = Counter([*position["table"].values(), *position["hands"][0]])
    return shown <= Counter([*deck.numbers, *deck.actions])


def _definition(card: ActionCard) -> ActionDefinition:
    return {
        "kind": card.kind,
        "points": card.points,
        "title": card.title,
        "face": list(card.face),
        "concept": card.concept,
        "level": card.level,
        "code": card.code,
    }
