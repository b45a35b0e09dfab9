"""Normalising names, numbers and text as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.decks.cells import ShownNumber
from cobblekey.decks.keyboards import ascii_digits

UNUSUAL_SPACES = re.compile("[\xa0\u1680\u2000-\u200a\u202f\u205f]")
INVISIBLE = re.compile("[\xad\u061c\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")

_WHOLE_NUMBER = re.compile(r"'?\+?([0-9]{1,9})(?:[.,](0*))?")
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,15})?[Ee][+-]?0?[0-9]")
_MAX_NAME = 80


def normalize_text(text: str) -> str:
    """One line, with ordinary spaces and none at its ends."""
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not INVISIBLE.sub("", value).strip())


def normalize_name(text: str) -> str:
    """A name without its case, accents, spaces or punctuation: ``For-Loop`` is ``forloop``."""
    letters = unicodedata.normalize("NFKD", text[:_MAX_NAME].casefold())
    return "".join(filter(str.isalnum, letters))


def raise_cell_error(value: object) -> None:
    """An unusable cell of a spreadsheet holds its error, which matters only if the cell is read."""
    if isinstance(value, BadSetup):
        raise value


def read_text(value: object, field: str, limit: int = 200) -> str:
    """A spreadsheet keeps the title 7 as a number, so a number counts as text."""
    raise_cell_error(value)
    if isinstance(value, int | float) and abs(value) <= validate.MAX_NUMBER:
        value = str(value).removesuffix(".0")
    return validate.text(normalize_text(value) if isinstance(value, str) else value, field, limit)


def read_keyword(value: object, field: str, limit: int = 200) -> str:
    """An id or a pattern, which is in ASCII whatever the keyboard."""
    return ascii_digits(unicodedata.normalize("NFKC", read_text(value, field, limit)))


def read_integer(value: object, field: str, high: int) -> int:
    """A whole number from 0 to ``high``, perhaps written as ``2.0``, ``"2,0"`` or ``2E+00``."""
    raise_cell_error(value)
    if isinstance(value, ShownNumber):
        value = value.stored
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, str):
        text = ascii_digits(unicodedata.normalize("NFKC", normalize_text(value[:_MAX_NAME])))
        if len(value) <= _MAX_NAME and (found := _WHOLE_NUMBER.fullmatch(text)):
            value = int(found[1])
            # 1.000 is one in English and a thousand in Spanish.
            if found[2] == "000" and 0 < value * 1000 <= high:
                facts = {"found": text, "small": value, "large": value * 1000}
                raise BadSetup("deck_ambiguous_number", field=field, **facts)
        elif _SCIENTIFIC.fullmatch(text):
            return read_integer(float(text.replace(",", ".")), field, high)
        else:
            # Text is welcome here, so the message must not blame the type.
            raise BadSetup("not_number", field=field, found=excerpt(value), low=0, high=high)
    if isinstance(value, int) and value.bit_length() > 64:
        # Python refuses to print a huge number, so the error could not quote it.
        raise BadSetup("not_number", field=field, found="…", low=0, high=high)
    return validate.number(value, field, 0, high)


def normalize_keys(value: object, field: str, known: Iterable[str]) -> dict[str, object]:
    """A table with its keys in any letter case. Keys that are not ``known`` stay as they are."""
    names = {normalize_name(name): name for name in known}
    table: dict[str, object] = {}
    for key, item in validate.mapping(value, field).items():
        name = names.get(normalize_name(key), key)
        if name in table:
            raise BadSetup("deck_key_twice", field=field, key=excerpt(name))
        table[name] = item
    return table


def as_written(value: object) -> str:
    """What the editor shows of a value that cannot be used, so that it can be corrected."""
    if isinstance(value, BadSetup):
        return str(value.facts["found"])
    if isinstance(value, str):
        return INVISIBLE.sub("", value)
    # "not >" lets NaN through, to be shown as "nan".
    if isinstance(value, int | float) and not abs(value) > validate.MAX_NUMBER:
        return str(value)
    return "" if value is None else "?"


def without_blanks(table: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in table.items() if not is_blank(value)}
