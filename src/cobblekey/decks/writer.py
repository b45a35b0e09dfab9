"""Writing a deck as TOML, CSV or xlsx. Each reads back as the same deck."""

import json
import re
from collections.abc import Iterator, Mapping

from cobblekey.cards.deck import ACTION_FIELDS, NUMBER_INTEGERS, DeckJson
from cobblekey.decks.cards import NUMBER_KIND, NUMBER_ROWS
from cobblekey.decks.drafts import CardDeckDraft, Draft, ValidMaterial, is_codinca
from cobblekey.decks.sheets import Cell, csv_bytes, xlsx_bytes
from cobblekey.games.codinca.material import CodincaDataJson

FORMATS = ("toml", "csv", "xlsx")

_COLUMNS = (*ACTION_FIELDS, "deck")
_NOT_LITERAL = re.compile(r"'''|[\x00-\x08\x0b-\x1f\x7f]")


def write(material: Draft | ValidMaterial, file_format: str) -> bytes:
    """``material`` comes from a ``ParsedDeck``. It may have faults: a draft is worth saving."""
    if file_format == "toml":
        lines = _codinca_toml(material) if is_codinca(material) else _cards_toml(material)
        return "".join(f"{line}\n" for line in lines).encode()
    rows = _codinca_rows(material) if is_codinca(material) else _cards_rows(material)
    return csv_bytes(rows) if file_format == "csv" else xlsx_bytes({"Cards": rows})


def _cards_rows(deck: CardDeckDraft | DeckJson) -> Iterator[list[Cell]]:
    rows: list[dict[str, Cell]] = [
        {
            "id": card["id"],
            "kind": card["kind"],
            "points": card["points"],
            "copies": card["copies"],
            "title": card["title"],
            "face": _face(card["face"]),
            "concept": card["concept"],
            "level": card["level"] or None,
            "code": card["code"],
        }
        for card in deck["actions"]
    ]
    numbers = deck["numbers"]
    for name, fields in NUMBER_ROWS.items():
        if any(numbers[field] != NUMBER_INTEGERS[field].default for field in fields):
            copies, points = (numbers[field] for field in fields)
            rows.append({"id": name, "kind": NUMBER_KIND, "copies": copies, "points": points})
    for name, copies in numbers["counts"].items():
        rows.append({"id": name, "kind": NUMBER_KIND, "copies": copies})
    if rows:
        rows[0]["deck"] = deck["name"]
    yield list(_COLUMNS)
    yield from ([row.get(column) for column in _COLUMNS] for row in rows)


def _face(lines: list[str]) -> str:
    """A bar separates the lines, unless the face has a bar of its own."""
    return "\n".join([*lines, ""]) if any("|" in line for line in lines) else "|".join(lines)


def _codinca_rows(data: CodincaDataJson) -> Iterator[list[Cell]]:
    yield ["kind", "id", "pattern"]
    yield ["layout", None, "/".join(data["layout"])]
    for group, keys in data["keys"].items():
        for faces in keys:
            yield [group, None, faces]
    for card, rows in data["traps"].items():
        yield ["trap", card, "/".join(rows)]


def _cards_toml(deck: CardDeckDraft | DeckJson) -> Iterator[str]:
    yield from _pairs({"format": deck["format"], "name": deck["name"]})
    yield "\n[numbers]"
    yield from _pairs(
        {field: value for field, value in deck["numbers"].items() if field != "counts"}
    )
    if deck["numbers"]["counts"]:
        yield "\n[numbers.counts]"
        yield from _pairs(deck["numbers"]["counts"])
    for card in deck["actions"]:
        yield "\n[[actions]]"
        filled = {field: value for field, value in card.items() if value not in ("", [])}
        if _NOT_LITERAL.search(card["code"]):
            yield from _pairs(filled)
        else:
            filled.pop("code", None)
            yield from _pairs(filled)
            yield f"code = '''\n{card['code']}\n'''"


def _codinca_toml(data: CodincaDataJson) -> Iterator[str]:
    yield from _pairs({"layout": data["layout"]})
    yield "\n[keys]"
    yield from _pairs(data["keys"])
    yield "\n[traps]"
    yield from _pairs(data["traps"])


def _pairs(table: Mapping[str, object]) -> Iterator[str]:
    # JSON's strings, numbers and lists are valid TOML, except that TOML needs DEL escaped.
    for key, value in table.items():
        yield f"{key} = " + json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
