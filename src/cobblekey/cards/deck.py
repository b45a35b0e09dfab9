"""A deck: its Number Cards and Action Cards, read from a deck file."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from string import ascii_lowercase
from typing import Any, NamedTuple

from typing_extensions import TypedDict

from cobblekey.cards.decision_tree import DecisionTree, decision_tree_for
from cobblekey.cards.numbers import ASTERISK, FACES, NUMBER_PILE_CARDS
from cobblekey.cards.standard import standard_file
from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt

DECK_FORMAT = 1
KINDS = ("condition", "switch", "for", "while", "data", "function")
ONE_CARD_KINDS = ("condition", "switch")
MAX_COPIES = len(ascii_lowercase)
MAX_CARDS = 5000
MAX_POINTS = 1000

_ID = re.compile(r"[A-Z][A-Za-z0-9]*")
_ACTION_FIELDS = ("id", "kind", "points", "copies", "title", "face", "concept", "level", "code")
_NUMBER_FIELDS = ("copies", "asterisks", "counts", "points", "asterisk_points")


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
    counts: dict[str, int]
    points: int
    asterisk_points: int


class DeckJson(TypedDict):
    """A valid deck, with every field."""

    format: int
    name: str
    numbers: NumberCardsJson
    actions: list[ActionCardJson]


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
    """Every card in the box, sorted, so that nothing about a deal shows in the order."""

    def __init__(
        self,
        actions: Iterable[ActionCard],
        numbers: Iterable[str],
        number_points: int = 1,
        asterisk_points: int = 0,
        name: str = "",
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
        self.judges = {card.id: _judge(card) for card in cards}
        self.points = dict.fromkeys(FACES, number_points) | {ASTERISK: asterisk_points}
        self.points |= {card.id: card.points for card in cards}
        firsts: dict[tuple[DecisionTree, int], str] = {}
        self.copy_of: dict[str | None, str] = {
            card.id: first
            for card in cards
            if (first := firsts.setdefault((self.judges[card.id], card.points), card.id)) != card.id
        }
        """For an Action Card that plays just as an earlier one does, that one."""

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
    return read_deck(standard_file())


def read_deck(source: object) -> Deck:
    """The deck in a TOML file, or in a mapping of the same shape. Raises ``BadSetup``."""
    deck = validate.toml_or_mapping(source, "deck")
    if validate.number(deck.get("format", DECK_FORMAT), "format", 1) > DECK_FORMAT:
        raise BadSetup("deck_too_new")
    validate.mapping(deck, "deck", only=("format", "name", "numbers", "actions"))
    numbers = validate.mapping(deck.get("numbers", {}), "numbers", only=_NUMBER_FIELDS)
    actions: list[ActionCard] = []
    for row, entry in enumerate(validate.items(deck.get("actions"), "actions"), 1):
        card = validate.mapping(entry, f"actions {row}", only=_ACTION_FIELDS)
        action = read_action(validate.text(card.get("id"), f"id of Action Card {row}", 40), card)
        copies = validate.number(card.get("copies", 1), f"copies of {action.id}", 0, MAX_COPIES)
        suffixes = [""] if copies == 1 else ascii_lowercase[:copies]
        actions += [action._replace(id=action.id + suffix) for suffix in suffixes]
    return Deck(
        actions,
        _read_counts(numbers).elements(),
        validate.number(numbers.get("points", 1), "numbers.points", 0, MAX_POINTS),
        validate.number(numbers.get("asterisk_points", 0), "asterisk_points", 0, MAX_POINTS),
        validate.text(deck.get("name", ""), "name"),
    )


def read_action(name: str, card: Mapping[str, Any]) -> ActionCard:
    if not _ID.fullmatch(name) or name.lower() in FACES:
        raise BadSetup("deck_bad_id", id=excerpt(name))
    face = validate.items(card.get("face", ()), f"face of {name}")
    if len(face) > 2:
        raise BadSetup("too_long", field=f"face of {name}", limit=2)
    return ActionCard(
        id=name,
        kind=validate.choice(card.get("kind"), f"kind of {name}", KINDS),
        points=validate.number(card.get("points"), f"points of {name}", 0, MAX_POINTS),
        title=validate.text(card.get("title", ""), f"title of {name}", 60),
        face=tuple(validate.text(line, f"face of {name}", 30) for line in face),
        concept=validate.text(card.get("concept", ""), f"concept of {name}", 60),
        level=validate.number(card.get("level", 0), f"level of {name}", 0, 3),
        code=validate.text(card.get("code"), f"code of {name}", 100_000).rstrip(),
    )


def _read_counts(numbers: Mapping[str, Any]) -> Counter[str]:
    copies = validate.number(numbers.get("copies", 2), "numbers.copies", 0, MAX_CARDS)
    counts = Counter(dict.fromkeys(FACES, copies))
    for card, count in validate.mapping(numbers.get("counts", {}), "counts", only=FACES).items():
        counts[card] = validate.number(count, f"counts.{card}", 0, MAX_CARDS)
    counts[ASTERISK] = validate.number(numbers.get("asterisks", 4), "asterisks", 0, MAX_CARDS)
    return counts


def _judge(card: ActionCard) -> DecisionTree:
    try:
        return decision_tree_for(card.code, card.takes_one)
    except BadSetup as error:
        # The same kind of error, so that a caller can still tell bad code from a bad deck.
        facts = {"id": card.id, "line": error.facts.get("line"), "cause": error.to_json()}
        raise type(error)("deck_bad_code", **facts) from None
