"""Writing a deck as TOML, CSV or xlsx. Each reads back as the same deck."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from cobblekey.cards.numbers import ASTERISK
from cobblekey.decks.cards import ACTION_FIELDS, EVERY_NUMBER, NUMBER_KIND, USUAL_NUMBERS
from cobblekey.decks.sheets import Cell, csv_bytes, xlsx_bytes

FORMATS = ("toml", "csv", "xlsx")

_COLUMNS = (*ACTION_FIELDS, "deck")
_NOT_LITERAL = re.compile(r"'''|[\x00-\x08\x0b-\x1f\x7f]")


def write(material: Mapping[str, Any], form: str) -> bytes:
    """``material`` comes from a ``Reading``. It may have faults, since a draft is worth saving."""
    is_cards = "actions" in material
    if form == "toml":
        return "\n".join([*(_cards_toml if is_cards else _codinca_toml)(material), ""]).encode()
    rows = list((_cards_rows if is_cards else _codinca_rows)(material))
    return csv_bytes(rows) if form == "csv" else xlsx_bytes({"Cards": rows})


def _cards_rows(deck: Mapping[str, Any]) -> Iterator[list[Cell]]:
    rows = [
        card | {"face": _face(card["face"]), "level": card["level"] or None}
        for card in deck["actions"]
    ]
    numbers = deck["numbers"]
    for card, count, points in (
        (EVERY_NUMBER, "copies", "points"),
        (ASTERISK, "asterisks", "asterisk_points"),
    ):
        if any(numbers[field] != USUAL_NUMBERS[field] for field in (count, points)):
            worth = {"copies": numbers[count], "points": numbers[points]}
            rows.append({"id": card, "kind": NUMBER_KIND, **worth})
    for card, copies in numbers["counts"].items():
        rows.append({"id": card, "kind": NUMBER_KIND, "copies": copies})
    if rows:
        rows[0]["deck"] = deck["name"]
    yield list(_COLUMNS)
    yield from ([row.get(column) for column in _COLUMNS] for row in rows)


def _face(lines: list[str]) -> str:
    """A bar parts the lines, unless the face has a bar of its own."""
    return "\n".join([*lines, ""]) if any("|" in line for line in lines) else "|".join(lines)


def _codinca_rows(data: Mapping[str, Any]) -> Iterator[list[Cell]]:
    yield ["kind", "id", "pattern"]
    yield ["layout", None, "/".join(data["layout"])]
    for group, keys in data["keys"].items():
        yield from ([group, None, faces] for faces in keys)
    yield from (["trap", card, "/".join(rows)] for card, rows in data["traps"].items())


def _cards_toml(deck: Mapping[str, Any]) -> Iterator[str]:
    yield from _pairs({"format": deck["format"], "name": deck["name"]})
    yield "\n[numbers]"
    yield from _pairs({field: deck["numbers"][field] for field in USUAL_NUMBERS})
    if deck["numbers"]["counts"]:
        yield "\n[numbers.counts]"
        yield from _pairs(deck["numbers"]["counts"])
    for card in deck["actions"]:
        yield "\n[[actions]]"
        short = {field: value for field, value in card.items() if value not in ("", [])}
        if _NOT_LITERAL.search(card["code"]):
            yield from _pairs(short)
        else:
            short.pop("code", None)
            yield from _pairs(short)
            yield f"code = '''\n{card['code']}\n'''"


def _codinca_toml(data: Mapping[str, Any]) -> Iterator[str]:
    yield from _pairs({"layout": data["layout"]})
    for table in ("keys", "traps"):
        yield f"\n[{table}]"
        yield from _pairs(data[table])


def _pairs(table: Mapping[str, Any]) -> Iterator[str]:
    # JSON's strings, numbers and lists are TOML's too, but for one control character.
    for key, value in table.items():
        yield f"{key} = " + json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
