"""Turning values into text, with the width of the result checked before it is made."""

import re
import string
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cobblekey.cards.language.characters import UNCOMMON, escape_unassigned
from cobblekey.cards.language.machine import MAX_WIDTH, BudgetExceeded, Machine, RunError
from cobblekey.cards.language.values import ATTRIBUTES, SCALARS, Card, bounded, charge

_NUMBER = re.compile(r"\d+")
_PERCENT_FIELD = re.compile(r"%[-+ #*.\d]*")
_PERCENT_KEY = re.compile(r"%\(\w*\)")
_PERCENT_CHARACTER = re.compile(r"%[-+ #.\d]*[hlL]?c")
# Python reads a separator after the point from 3.14 on. The look-ahead skips a fill character.
_GROUPED_FRACTION = re.compile(r"\.\d*[,_](?![<>=^])")


def stable(text: str) -> str:
    """Text in which the run has made a character, from its number or by changing its case."""
    if UNCOMMON.search(text):
        raise RunError("unsupported")
    return text


def _printed(value: Any, conversion: str) -> str:
    if conversion == "s" and type(value) is str:
        return value
    return escape_unassigned({"s": str, "r": repr, "a": ascii}[conversion](value))


def convert(machine: Machine, value: Any, conversion: str) -> str:
    """``str``, ``repr`` or ``ascii`` of a value, by its letter in an f-string."""
    machine.spend(charge(machine, value))
    text = _printed(value, conversion)
    machine.allocate(len(text))
    return text


def _check_widths(machine: Machine, spec: str) -> None:
    machine.spend(len(spec))
    for digits in _NUMBER.findall(spec):
        if len(digits) > 9 or int(digits) > MAX_WIDTH:
            raise BudgetExceeded("size")


def format_value(machine: Machine, value: Any, spec: Any = "", /) -> str:
    if type(spec) is not str:
        raise RunError("type")
    if spec.endswith("n"):  # follows the machine's locale
        raise RunError("unsupported")
    _check_widths(machine, spec)
    machine.spend(charge(machine, value))
    if type(value) not in SCALARS:
        text = escape_unassigned(format(value, spec))
    elif value is not None and _GROUPED_FRACTION.search(spec):
        raise RunError("value")
    else:
        text = format(value, spec)
    bounded(machine, text)
    return stable(text) if spec.endswith("c") else text


class _Printed(str):
    """A value for ``%s`` and ``%r``, which prints as it does on Python 3.11."""

    shown: str

    def __repr__(self) -> str:
        return self.shown


def _for_percent(value: Any) -> Any:
    if isinstance(value, int | float):
        return value
    printed = _Printed(_printed(value, "s"))
    printed.shown = _printed(value, "r")
    return printed


def percent(machine: Machine, template: str, values: Any) -> str:
    fields, keys = _PERCENT_KEY.subn("%", template)
    specs = " ".join(_PERCENT_FIELD.findall(fields))
    if "*" in specs or "%(" in fields:
        raise RunError("unsupported")
    _check_widths(machine, specs)
    machine.spend(len(template) + charge(machine, values) * (1 + keys))
    text: str = template % values
    if escape_unassigned(text) != text:
        if keys:
            text = template % {key: _for_percent(value) for key, value in values.items()}
        else:
            text = template % tuple(
                map(_for_percent, values if type(values) is tuple else [values])
            )
    bounded(machine, text)
    return stable(text) if _PERCENT_CHARACTER.search(fields) else text


class _Formatter(string.Formatter):
    """``str.format``, without its access to arbitrary attributes."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.unnumbered = 0
        self.has_numbered = False

    def parse(self, format_string: str) -> Iterator[tuple[str, str | None, str | None, str | None]]:
        # A prefix keeps the base class from numbering fields, which it does differently from 3.14.
        for text, field, spec, conversion in super().parse(format_string):
            yield text, None if field is None else f"_{field}", spec, conversion

    def _numbered(self, field: str) -> str:
        if field.isdigit():
            self.has_numbered = True
        elif not field:
            field = str(self.unnumbered)
            self.unnumbered += 1
        if self.has_numbered and self.unnumbered:
            raise RunError("value")
        return field

    def get_field(self, field_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        name, dot, attribute = self._numbered(field_name.removeprefix("_")).partition(".")
        if not name or "[" in name or len(name) > 40 or (dot and attribute not in ATTRIBUTES):
            raise RunError("unsupported")
        value, key = super().get_field(name, args, kwargs)
        if dot and type(value) is not Card:
            raise RunError("not_a_card")
        if dot:
            value = value.read(ATTRIBUTES[attribute])
        return value, key

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        if conversion not in (None, "s", "r", "a"):
            raise RunError("value")
        return convert(self.machine, value, conversion) if conversion else value

    def format_field(self, value: Any, format_spec: str) -> str:
        return format_value(self.machine, value, format_spec)


def format_template(machine: Machine, template: str, /, *args: Any, **keywords: Any) -> Any:
    machine.spend(10 + 2 * len(template))
    return bounded(machine, _Formatter(machine).vformat(template, args, keywords))
