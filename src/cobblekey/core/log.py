"""The log: what happened in a game, and who saw which part of it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from cobblekey.core import validate
from cobblekey.core.json_types import RecordedEventJson


class Event(NamedTuple):
    """One thing that happened. Everyone sees ``facts``; only ``audience`` sees ``secrets`` too.

    The keys of both depend on ``verb``. Each game's ``json_types`` lists them, as log entries.
    """

    seat: int | None
    verb: str
    facts: Mapping[str, Any] = {}
    secrets: Mapping[str, Any] = {}
    audience: tuple[int, ...] = ()

    def seen_by(self, seat: int | None) -> "Event":
        """The event as a seat or a spectator may know it. This is the log's only filter."""
        if not self.audience or seat in self.audience:
            return self
        return Event(self.seat, self.verb, self.facts)

    def hiding(self, field: str, audience: tuple[int, ...]) -> "Event":
        """The event with one of its facts, if it has it, as a secret of that audience."""
        if field not in self.facts:
            return self
        facts = dict(self.facts)
        secrets = {field: facts.pop(field)}
        return Event(self.seat, self.verb, facts, secrets, audience)

    def to_json(self) -> dict[str, Any]:
        """A view's log entry. It includes any secrets, so filter with ``seen_by`` first."""
        entry = {"seat": self.seat, "verb": self.verb, **self.facts, **self.secrets}
        return validate.plain_mapping(entry)

    def to_record(self) -> RecordedEventJson:
        """The event as a record stores it, with the secrets kept apart."""
        return {
            "seat": self.seat,
            "verb": self.verb,
            "facts": validate.plain_mapping(self.facts),
            "secrets": validate.plain_mapping(self.secrets),
            "audience": list(self.audience),
        }
