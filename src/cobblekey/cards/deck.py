"""The deck schema (its fields, limits and defaults), and the deck that a game plays with.

``read_deck`` checks exact values and stops at the first fault. ``decks/cards.py`` first tidies
what people type, and collects every fault. Both check against the fields defined here.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from string import ascii_lowercase
from typing import NamedTuple, cast

from typing_extensions import TypedDict

from cobblekey.cards.decision_tree import DecisionTree, decision_tree_for, unchecked_tree
from cobblekey.cards.numbers import ASTERISK, FACES, NUMBER_PILE_CARDS
from cobblekey.cards.standard import STANDARD_ASTERISKS, standard_file
from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt

DECK_FORMAT = 1
KINDS = ("condition", "switch", "for", "while", "data", "function")
ONE_CARD_KINDS = ("condition", "switch")
MAX_COPIES = len(ascii_lowercase)
MAX_CARDS = 5000
MAX_POINTS = 1000
MAX_LEVEL = 3
MAX_FACE_LINES = 2

_ID = re.compile(r"[A-Z][A-Za-z0-9]*")


class IntegerField(NamedTuple):
    """A whole number from 0 to ``high``. With no ``default`` it is required."""

    high: int
    default: int | None = None


MAX_LENGTH = {"name": 200, "id": 40, "title": 60, "face": 30, "concept": 60, "code": 100_000}
"""Of each text field. The limit for ``face`` holds for each of its lines."""
ACTION_INTEGERS = {
    "points": IntegerField(MAX_POINTS),
    "copies": IntegerField(MAX_COPIES, default=1),
    "level": IntegerField(MAX_LEVEL, default=0),
}
NUMBER_INTEGERS = {
    "copies": IntegerField(MAX_CARDS, default=2),
    "asterisks": IntegerField(MAX_CARDS, default=STANDARD_ASTERISKS),
    "points": IntegerField(MAX_POINTS, default=1),
    "asterisk_points": IntegerField(MAX_POINTS, default=0),
}


class ActionCardJson(TypedDict):
    """One entry of a deck's ``actions``, with every field. Level 0 means that it has none."""

    id: str
    kind: str
    points: int
    copies: int
    title: str
    face: list[str]
    concept: str
    level: int
    code: str


class NumberCardsJson(TypedDict):
    """The Number pile: ``copies`` of each card, except for those that ``counts`` names."""

    copies: int
    asterisks: int
    points: int
    asterisk_points: int
    counts: dict[str, int]


class DeckJson(TypedDict):
    """A valid deck, with every field."""

    format: int
    name: str
    numbers: NumberCardsJson
    actions: list[ActionCardJson]


DECK_FIELDS = tuple(DeckJson.__annotations__)
NUMBER_FIELDS = tuple(NumberCardsJson.__annotations__)
ACTION_FIELDS = tuple(ActionCardJson.__annotations__)


class ActionCard(NamedTuple):
    """One copy of an Action Card. Level 0 means that the deck gives none."""

    id: str
    kind: str
    points: int
    title: str
    face: tuple[str, ...]
    concept: str
    level: int
    code: str

    @property
    def takes_one(self) -> bool:
        return self.kind in ONE_CARD_KINDS

    @property
    def name(self) -> str:
        return self.title or self.id

    def to_json(self) -> ActionCardJson:
        return {
            "id": self.id,
            "kind": self.kind,
            "points": self.points,
            "title": self.title,
            "face": list(self.face),
            "concept": self.concept,
            "level": self.level,
            "code": self.code,
            "copies": 1,
        }


class Deck:
    """Every card of a game, sorted, so that the order reveals nothing about a deal."""

    def __init__(
        self,
        actions: Iterable[ActionCard],
        numbers: Iterable[str],
        number_points: int = 1,
        asterisk_points: int = 0,
        name: str = "",
        checks_code: bool = True,
    ) -> None:
        self.name = name
        self.numbers = tuple(sorted(numbers))
        cards = sorted(actions)
        if max(len(cards), len(self.numbers)) > MAX_CARDS:
            raise BadSetup("deck_too_large", limit=MAX_CARDS)
        self.spellings = {card: card for card in NUMBER_PILE_CARDS}
        for card in cards:
            if card.id.lower() in self.spellings:
                raise BadSetup("deck_id_taken", id=card.id)
            self.spellings[card.id.lower()] = card.id
        self.actions = {card.id: card for card in cards}
        self.trees = {
            card.id: _compile(card) if checks_code else unchecked_tree(card.code, card.takes_one)
            for card in cards
        }
        self.points = dict.fromkeys(FACES, number_points) | {ASTERISK: asterisk_points}
        self.points |= {card.id: card.points for card in cards}
        self.copy_of: dict[str | None, str] = {}
        """For an Action Card with the same code and points as an earlier one, that one's id."""
        originals: dict[tuple[DecisionTree, int], str] = {}
        for card in cards:
            original = originals.setdefault((self.trees[card.id], card.points), card.id)
            if original != card.id:
                self.copy_of[card.id] = original

    def to_json(self) -> DeckJson:
        """The deck as ``read_deck`` takes it, with an entry for each copy."""
        counts = Counter(self.numbers)
        return {
            "format": DECK_FORMAT,
            "name": self.name,
            "numbers": {
                "copies": 0,
                "asterisks": counts.pop(ASTERISK, 0),
                "counts": dict(counts),
                "points": self.points["b0"],
                "asterisk_points": self.points[ASTERISK],
            },
            "actions": [card.to_json() for card in self.actions.values()],
        }


