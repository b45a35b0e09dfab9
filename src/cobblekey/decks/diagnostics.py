"""Faults and warnings, each with its place in a deck or its file."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from cobblekey.core.errors import BadSetup, CobblekeyError, excerpt


class Place(NamedTuple):
    """``row`` is a spreadsheet's and ``line`` a TOML file's. ``card`` counts ``actions`` from 0."""

    row: int | None = None
    sheet: str | None = None
    line: int | None = None
    card: int | None = None


WHOLE = Place()


class Finding(NamedTuple):
    place: Place
    cause: CobblekeyError
    field: str | None = None

    def error(self) -> BadSetup:
        """The cause, with its place in front."""
        row, sheet, line, card = self.place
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

    def to_json(self, language: str) -> dict[str, Any]:
        return {
            **self.place._asdict(),
            "field": self.field,
            **self.cause.to_json(),
            "reason": self.cause.message(language),
            "message": self.error().message(language),
        }


@dataclass
class Findings:
    """A fault stops a deck from being played. A warning does not."""

    faults: list[Finding] = field(default_factory=list)
    warnings: list[Finding] = field(default_factory=list)

    def fault(self, place: Place, code: str, /, **facts: Any) -> None:
        self.faults.append(Finding(place, BadSetup(code, **facts)))

    def warn(self, place: Place, code: str, /, **facts: Any) -> None:
        self.warnings.append(Finding(place, BadSetup(code, **facts)))

    @contextmanager
    def noting(self, place: Place, field: str | None = None) -> Iterator[None]:
        """Note a refusal and carry on, so that one reading finds every fault."""
        try:
            yield
        except BadSetup as error:
            self.faults.append(Finding(place, error, field))
