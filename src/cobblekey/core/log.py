"""The log: what happened in a game, and who saw which part of it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from cobblekey.core import validate


class Event(NamedTuple):
    """One thing that happened. Everyone sees ``facts``; only ``audience`` sees ``secrets`` too."""

    seat: int | None
    verb: str
    facts: Mapping[str, Any] = {}
    secrets: Mapping[str, Any] = {}
    audience: tuple[int, ...] = ()

    def seen_by(self, seat: int | None) -> "Event":
        if not self.audience or seat in self.audience:
            return self
        return Event(self.seat, self.verb, self.facts)

    def to_json(self) -> dict[str, Any]:
        """A log entry. Call it only on what ``seen_by`` returned."""
        entry = {"seat": self.seat, "verb": self.verb, **self.facts, **self.secrets}
        return validate.plain_mapping(entry)
