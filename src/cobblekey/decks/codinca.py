"""Reading Codinca's data: each value is normalised, then checked by the game's own validators."""

import re
from collections.abc import Mapping, Sequence

from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.decks import values
from cobblekey.decks.diagnostics import WHOLE_FILE, Diagnostics, Location
from cobblekey.decks.grids import Entry
from cobblekey.games.codinca.board import read_board
from cobblekey.games.codinca.keys import GROUPS, read_faces
from cobblekey.games.codinca.material import (
    DATA_FIELDS,
    CodincaDataJson,
    check_key_is_new,
    check_trap_ids,
    read_traps,
)

_EDITABLE_FAULTS = {"codinca_same_key", "codinca_tile_count"}
_MAX_PATTERN_ROWS = 20


def from_mapping(source: Mapping[str, object], diagnostics: Diagnostics) -> CodincaDataJson | None:
    """As ``from_rows``, for a TOML file or the editor."""
    data = values.normalize_keys(source, "data", DATA_FIELDS)
    groups = values.normalize_keys(data.get("keys", {}), "keys", GROUPS)
    with diagnostics.catching(WHOLE_FILE):
        validate.mapping(data, "data", only=DATA_FIELDS)
        validate.mapping(groups, "keys", only=GROUPS)
    rows: list[Mapping[str, object]] = [{"kind": "layout", "pattern": data.get("layout")}]
    for group in GROUPS:
        keys = validate.items(groups.get(group, ()), f"keys.{group}")
        rows += [{"kind": group, "pattern": faces} for faces in keys]
    for card, pattern in validate.mapping(data.get("traps", {}), "traps").items():
        rows.append({"kind": "trap", "id": card, "pattern": pattern})
    return from_rows([(WHOLE_FILE, row) for row in rows], diagnostics)


def from_rows(rows: Sequence[Entry], diagnostics: Diagnostics) -> CodincaDataJson | None:
    """The data, or None if it has a fault that the editor could not draw."""
    data: CodincaDataJson = {"layout": [], "keys": {group: [] for group in GROUPS}, "traps": {}}
    for location, row in rows:
        with diagnostics.catching(location):
            kind = values.normalize_name(values.read_text(row.get("kind"), "kind"))
            validate.choice(kind, "kind", ("layout", *GROUPS, "trap"))
            if kind == "layout":
                _add_layout(data, row, location, diagnostics)
            elif kind == "trap":
                _add_trap(data, row)
            else:
                _add_key(data, kind, row, location, diagnostics)
    if any(fault.cause.code not in _EDITABLE_FAULTS for fault in diagnostics.faults):
        return None
    if not data["layout"]:
        diagnostics.fault(WHOLE_FILE, "missing_field", field="layout")
        return None
    return data


def _add_layout(
    data: CodincaDataJson, row: Mapping[str, object], location: Location, diagnostics: Diagnostics
) -> None:
    if data["layout"]:
        raise BadSetup("deck_key_twice", field="data", key="layout")
    data["layout"] = _read_pattern(row.get("pattern"), "layout")
    with diagnostics.catching(location, "layout"):
        read_board(data["layout"], "layout")


def _add_key(
    data: CodincaDataJson,
    group: str,
    row: Mapping[str, object],
    location: Location,
    diagnostics: Diagnostics,
) -> None:
    field = f"keys.{group}"
    faces = read_faces("".join(_read_pattern(row.get("pattern"), field)).upper(), field)
    with diagnostics.catching(location, field):
        check_key_is_new(group, faces, data["keys"][group])
    data["keys"][group].append(faces)


def _add_trap(data: CodincaDataJson, row: Mapping[str, object]) -> None:
    typed = values.read_keyword(row.get("id"), "id")
    card = typed[:1].upper() + typed[1:]
    pattern = [line.upper() for line in _read_pattern(row.get("pattern"), f"traps.{excerpt(card)}")]
    read_traps({card: pattern})
    check_trap_ids([*data["traps"], card])
    data["traps"][card] = pattern


def _read_pattern(value: object, field: str) -> list[str]:
    """Rows of four letters. In one cell, slashes, spaces or line breaks may separate them."""
    listed = value[:_MAX_PATTERN_ROWS] if isinstance(value, list | tuple) else [value]
    # This also makes three dots of the ellipsis that autocorrect turns them into.
    rows = [values.read_keyword(row, field) for row in listed]
    parts = [part for row in rows for part in re.split(r"[\s/|,;]+", row) if part]
    if len(parts) == 1 or all(len(part) == 1 for part in parts):
        return re.findall(".{1,4}", "".join(parts))
    return parts
