"""The message catalogue: every word that a person reads, by key and language.

A language is a folder of TOML files in ``locales``. Nested tables make dotted keys. In a message,
``{name}`` is a fact and ``{name:card}`` is the message ``card.<fact>``, or the fact itself when
there is none. A list is joined with commas. A table with ``one`` and ``other`` holds plural forms,
chosen by the fact ``count``.
"""

import re
import sys
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from cobblekey.core.direction import isolated

DEFAULT_LANGUAGE = "en"
LOCALES = Path(__file__).parent.parent / "locales"

Message = str | dict[str, str]

_SLOT = re.compile(r"\{(\w+)(?::([\w.]+))?\}")
_PLURAL_FORMS = {"zero", "one", "two", "few", "many", "other"}


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(folder.name for folder in LOCALES.iterdir() if folder.is_dir()))


@cache
def catalogue(language: str = DEFAULT_LANGUAGE) -> Mapping[str, Message]:
    """Every message in a language, with English as the fallback for any that it lacks."""
    messages = {} if language == DEFAULT_LANGUAGE else dict(catalogue(DEFAULT_LANGUAGE))
    if language in languages():
        for file in sorted((LOCALES / language).glob("*.toml")):
            messages.update(flatten(tomllib.loads(file.read_text(encoding="utf-8"))))
    return messages


def flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Message]]:
    """The messages in nested TOML tables, with dotted keys."""
    for name, entry in table.items():
        if isinstance(entry, str) or ("other" in entry and entry.keys() <= _PLURAL_FORMS):
            yield prefix + name, entry
        else:
            yield from flatten(entry, f"{prefix}{name}.")


def say(key: str, facts: Mapping[str, Any] | None = None, language: str = DEFAULT_LANGUAGE) -> str:
    """The message ``key`` with its facts filled in. Facts are never read as templates."""
    known = facts or {}
    messages = catalogue(language)

    def words(fact: object, group: str | None) -> str:
        if isinstance(fact, list | tuple):
            return ", ".join(words(item, group) for item in fact)
        return isolated(str(messages.get(f"{group}.{fact}", fact) if group else fact))

    message = messages[key]
    if not isinstance(message, str):
        message = message.get(_plural_form(known["count"], language), message["other"])
    return _SLOT.sub(lambda slot: words(known[slot[1]], slot[2]), message)


def _plural_form(count: int, language: str) -> str:
    if sys.platform == "emscripten":
        # A browser has the same rules as Babel, whose data is too large for the static site.
        from js import Intl

        return Intl.PluralRules.new(language).select(count)
    # Babel is slow to import, and most programs never need a plural.
    from babel import Locale

    return Locale.parse(language).plural_form(count)
