"""The entries of a deck of cards, tidied and checked one by one."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from string import ascii_lowercase
from typing import Any

from cobblekey.cards import deck
from cobblekey.cards.language import BadCode
from cobblekey.cards.numbers import ASTERISK, FACES, NUMBER_PILE_CARDS
from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.core.messages import languages, say
from cobblekey.decks import values
from cobblekey.decks.diagnostics import WHOLE, Findings, Place
from cobblekey.decks.grids import Entry
from cobblekey.decks.normalize_code import tidy_code
from cobblekey.decks.values import name_of, whole_number, words

MAX_CODE = 250_000
ACTION_FIELDS = ("id", "kind", "points", "copies", "title", "face", "concept", "level", "code")
USUAL_NUMBERS = {"copies": 2, "asterisks": 4, "points": 1, "asterisk_points": 0}
NUMBER_KIND, EVERY_NUMBER = "number", "all"

_DEFAULTS = {"copies": 1, "title": "", "face": (), "concept": "", "level": 0}
_KEYWORDS = {"if": "condition", "conditional": "condition", "match": "switch", "def": "function"}


def from_rows(rows: Sequence[Entry], findings: Findings) -> tuple[dict[str, Any], list[Place]]:
    """A spreadsheet's deck, and the place of each of its Action Cards."""
    numbers: dict[str, Any] = {**USUAL_NUMBERS, "counts": {}}
    name, actions, seen = "", [], set[str]()
    for place, row in rows:
        with findings.noting(place):
            name = name or words(row.get("deck", ""), "deck", 200)
        if name_of(str(row.get("kind"))) in (NUMBER_KIND, "numbers", "numbercard", "numero"):
            with findings.noting(place):
                _read_number_row(row, numbers, seen)
        else:
            actions.append((place, {key: row[key] for key in ACTION_FIELDS if key in row}))
    return _deck(name, numbers, actions, findings)


def from_mapping(
    source: Mapping[str, Any], lines: Sequence[int], findings: Findings
) -> tuple[dict[str, Any], list[Place]]:
    """A TOML file's deck, or the editor's. ``lines`` has the line of each Action Card, if known."""
    known = ("format", "name", "numbers", "actions")
    source = values.keyed(source, "deck", known)
    if whole_number(source.get("format", 1), "format", validate.MAX_NUMBER) > deck.DECK_FORMAT:
        raise BadSetup("deck_too_new")
    name = values.as_written(source.get("name"))
    with findings.noting(WHOLE):
        validate.mapping(source, "deck", only=known)
    with findings.noting(WHOLE, "name"):
        name = words(source.get("name", ""), "name", 200)
    numbers = _read_numbers(source.get("numbers", {}), findings)
    listed = validate.items(source.get("actions", ()), "actions")
    actions = []
    for index, entry in enumerate(listed):
        place = Place(line=lines[index] if len(lines) == len(listed) else None, card=index)
        card = values.keyed(entry, f"actions {index + 1}", ACTION_FIELDS)
        with findings.noting(place):
            validate.mapping(card, "actions", only=ACTION_FIELDS)
        actions.append((place, values.without_blanks(card)))
    return _deck(name, numbers, actions, findings)


def _deck(
    name: str, numbers: dict[str, Any], entries: Sequence[Entry], findings: Findings
) -> tuple[dict[str, Any], list[Place]]:
    if len(entries) > deck.MAX_CARDS:
        raise BadSetup("deck_too_large", limit=deck.MAX_CARDS)
    if sum(len(values.as_written(entry.get("code"))) for _, entry in entries) > MAX_CODE:
        raise BadSetup("deck_too_much_code", limit=MAX_CODE)
    places = [place._replace(card=index) for index, (place, _) in enumerate(entries)]
    actions, taken = [], set(NUMBER_PILE_CARDS)
    for place, (_, entry) in zip(places, entries, strict=True):
        actions.append(read_card(entry, place, findings))
        with findings.noting(place, "id"):
            _take_ids(actions[-1], taken)
    material = {"format": deck.DECK_FORMAT, "name": name, "numbers": numbers, "actions": actions}
    if not actions:
        findings.fault(WHOLE, "deck_no_cards")
    if not findings.faults and max(pile_sizes(material)) > deck.MAX_CARDS:
        findings.fault(WHOLE, "deck_too_large", limit=deck.MAX_CARDS)
    return material, places


def number_pile(numbers: Mapping[str, Any]) -> dict[str, int]:
    counts = {card: numbers["counts"].get(card, numbers["copies"]) for card in FACES}
    return counts | {ASTERISK: numbers["asterisks"]}


def pile_sizes(material: Mapping[str, Any]) -> tuple[int, int]:
    """How many Number Cards, with Asterisks, and how many Action Cards a sound deck has."""
    actions = sum(card["copies"] for card in material["actions"])
    return sum(number_pile(material["numbers"]).values()), actions


