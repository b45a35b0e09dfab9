"""Faults and warnings, each with its location in a deck or its file."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from typing_extensions import TypedDict

from cobblekey.core.errors import BadSetup, CobblekeyError, excerpt


class Location(NamedTuple):
    """``row`` is a spreadsheet's and ``line`` a TOML file's. ``card`` counts ``actions`` from 0."""

    row: int | None = None
    sheet: str | None = None
    line: int | None = None
    card: int | None = None


WHOLE_FILE = Location()


class DeckDiagnosticJson(TypedDict):
    """A fault or a warning. ``message`` is ``reason`` with the location in front."""

    row: int | None
    sheet: str | None
    line: int | None
    card: int | None
    field: str | None
    code: str
    facts: dict[str, object]
    reason: str
    message: str


class Diagnostic(NamedTuple):
    location: Location
    cause: CobblekeyError
    field: str | None = None

    def error(self) -> BadSetup:
        """The cause, with its location in front."""
        row, sheet, line, card = self.location
        cause = self.cause.to_json()
        if row and sheet:
            return BadSetup("deck_at_sheet", sheet=excerpt(sheet), row=row, cause=cause)
        if row:
            return BadSetup("deck_at_row", row=row, cause=cause)
        if line:
            return BadSetup("deck_at_line", line=line, cause=cause)
        if card is not None:
            return BadSetup("deck_at_card", card=card + 1, cause=cause)
        return BadSetup(self.cause.code, **self.cause.facts)

    def to_json(self, language: str) -> DeckDiagnosticJson:
        return {
            "row": self.location.row,
            "sheet": self.location.sheet,
            "line": self.location.line,
            "card": self.location.card,
            "field": self.field,
            "code": self.cause.code,
            "facts": self.cause.facts,
            "reason": self.cause.message(language),
            "message": self.error().message(language),
        }


@dataclass
class Diagnostics:
    """A fault stops a deck from being played. A warning does not."""

    faults: list[Diagnostic] = field(default_factory=list)
    warnings: list[Diagnostic] = field(default_factory=list)

    def fault(self, location: Location, code: str, /, **facts: object) -> None:
        self.faults.append(Diagnostic(location, BadSetup(code, **facts)))

    def warn(self, location: Location, code: str, /, **facts: object) -> None:
        self.warnings.append(Diagnostic(location, BadSetup(code, **facts)))

    @contextmanager
    def catching(self, location: Location, field: str | None = None) -> Iterator[None]:
        """Record a ``BadSetup`` as a fault and carry on, so that one pass finds every fault."""
        try:
            yield
        except BadSetup as error:
            self.faults.append(Diagnostic(location, error, field))
