"""Turning values into text, with the width of the result checked before it is made."""

import re
import string
from collections.abc import Mapping, Sequence
from typing import Any

from cobblekey.cards.language.machine import MAX_WIDTH, BudgetExceeded, Machine, RunError
from cobblekey.cards.language.values import ATTRIBUTES, Card, bounded, charge

# Latin, Greek, Cyrillic and symbols. Beyond them, what counts as a letter or as printable changes
# with the version of Unicode, and so with the version of Python.
UNSTABLE_LETTER = re.compile("[^\x00-\u052f\u2010-\u205e\u2190-\u27bf]")
_NUMBER = re.compile(r"\d+")
_PERCENT_FIELD = re.compile(r"%[-+ #*.\d]*")
_PERCENT_KEY = re.compile(r"%\(\w*\)")


def stable(text: str) -> str:
    if UNSTABLE_LETTER.search(text):
        raise RunError("unsupported")
    return text


def convert(machine: Machine, value: Any, conversion: str) -> str:
    """``str``, ``repr`` or ``ascii`` of a value, by its letter in an f-string."""
    machine.spend(charge(machine, value))
    text = {"s": str, "r": repr, "a": ascii}[conversion](value)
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
    return stable(bounded(machine, format(value, spec)))


def percent(machine: Machine, template: str, values: Any) -> str:
    fields, keys = _PERCENT_KEY.subn("%", template)
    specs = " ".join(_PERCENT_FIELD.findall(fields))
    if "*" in specs or "%(" in fields:
        raise RunError("unsupported")
    _check_widths(machine, specs)
    machine.spend(len(template) + charge(machine, values) * (1 + keys))
    return stable(bounded(machine, template % values))


class _Formatter(string.Formatter):
    """``str.format``, without its access to arbitrary attributes."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine

    def get_field(self, field_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        name, dot, attribute = field_name.partition(".")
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
