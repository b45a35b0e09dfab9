"""Reading a deck from TOML, CSV, xlsx or a mapping, with every fault that it has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import cast

from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.decks import cards, codinca, grids
from cobblekey.decks.decoding import decode
from cobblekey.decks.diagnostics import WHOLE_FILE, Diagnostics, Location
from cobblekey.decks.drafts import DeckKind, Draft, ValidMaterial
from cobblekey.decks.formats.csv import find_separator, read_csv
from cobblekey.decks.formats.toml import card_lines, has_deck_key, read_toml
from cobblekey.games.codinca.material import DATA_FIELDS

MAX_FILE = 2_000_000

_ZIP_SIGNATURE = b"PK\x03\x04"
# Old or encrypted Office files, PDF, RTF and gzip.
_UNSUPPORTED_SIGNATURES = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x1f\x8b")


@dataclass
class ParsedDeck(Diagnostics):
    """``material`` is what a game takes as ``deck`` or ``data``, once there are no faults.

    With faults in its values it is a draft for the editor, and with faults in its shape, None.
    """

    kind: DeckKind = "cards"
    material: Draft | None = None
    locations: list[Location] = field(default_factory=list)
    """Where each Action Card is in the file."""

    def valid_material(self) -> ValidMaterial:
        """The material. Raises ``BadSetup`` with the first fault."""
        if len(self.faults) > 1:
            cause = self.faults[0].error().to_json()
            raise BadSetup("deck_more_faults", cause=cause, count=len(self.faults) - 1)
        if self.faults:
            raise self.faults[0].error()
        assert self.material is not None
        # With no faults, every number in the draft is an int.
        return cast(ValidMaterial, self.material)


def read_file(path: str | PathLike[str]) -> ParsedDeck:
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_FILE + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        parsed = ParsedDeck()
        parsed.fault(WHOLE_FILE, "unreadable_file", file=excerpt(str(path), 200), reason=reason)
        return parsed
    return read_bytes(content, Path(path).name)


def read_bytes(content: bytes, name: str = "") -> ParsedDeck:
    """The content decides the format, since files get renamed. Nothing is raised."""
    parsed = ParsedDeck()
    name = excerpt(name, 200)
    with parsed.catching(WHOLE_FILE):
        if is_workbook(content, name):
            # openpyxl is slow to import.
            from cobblekey.decks.formats.xlsx import read_xlsx

            _parse_grids(read_xlsx(content), parsed)
        else:
            _parse_text(decode(content, parsed), name, parsed)
    parsed.faults.sort(key=lambda fault: (fault.location.sheet or "", fault.location.row or 0))
    return parsed


def is_workbook(content: bytes, name: str) -> bool:
    """Otherwise it may be text. Raises ``BadSetup`` for a file that is too large, or is neither."""
    if len(content) > MAX_FILE:
        raise BadSetup("file_too_large", file=name, limit=MAX_FILE)
    if content.startswith(_UNSUPPORTED_SIGNATURES):
        raise BadSetup("deck_other_format")
    return content.startswith(_ZIP_SIGNATURE)


def read_mapping(source: object) -> ParsedDeck:
    parsed = ParsedDeck()
    with parsed.catching(WHOLE_FILE):
        _parse_mapping(validate.mapping(source, "deck"), (), parsed)
    return parsed


def _parse_text(text: str, name: str, parsed: ParsedDeck) -> None:
    if not text.strip():
        raise BadSetup("deck_empty_file")
    if _is_toml(text, name):
        _parse_mapping(read_toml(text, name), card_lines(text), parsed)
    else:
        _parse_grids([read_csv(text, parsed)], parsed)


def _is_toml(text: str, name: str) -> bool:
    """Two of three signs decide, since any one of them can mislead."""
    signs = [name.lower().endswith(".toml"), has_deck_key(text), find_separator(text) is None]
    return signs.count(True) >= 2


def _parse_mapping(source: Mapping[str, object], lines: Sequence[int], parsed: ParsedDeck) -> None:
    # A file does not say which kind of deck it holds, so its keys decide.
    keys = {key.lower() for key in source}
    if "actions" not in keys and not keys.isdisjoint(DATA_FIELDS):
        parsed.kind = "codinca"
        parsed.material = codinca.from_mapping(source, parsed)
        return
    parsed.material, parsed.locations = cards.from_mapping(source, lines, parsed)
    if any(fault.cause.code == "unknown_field" for fault in parsed.faults):
        parsed.material = None


def _parse_grids(sheets: Sequence[grids.Grid], parsed: ParsedDeck) -> None:
    parsed.kind, rows = grids.entries(sheets, parsed)
    malformed = bool(parsed.faults)
    if malformed and not rows:
        return
    if parsed.kind == "codinca":
        parsed.material = codinca.from_rows(rows, parsed)
    else:
        parsed.material, parsed.locations = cards.from_rows(rows, parsed)
    # A draft would lack the rows that could not be read, and then pass as valid.
    if malformed or any(fault.field is None and fault.location.row for fault in parsed.faults):
        parsed.material = None
