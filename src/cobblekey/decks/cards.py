"""Reading a deck of cards: each value is normalised, then checked against ``cards/deck.py``."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Literal, TypeVar, cast

from cobblekey.cards import deck
from cobblekey.cards.language import BadCode
from cobblekey.cards.numbers import ASTERISK, FACES, NUMBER_PILE_CARDS
from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.core.messages import languages, say
from cobblekey.decks import values
from cobblekey.decks.diagnostics import WHOLE_FILE, Diagnostics, Location
from cobblekey.decks.drafts import ActionCardDraft, CardDeckDraft, NumberCardsDraft
from cobblekey.decks.grids import Entry
from cobblekey.decks.normalize_code import normalize_code
from cobblekey.decks.values import normalize_name, read_integer, read_text

T = TypeVar("T")

MAX_TOTAL_CODE = 250_000
NUMBER_KIND = "number"
"""The ``kind`` of a spreadsheet row that changes the Number pile."""
EVERY_NUMBER = "all"

_NumberField = Literal["copies", "asterisks", "points", "asterisk_points"]
NUMBER_ROWS: dict[str, tuple[_NumberField, _NumberField]] = {
    EVERY_NUMBER: ("copies", "points"),
    ASTERISK: ("asterisks", "asterisk_points"),
}
"""For the id of such a row, the fields of ``numbers`` that its copies and its points set."""

_NUMBER_KINDS = (NUMBER_KIND, "numbers", "numbercard", "numero")
_KEYWORDS = {"if": "condition", "conditional": "condition", "match": "switch", "def": "function"}


def from_rows(
    rows: Sequence[Entry], diagnostics: Diagnostics
) -> tuple[CardDeckDraft, list[Location]]:
    """A spreadsheet's deck, and the location of each of its Action Cards."""
    name = ""
    numbers = _read_numbers({}, diagnostics)
    number_ids: set[str] = set()
    actions: list[Entry] = []
    for location, row in rows:
        if not name:
            with diagnostics.catching(location):
                name = read_text(row.get("deck", ""), "deck", deck.MAX_LENGTH["name"])
        if normalize_name(str(row.get("kind"))) in _NUMBER_KINDS:
            with diagnostics.catching(location):
                _read_number_row(row, numbers, number_ids)
        else:
            actions.append((location, row))
    return _build_deck(name, numbers, actions, diagnostics)


def from_mapping(
    source: Mapping[str, object], lines: Sequence[int], diagnostics: Diagnostics
) -> tuple[CardDeckDraft, list[Location]]:
    """A TOML file's deck, or the editor's. ``lines`` has the line of each Action Card, if known."""
    source = values.normalize_keys(source, "deck", deck.DECK_FIELDS)
    deck.check_format(read_integer(source.get("format", 1), "format", validate.MAX_NUMBER))
    with diagnostics.catching(WHOLE_FILE):
        validate.mapping(source, "deck", only=deck.DECK_FIELDS)
    name = values.as_written(source.get("name"))
    with diagnostics.catching(WHOLE_FILE, "name"):
        name = read_text(source.get("name", ""), "name", deck.MAX_LENGTH["name"])
    numbers = _read_numbers(source.get("numbers", {}), diagnostics)
    listed = validate.items(source.get("actions", ()), "actions")
    actions: list[Entry] = []
    for index, entry in enumerate(listed):
        location = Location(line=lines[index] if len(lines) == len(listed) else None, card=index)
        card = values.normalize_keys(entry, f"actions {index + 1}", deck.ACTION_FIELDS)
        with diagnostics.catching(location):
            validate.mapping(card, "actions", only=deck.ACTION_FIELDS)
        actions.append((location, values.without_blanks(card)))
    return _build_deck(name, numbers, actions, diagnostics)


def pile_sizes(material: deck.DeckJson) -> tuple[int, int]:
    """How many Number Cards, with Asterisks, and how many Action Cards a deck has."""
    actions = sum(card["copies"] for card in material["actions"])
    return sum(deck.number_pile(material["numbers"]).values()), actions


def _build_deck(
    name: str, numbers: NumberCardsDraft, entries: Sequence[Entry], diagnostics: Diagnostics
) -> tuple[CardDeckDraft, list[Location]]:
    if len(entries) > deck.MAX_CARDS:
        raise BadSetup("deck_too_large", limit=deck.MAX_CARDS)
    if sum(len(values.as_written(entry.get("code"))) for _, entry in entries) > MAX_TOTAL_CODE:
        raise BadSetup("deck_too_much_code", limit=MAX_TOTAL_CODE)
    locations = [location._replace(card=index) for index, (location, _) in enumerate(entries)]
    actions = []
    used_ids: set[str] = set()
    for location, (_, entry) in zip(locations, entries, strict=True):
        card = _read_card(entry, location, diagnostics)
        actions.append(card)
        with diagnostics.catching(location, "id"):
            _claim_ids(card, used_ids)
    draft = CardDeckDraft(format=deck.DECK_FORMAT, name=name, numbers=numbers, actions=actions)
    if not actions:
        diagnostics.fault(WHOLE_FILE, "deck_no_cards")
    # With no faults, every number in the draft is an int.
    if not diagnostics.faults and max(pile_sizes(cast(deck.DeckJson, draft))) > deck.MAX_CARDS:
        diagnostics.fault(WHOLE_FILE, "deck_too_large", limit=deck.MAX_CARDS)
    return draft, locations