def read_card(entry: Mapping[str, Any], place: Place, findings: Findings) -> dict[str, Any]:
    """One Action Card with every field. A value that has a fault stays as it was written."""
    card: dict[str, Any] = {}
    readers: dict[str, Callable[[Any], object]] = {
        "id": _id,
        "kind": _kind,
        "points": lambda value: whole_number(value, "points", deck.MAX_POINTS),
        "copies": lambda value: whole_number(value, "copies", deck.MAX_COPIES),
        "title": lambda value: words(value, "title", 60),
        "face": _face,
        "concept": lambda value: words(value, "concept", 60),
        "level": lambda value: whole_number(value, "level", 3),
        "code": lambda value: _code(value, card),
    }
    for field, read in readers.items():
        value = entry.get(field, _DEFAULTS.get(field))
        card[field] = _face_as_written(value) if field == "face" else values.as_written(value)
        with findings.noting(place, field):
            card[field] = read(value)
    return card


def _id(value: object) -> str:
    name = words(value, "id", 40)
    name = name[:1].upper() + name[1:]
    if not re.fullmatch(r"[A-Z][A-Za-z0-9]*", name) or name.lower() in FACES:
        raise BadSetup("deck_bad_id", id=excerpt(name))
    return name


@cache
def _kinds() -> dict[str, str]:
    """Each kind by its own name, its keyword and its name on the screen in any language."""
    shown = {
        name_of(say(f"kind.{kind}", language=language)): kind
        for language in languages()
        for kind in deck.KINDS
    }
    return shown | _KEYWORDS | {kind: kind for kind in deck.KINDS}


def _kind(value: object) -> str:
    typed = words(value, "kind", 200)
    name = name_of(typed)
    kind = _kinds().get(name) or _kinds().get(name.removesuffix("s"))
    return kind or validate.choice(typed, "kind", deck.KINDS)


def _face(value: object) -> list[str]:
    if isinstance(value, str):
        value = value.splitlines() if re.search("[\r\n]", value) else value.split("|")
    listed = validate.items(value, "face") if isinstance(value, list | tuple) else [value]
    lines = [line for line in (words(each, "face", 30) for each in listed) if line]
    if len(lines) > 2:
        raise BadSetup("deck_face_lines")
    return lines


def _face_as_written(value: object) -> list[str]:
    listed = value if isinstance(value, list | tuple) else values.as_written(value).splitlines()
    return [values.as_written(line) for line in listed]


def _code(value: object, card: Mapping[str, Any]) -> str:
    if isinstance(value, BadSetup):
        raise value
    typed = validate.text(value, "code", MAX_CODE)
    if card["kind"] in deck.KINDS:
        takes_one = card["kind"] in deck.ONE_CARD_KINDS
    else:
        # The kind has a fault of its own, which should not cause a second one here.
        takes_one = not re.search(r"\bcards\b", typed)
    try:
        return tidy_code(typed, takes_one)
    except BadCode as error:
        facts = {"id": excerpt(card["id"]), "line": error.facts["line"], "cause": error.to_json()}
        raise BadCode("deck_bad_code", **facts) from None


def _take_ids(card: Mapping[str, Any], taken: set[str]) -> None:
    copies = card["copies"] if isinstance(card["copies"], int) else 1
    suffixes = [""] if copies == 1 else ascii_lowercase[:copies]
    names = {f"{card['id']}{suffix}".lower() for suffix in suffixes} if card["id"] else set()
    clash = not taken.isdisjoint(names - NUMBER_PILE_CARDS)
    taken |= names
    if clash:
        raise BadSetup("deck_id_taken", id=excerpt(card["id"]))


def _read_numbers(source: object, findings: Findings) -> dict[str, Any]:
    known = (*USUAL_NUMBERS, "counts")
    written = values.keyed(source, "numbers", known)
    counts = values.keyed(written.get("counts", {}), "counts", tuple(FACES))
    with findings.noting(WHOLE, "numbers"):
        validate.mapping(written, "numbers", only=known)
        validate.mapping(counts, "counts", only=FACES)

    def read(value: object, field: str) -> int | str:
        high = deck.MAX_POINTS if field.endswith("points") else deck.MAX_CARDS
        with findings.noting(WHOLE, "numbers"):
            return whole_number(value, field, high)
        return values.as_written(value)

    numbers: dict[str, Any] = {
        field: read(written.get(field, usual), f"numbers.{field}")
        for field, usual in USUAL_NUMBERS.items()
    }
    exceptions = {card: read(counts[card], f"counts.{card}") for card in FACES if card in counts}
    return numbers | {"counts": exceptions}


def _read_number_row(row: Mapping[str, Any], numbers: dict[str, Any], seen: set[str]) -> None:
    typed = words(row.get("id"), "id", 40).lower()
    card = validate.choice(typed, "id", [EVERY_NUMBER, ASTERISK, *FACES])
    if card in seen:
        raise BadSetup("deck_id_taken", id=card)
    seen.add(card)
    copies = whole_number(row.get("copies"), "copies", deck.MAX_CARDS)
    if card in FACES:
        numbers["counts"][card] = copies
        if "points" in row:
            raise BadSetup("deck_number_points")
        return
    count, points = ("asterisks", "asterisk_points") if card == ASTERISK else ("copies", "points")
    numbers[count] = copies
    numbers[points] = whole_number(row.get("points", numbers[points]), "points", deck.MAX_POINTS)
