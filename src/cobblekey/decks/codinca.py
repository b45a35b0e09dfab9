"""Codinca's layout, keys and Traps, tidied and checked one by one."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.decks import values
from cobblekey.decks.diagnostics import WHOLE, Findings, Place
from cobblekey.decks.grids import Entry
from cobblekey.games.codinca.board import read_board
from cobblekey.games.codinca.keys import GROUPS, arrangements, read_faces
from cobblekey.games.codinca.material import MAX_TRAPS, read_traps

PARTS = ("layout", "keys", "traps")


def from_mapping(source: Mapping[str, Any], findings: Findings) -> dict[str, Any]:
    data = values.keyed(source, "data", PARTS)
    groups = values.keyed(data.get("keys", {}), "keys", GROUPS)
    with findings.noting(WHOLE):
        validate.mapping(data, "data", only=PARTS)
        validate.mapping(groups, "keys", only=GROUPS)
    rows: list[dict[str, Any]] = [{"kind": "layout", "pattern": data.get("layout")}]
    for group in GROUPS:
        keys = validate.items(groups.get(group, ()), f"keys.{group}")
        rows += [{"kind": group, "pattern": faces} for faces in keys]
    for card, pattern in validate.mapping(data.get("traps", {}), "traps").items():
        rows.append({"kind": "trap", "id": card, "pattern": pattern})
    return from_rows([(WHOLE, row) for row in rows], findings)


def from_rows(rows: Sequence[Entry], findings: Findings) -> dict[str, Any]:
    data: dict[str, Any] = {"layout": None, "keys": {group: [] for group in GROUPS}, "traps": {}}
    seen: dict[frozenset[int], str] = {}
    for place, row in rows:
        with findings.noting(place):
            kind = values.name_of(values.words(row.get("kind"), "kind", 200))
            if validate.choice(kind, "kind", ("layout", *GROUPS, "trap")) == "layout":
                _add_layout(data, row, place, findings)
            elif kind == "trap":
                _add_trap(data["traps"], row)
            else:
                field = f"keys.{kind}"
                faces = read_faces("".join(_picture(row.get("pattern"), field)).upper(), field)
                data["keys"][kind].append(faces)
                with findings.noting(place, field):
                    if twin := seen.get(arrangements(f"{kind}:{faces}")):
                        raise BadSetup("codinca_same_key", field=field, first=twin, second=faces)
                    seen[arrangements(f"{kind}:{faces}")] = faces
    if data["layout"] is None and not findings.faults:
        findings.fault(WHOLE, "missing_field", field="layout")
    return data


def _add_layout(
    data: dict[str, Any], row: Mapping[str, Any], place: Place, findings: Findings
) -> None:
    if data["layout"]:
        raise BadSetup("deck_key_twice", field="data", key="layout")
    data["layout"] = _picture(row.get("pattern"), "layout")
    with findings.noting(place, "layout"):
        read_board(data["layout"], "layout")


def _add_trap(traps: dict[str, list[str]], row: Mapping[str, Any]) -> None:
    card = values.words(row.get("id"), "id", 200)
    card = card[:1].upper() + card[1:]
    pattern = [line.upper() for line in _picture(row.get("pattern"), f"traps.{excerpt(card)}")]
    read_traps({card: pattern})
    if card.lower() in map(str.lower, traps):
        raise BadSetup("codinca_card_twice", field="traps", card=card)
    if len(traps) == MAX_TRAPS:
        raise BadSetup("too_long", field="traps", limit=MAX_TRAPS)
    traps[card] = pattern


def _picture(value: object, field: str) -> list[str]:
    """Rows of four letters. In one cell, slashes, spaces or line breaks may part them."""
    listed = value if isinstance(value, list | tuple) else [value]
    # Autocorrect turns three dots into an ellipsis.
    rows = [values.words(row, field, 200).replace("…", "...") for row in listed[:20]]
    parts = [part for row in rows for part in re.split(r"[\s/|,;]+", row) if part]
    if len(parts) == 1 or all(len(part) == 1 for part in parts):
        return re.findall(".{1,4}", "".join(parts))
    return parts
