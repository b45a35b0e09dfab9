"""Refusals. Each carries a code and its facts; the words come from the message catalogue."""

from collections.abc import Mapping
from typing import Any

from typing_extensions import TypedDict

from cobblekey.core.messages import DEFAULT_LANGUAGE, say


class RefusalJson(TypedDict):
    """``code`` names the cause. Each code has its own ``facts``, which fill in its message."""

    code: str
    facts: dict[str, object]


class CobblekeyError(ValueError):
    """Something was refused. ``code`` names the cause, and ``facts`` is JSON data about it."""

    def __init__(self, code: str, /, **facts: Any) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts

    def message(self, language: str = DEFAULT_LANGUAGE) -> str:
        """The reason in words. A fact named ``cause`` is another refusal's code and facts.

        With the fact ``found_type``, from ``wrong_type``, the fact ``found`` is named as one.
        """
        facts = dict(self.facts)
        if found_type := facts.get("found_type"):
            facts["found"] = say(f"found.{found_type}", facts, language)
        if cause := facts.get("cause"):
            facts["cause"] = CobblekeyError(cause["code"], **cause["facts"]).message(language)
        return say(f"error.{self.code}", facts, language)

    def to_json(self) -> RefusalJson:
        return {"code": self.code, "facts": self.facts}

    def __str__(self) -> str:
        return self.message()


class IllegalMove(CobblekeyError):
    """The rules do not allow this move now."""


class MalformedMove(IllegalMove):
    """The text is no move in this game's notation."""


class TooComplex(CobblekeyError):
    """The search for what the Asterisks could be ran out of budget without a verdict."""


class BadSetup(CobblekeyError):
    """A game, player count, option, position, deck or bot that cannot be played with."""


class BadRecord(CobblekeyError):
    """A game record that does not replay."""


def excerpt(value: object, limit: int = 60) -> str:
    """Bad input as it is quoted back: short, and safe to print or encode."""
    text = value if isinstance(value, str) else repr(value)
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:limit])
    return shown + "…" if len(text) > limit else shown


def wrong_type(value: object) -> dict[str, str]:
    """Facts that name a value with its JSON type, so that the text "1" does not read as 1."""
    match value:
        case bool():
            return {"found": str(value).lower(), "found_type": "flag"}
        case str():
            found_type = "text"
        case int():
            found_type = "number"
        case float():
            found_type = "decimal"
        case list() | tuple():
            found_type = "list"
        case Mapping():
            found_type = "mapping"
        case _:
            return {"found": excerpt(value)}
    return {"found": excerpt(value), "found_type": found_type}
