"""Reading the parts of a position's JSON that both card games have."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from cobblekey.cards.deck import Deck, read_action
from cobblekey.cards.hands import Cards, split
from cobblekey.cards.numbers import NUMBER_PILE_CARDS
from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt

MAX_HAND = 12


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


def defined_deck(position: Mapping[str, object]) -> Deck:
    """Every Action Card that a position defines, whether or not it is in play."""
    defined = validate.mapping(position.get("actions"), "actions")
    return Deck(
        [
            read_action(name, validate.mapping(card, excerpt(name)))
            for name, card in defined.items()
        ],
        (),
    )


def deck_in_play(defined: Deck, in_play: Iterable[str]) -> Deck:
    numbers, actions = split(in_play)
    for name, count in Counter(actions).items():
        if count > 1:
            raise BadSetup("card_twice", card=name)
    return Deck([defined.actions[name] for name in actions], numbers)


def any_card(deck: Deck) -> Collection[str]:
    return NUMBER_PILE_CARDS | deck.actions.keys()
