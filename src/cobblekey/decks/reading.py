"""Reading a deck from TOML, CSV, xlsx or a mapping, with every fault that it has."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.decks import cards, codinca, grids
from cobblekey.decks.decoding import decode
from cobblekey.decks.diagnostics import WHOLE, Findings, Place
from cobblekey.decks.formats.csv import read_csv, separator_of
from cobblekey.decks.values import ODD_SPACES, UNSEEN

_ZIP = b"PK\x03\x04"
_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x1f\x8b")
_LIKE_TOML = re.compile(r"^[ \t]*(\[\[? ?(actions|keys) ?\]|(actions|layout) *=)", re.I | re.M)
_CARD_START = re.compile(r"""\s*\[\[\s*["']?actions["']?\s*\]\]""", re.IGNORECASE)
_STRAIGHT = str.maketrans("“”„‘’", '"""\'\'')  # noqa: RUF001
# tomllib's time grows with the square of a dotted key's parts.
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{20}}")


@dataclass
class Reading(Findings):
    """``material`` is what a game takes as ``deck`` or ``data``, once there are no faults.

    With faults in its values it is a draft for the editor, and with faults in its shape, None.
    """

    kind: str = "cards"
    material: dict[str, Any] | None = None
    places: list[Place] = field(default_factory=list)

    def sound(self) -> dict[str, Any]:
        """The material. Raises ``BadSetup`` with the first fault."""
        if len(self.faults) > 1:
            cause = self.faults[0].error().to_json()
            raise BadSetup("deck_more_faults", cause=cause, count=len(self.faults) - 1)
        if self.faults:
            raise self.faults[0].error()
        assert self.material is not None
        return self.material


def read_file(path: str | PathLike[str]) -> Reading:
    try:
        with Path(path).open("rb") as file:
            content = file.read(validate.MAX_FILE + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        reading = Reading()
        reading.fault(WHOLE, "unreadable_file", file=excerpt(str(path), 200), reason=reason)
        return reading
    return read_bytes(content, Path(path).name)


def read_bytes(content: bytes, name: str = "") -> Reading:
    """The format is told by the content, since files get renamed. Nothing is raised."""
    reading, name = Reading(), excerpt(name, 200)
    with reading.noting(WHOLE):
        if len(content) > validate.MAX_FILE:
            raise BadSetup("file_too_large", file=name, limit=validate.MAX_FILE)
        if content.startswith(_OTHER_FORMATS):
            raise BadSetup("deck_other_format")
        if content.startswith(_ZIP):
            # openpyxl is slow to import.
            from cobblekey.decks.formats.xlsx import read_xlsx

            _take_grids(read_xlsx(content), reading)
        else:
            _take_text(decode(content, reading), name, reading)
    reading.faults.sort(key=lambda fault: (fault.place.sheet or "", fault.place.row or 0))
    return reading


def read_mapping(source: object) -> Reading:
    reading = Reading()
    with reading.noting(WHOLE):
        _take_mapping(validate.mapping(source, "deck"), (), reading)
    return reading


def _take_text(text: str, name: str, reading: Reading) -> None:
    if not text.strip():
        raise BadSetup("deck_empty_file")
    signs = [name.lower().endswith(".toml"), _LIKE_TOML.search(text), not separator_of(text)]
    if sum(map(bool, signs)) >= 2:
        lines = [n for n, line in enumerate(text.split("\n"), 1) if _CARD_START.match(line)]
        _take_mapping(_toml(text, name), lines, reading)
    else:
        _take_grids([read_csv(text, reading)], reading)


def _toml(text: str, name: str) -> Mapping[str, Any]:
    if _LONG_KEY.search(text):
        raise BadSetup("deck_toml_too_deep")
    spaced = UNSEEN.sub("", ODD_SPACES.sub(" ", text))
    reason = ""
    # A word processor curls the quotes of TOML itself, as well as those in the code.
    for attempt in dict.fromkeys([text, spaced, spaced.translate(_STRAIGHT)]):
        try:
            return tomllib.loads(attempt)
        except RecursionError:
            raise BadSetup("deck_toml_too_deep") from None
        except ValueError as error:
            reason = str(error)
    raise BadSetup("not_toml", file=name, reason=excerpt(reason, 200))


def _take_mapping(source: Mapping[str, Any], lines: Sequence[int], reading: Reading) -> None:
    names = {key.lower() for key in source}
    if "actions" not in names and not names.isdisjoint(codinca.PARTS):
        reading.kind = "codinca"
        _keep_codinca(codinca.from_mapping(source, reading), reading)
    else:
        reading.material, reading.places = cards.from_mapping(source, lines, reading)
        if any(fault.cause.code == "unknown_field" for fault in reading.faults):
            reading.material = None


def _take_grids(sheets: Sequence[grids.Grid], reading: Reading) -> None:
    reading.kind, rows = grids.entries(sheets, reading)
    misshapen = bool(reading.faults)
    if misshapen and not rows:
        return
    if reading.kind == "codinca":
        _keep_codinca(codinca.from_rows(rows, reading), reading)
    else:
        reading.material, reading.places = cards.from_rows(rows, reading)
    # A draft would lack the rows that could not be read, and then pass as sound.
    if misshapen or any(fault.field is None and fault.place.row for fault in reading.faults):
        reading.material = None


def _keep_codinca(data: dict[str, Any], reading: Reading) -> None:
    drawable = {"codinca_same_key", "codinca_tile_count"}
    if all(fault.cause.code in drawable for fault in reading.faults):
        reading.material = data