def _read_card(
    entry: Mapping[str, object], location: Location, diagnostics: Diagnostics
) -> ActionCardDraft:
    """One Action Card with every field. A value that has a fault stays as it was written."""

    def read(field: str, reader: Callable[[object], T], default: object = None) -> T | str:
        value = entry.get(field, default)
        with diagnostics.catching(location, field):
            return reader(value)
        return values.as_written(value)

    def integer(field: str) -> int | str:
        high, default = deck.ACTION_INTEGERS[field]
        return read(field, lambda value: read_integer(value, field, high), default)

    def text(field: str) -> str:
        return read(field, lambda value: read_text(value, field, deck.MAX_LENGTH[field]), "")

    def face() -> list[str]:
        value = entry.get("face", ())
        with diagnostics.catching(location, "face"):
            return _read_face(value)
        return _face_as_written(value)

    name = read("id", _read_id)
    kind = read("kind", _read_kind)
    return {
        "id": name,
        "kind": kind,
        "points": integer("points"),
        "copies": integer("copies"),
        "title": text("title"),
        "face": face(),
        "concept": text("concept"),
        "level": integer("level"),
        "code": read("code", lambda value: _read_code(value, name, kind)),
    }


def _read_id(value: object) -> str:
    typed = values.read_keyword(value, "id", deck.MAX_LENGTH["id"])
    name = typed[:1].upper() + typed[1:]
    deck.check_id(name)
    return name


@cache
def _kinds_by_name() -> dict[str, str]:
    """Each kind by its own name, its keyword and its name on the screen in any language."""
    shown = {
        normalize_name(say(f"kind.{kind}", language=language)): kind
        for language in languages()
        for kind in deck.KINDS
    }
    return shown | _KEYWORDS | {kind: kind for kind in deck.KINDS}


def _read_kind(value: object) -> str:
    typed = read_text(value, "kind")
    name = normalize_name(typed)
    for spelling in (name, name.removesuffix("s")):
        if spelling in _kinds_by_name():
            return _kinds_by_name()[spelling]
    return validate.choice(typed, "kind", deck.KINDS)


def _read_face(value: object) -> list[str]:
    if isinstance(value, str):
        value = value.splitlines() if re.search("[\r\n]", value) else value.split("|")
    listed = validate.items(value, "face") if isinstance(value, list | tuple) else [value]
    lines = [read_text(line, "face", deck.MAX_LENGTH["face"]) for line in listed]
    lines = [line for line in lines if line]
    if len(lines) > deck.MAX_FACE_LINES:
        raise BadSetup("deck_face_lines")
    return lines


def _face_as_written(value: object) -> list[str]:
    listed = value if isinstance(value, list | tuple) else values.as_written(value).splitlines()
    return [values.as_written(line) for line in listed]


def _read_code(value: object, name: str, kind: str) -> str:
    values.raise_cell_error(value)
    # ``normalize_code`` refuses long code itself, and names the line.
    typed = validate.text(value, "code", MAX_TOTAL_CODE)
    if kind in deck.KINDS:
        takes_one = kind in deck.ONE_CARD_KINDS
    else:
        # The kind has a fault of its own, which should not cause a second one here.
        takes_one = not re.search(r"\bcards\b", typed)
    try:
        return normalize_code(typed, takes_one)
    except BadCode as error:
        facts = {"id": excerpt(name), "line": error.facts["line"], "cause": error.to_json()}
        raise BadCode("deck_bad_code", **facts) from None


def _claim_ids(card: ActionCardDraft, used_ids: set[str]) -> None:
    """Add the id of each copy to ``used_ids``, and refuse one that is there already."""
    if not card["id"]:
        return
    copies = card["copies"] if isinstance(card["copies"], int) else 1
    # A Number Card's id has been reported by ``_read_id``.
    ids = {name.lower() for name in deck.copy_ids(card["id"], copies)} - NUMBER_PILE_CARDS
    clashes = ids & used_ids
    used_ids.update(ids)
    if clashes:
        raise BadSetup("deck_id_taken", id=excerpt(card["id"]))


def _read_numbers(source: object, diagnostics: Diagnostics) -> NumberCardsDraft:
    written = values.normalize_keys(source, "numbers", deck.NUMBER_FIELDS)
    counts = values.normalize_keys(written.get("counts", {}), "counts", FACES)
    with diagnostics.catching(WHOLE_FILE, "numbers"):
        validate.mapping(written, "numbers", only=deck.NUMBER_FIELDS)
        validate.mapping(counts, "counts", only=FACES)

    def read(value: object, label: str, high: int) -> int | str:
        with diagnostics.catching(WHOLE_FILE, "numbers"):
            return read_integer(value, label, high)
        return values.as_written(value)

    def integer(field: str) -> int | str:
        high, default = deck.NUMBER_INTEGERS[field]
        return read(written.get(field, default), f"numbers.{field}", high)

    return {
        "copies": integer("copies"),
        "asterisks": integer("asterisks"),
        "points": integer("points"),
        "asterisk_points": integer("asterisk_points"),
        "counts": {
            card: read(counts[card], f"counts.{card}", deck.MAX_CARDS)
            for card in FACES
            if card in counts
        },
    }


def _read_number_row(row: Mapping[str, object], numbers: NumberCardsDraft, seen: set[str]) -> None:
    typed = values.read_keyword(row.get("id"), "id", deck.MAX_LENGTH["id"]).lower()
    card = validate.choice(typed, "id", [*NUMBER_ROWS, *FACES])
    if card in seen:
        raise BadSetup("deck_id_taken", id=card)
    seen.add(card)
    copies = read_integer(row.get("copies"), "copies", deck.MAX_CARDS)
    if card in FACES:
        numbers["counts"][card] = copies
        if "points" in row:
            raise BadSetup("deck_number_points")
        return
    copies_field, points_field = NUMBER_ROWS[card]
    numbers[copies_field] = copies
    points = row.get("points", numbers[points_field])
    numbers[points_field] = read_integer(points, "points", deck.MAX_POINTS)