@cache
def standard_deck() -> Deck:
    # The tests check its code, so a program need not parse every card before it can deal.
    return read_deck(standard_file(), checks_code=False)


def action_entries(material: Mapping[str, object]) -> list[ActionCardJson]:
    """The Action Cards in what ``Rules.material`` gave: none for a game without a deck."""
    return cast(list[ActionCardJson], material.get("actions", []))


def read_deck(source: object, checks_code: bool = True) -> Deck:
    """The deck in a mapping shaped like ``DeckJson``, less any defaults. Raises ``BadSetup``."""
    deck = validate.mapping(source, "deck")
    check_format(validate.number(deck.get("format", DECK_FORMAT), "format", 1))
    validate.mapping(deck, "deck", only=DECK_FIELDS)
    numbers = _read_numbers(deck.get("numbers", {}))
    actions: list[ActionCard] = []
    for row, entry in enumerate(validate.items(deck.get("actions"), "actions"), 1):
        card = validate.mapping(entry, f"actions {row}", only=ACTION_FIELDS)
        name = validate.text(card.get("id"), f"id of Action Card {row}", MAX_LENGTH["id"])
        action = read_action(name, card)
        copies = _action_integer(name, card, "copies")
        actions += [action._replace(id=copy_id) for copy_id in copy_ids(name, copies)]
    return Deck(
        actions,
        Counter(number_pile(numbers)).elements(),
        numbers["points"],
        numbers["asterisk_points"],
        validate.text(deck.get("name", ""), "name", MAX_LENGTH["name"]),
        checks_code,
    )


def read_action(name: str, card: Mapping[str, object]) -> ActionCard:
    def text(field: str, value: object) -> str:
        return validate.text(value, f"{field} of {name}", MAX_LENGTH[field])

    check_id(name)
    face = validate.items(card.get("face", ()), f"face of {name}")
    if len(face) > MAX_FACE_LINES:
        raise BadSetup("too_long", field=f"face of {name}", limit=MAX_FACE_LINES)
    return ActionCard(
        id=name,
        kind=validate.choice(card.get("kind"), f"kind of {name}", KINDS),
        points=_action_integer(name, card, "points"),
        title=text("title", card.get("title", "")),
        face=tuple(text("face", line) for line in face),
        concept=text("concept", card.get("concept", "")),
        level=_action_integer(name, card, "level"),
        code=text("code", card.get("code")).rstrip(),
    )


def check_format(version: int) -> None:
    if version > DECK_FORMAT:
        raise BadSetup("deck_too_new")


def check_id(name: str) -> None:
    if not _ID.fullmatch(name) or name.lower() in FACES:
        raise BadSetup("deck_bad_id", id=excerpt(name))


def copy_ids(name: str, copies: int) -> list[str]:
    """A single copy keeps the card's id. Several get a letter each: ``F1a``, ``F1b``."""
    if copies == 1:
        return [name]
    return [name + letter for letter in ascii_lowercase[:copies]]


def number_pile(numbers: NumberCardsJson) -> dict[str, int]:
    """How many there are of each Number Card, and of the Asterisk."""
    counts = {card: numbers["counts"].get(card, numbers["copies"]) for card in FACES}
    return counts | {ASTERISK: numbers["asterisks"]}


def _action_integer(name: str, card: Mapping[str, object], field: str) -> int:
    high, default = ACTION_INTEGERS[field]
    return validate.number(card.get(field, default), f"{field} of {name}", 0, high)


def _read_numbers(source: object) -> NumberCardsJson:
    numbers = validate.mapping(source, "numbers", only=NUMBER_FIELDS)
    counts = validate.mapping(numbers.get("counts", {}), "counts", only=FACES)

    def integer(field: str, label: str) -> int:
        high, default = NUMBER_INTEGERS[field]
        return validate.number(numbers.get(field, default), label, 0, high)

    return {
        "copies": integer("copies", "numbers.copies"),
        "counts": {
            card: validate.number(count, f"counts.{card}", 0, MAX_CARDS)
            for card, count in counts.items()
        },
        "asterisks": integer("asterisks", "asterisks"),
        "points": integer("points", "numbers.points"),
        "asterisk_points": integer("asterisk_points", "asterisk_points"),
    }


def _compile(card: ActionCard) -> DecisionTree:
    try:
        return decision_tree_for(card.code, card.takes_one)
    except BadSetup as error:
        # The same kind of error, so that a caller can still tell bad code from a bad deck.
        facts = {"id": card.id, "line": error.facts.get("line"), "cause": error.to_json()}
        raise type(error)("deck_bad_code", **facts) from None
