"""Reading and writing the parts of a position's JSON that both card games have."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from cobblekey.cards.deck import MAX_CARDS, MAX_POINTS, ActionCard, Deck, read_action
from cobblekey.cards.hands import PILES, Cards, split
from cobblekey.cards.numbers import ASTERISK, NUMBER_PILE_CARDS
from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt

MAX_HAND = 12

_DEFAULTS = {
    "phase": "play",
    "idle": 0,
    "gone": [],
    "pending": None,
    "ending": None,
    "ignored": [],
    "deals": 1,
    "number_points": 1,
    "asterisk_points": 0,
}


def cards(value: object, field: str, allowed: Collection[str]) -> Cards:
    listed = tuple(validate.text(card, field) for card in validate.items(value, field))
    for card in listed:
        if card not in allowed:
            raise BadSetup("card_misplaced", field=field, card=excerpt(card))
    return listed


def hand(value: object, allowed: Collection[str]) -> Cards:
    held = cards(value, "hands", allowed)
    if len(held) > MAX_HAND:
        raise BadSetup("too_long", field="hands", limit=MAX_HAND)
    return tuple(sorted(held))


def counts(value: object, field: str) -> tuple[int, int]:
    """A view's count of Number Cards, and its count of Action Cards."""
    given = validate.mapping(value, field)
    numbers, actions = (validate.number(given.get(pile), field, 0, MAX_CARDS) for pile in PILES)
    return numbers, actions


def written(dumped: Mapping[str, object], deck: Deck) -> dict[str, Any]:
    """A position as a person would write it: with its cards' code, and no field at its default."""
    fields = {
        **dumped,
        "actions": {card.id: _definition(card) for card in deck.actions.values()},
        "number_points": deck.points["b0"],
        "asterisk_points": deck.points[ASTERISK],
    }
    return {
        name: value
        for name, value in fields.items()
        if name not in _DEFAULTS or value != _DEFAULTS[name]
    }


def _definition(card: ActionCard) -> dict[str, object]:
    labels = {"title": card.title, "face": list(card.face), "concept": card.concept}
    given = {name: value for name, value in {**labels, "level": card.level}.items() if value}
    return {"kind": card.kind, "points": card.points, "code": card.code, **given}


def defined_deck(position: Mapping[str, object]) -> Deck:
    """Every Action Card that a position defines, whether or not it is in play."""
    defined = validate.mapping(position.get("actions"), "actions")
    return Deck(
        [
            read_action(name, validate.mapping(card, excerpt(name)))
            for name, card in defined.items()
        ],
        (),
        validate.number(position.get("number_points", 1), "number_points", 0, MAX_POINTS),
        validate.number(position.get("asterisk_points", 0), "asterisk_points", 0, MAX_POINTS),
    )


def deck_in_play(defined: Deck, in_play: Iterable[str]) -> Deck:
    numbers, actions = split(in_play)
    for name, count in Counter(actions).items():
        if count > 1:
            raise BadSetup("card_twice", card=name)
    points = defined.points["b0"], defined.points[ASTERISK]
    return Deck([defined.actions[name] for name in actions], numbers, *points)


def any_card(deck: Deck) -> Collection[str]:
    return NUMBER_PILE_CARDS | deck.actions.keys()


def starting_points(value: object, players: int) -> tuple[int, ...]:
    if not value:
        return ()
    listed = validate.items(value, "starting_points", length=players)
    return tuple(validate.number(points, "starting_points") for points in listed)
