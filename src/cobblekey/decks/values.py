"""Names, numbers and words as people type them, brought to the one form that a deck holds."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt

ODD_SPACES = re.compile("[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")
UNSEEN = re.compile("[\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")

_WHOLE_NUMBER = re.compile(r"'?\+?([0-9]{1,9})(?:[.,](0*))?")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,15})?[Ee][+-]?0?[0-9]")
_MAX_NAME = 80


def plain_text(text: str) -> str:
    """One line, with ordinary spaces and none at its ends."""
    return " ".join(unicodedata.normalize("NFC", UNSEEN.sub("", text)).split())


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not UNSEEN.sub("", value).strip())


def name_of(text: str) -> str:
    """A name without its case, accents, spaces or punctuation: ``For-Loop`` is ``forloop``."""
    letters = unicodedata.normalize("NFKD", text[:_MAX_NAME].casefold())
    return "".join(filter(str.isalnum, letters))


def words(value: object, field: str, limit: int) -> str:
    """A spreadsheet keeps the title 7 as a number, so a number counts as words."""
    if isinstance(value, BadSetup):
        raise value
    if isinstance(value, int | float) and abs(value) <= validate.MAX_NUMBER:
        value = str(value).removesuffix(".0")
    return validate.text(plain_text(value) if isinstance(value, str) else value, field, limit)


def whole_number(value: object, field: str, high: int) -> int:
    if isinstance(value, BadSetup):
        raise value
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, str):
        text = unicodedata.normalize("NFKC", plain_text(value[:_MAX_NAME]))
        if len(value) <= _MAX_NAME and (found := _WHOLE_NUMBER.fullmatch(text)):
            value = int(found[1])
            if found[2] == "000" and 0 < value * 1000 <= high:
                facts = {"found": text, "small": value, "large": value * 1000}
                raise BadSetup("deck_ambiguous_number", field=field, **facts)
        elif _SCIENTIFIC.fullmatch(text):
            return whole_number(float(text.replace(",", ".")), field, high)
    if isinstance(value, int) and value.bit_length() > 64:
        value = "…"
    return validate.number(value, field, 0, high)


def keyed(value: object, field: str, known: tuple[str, ...]) -> dict[str, Any]:
    """A table with its keys in any letter case. Keys that are not ``known`` stay as they are."""
    names = {name_of(name): name for name in known}
    table: dict[str, Any] = {}
    for key, item in validate.mapping(value, field).items():
        name = names.get(name_of(key), key)
        if name in table:
            raise BadSetup("deck_key_twice", field=field, key=excerpt(name))
        table[name] = item
    return table


def as_written(value: object) -> str:
    """What the editor shows of a value that cannot be used, so that it can be put right."""
    if isinstance(value, BadSetup):
        return str(value.facts["found"])
    if isinstance(value, str):
        return UNSEEN.sub("", value)
    if isinstance(value, int | float) and not abs(value) > validate.MAX_NUMBER:
        return str(value)
    return "" if value is None else "?"


def without_blanks(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if not is_blank(value)}
