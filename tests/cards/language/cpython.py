"""A differential oracle: runs the same code in the card language and in CPython."""

import sys
import traceback
import warnings
from dataclasses import dataclass
from functools import reduce
from textwrap import indent

from cobblekey.cards.language import values
from cobblekey.cards.language.machine import RETURNED, Machine

NO_ANSWER = {"steps", "size", "depth", "set_order", "unsupported"}
"""Where the language says that it stops, and so claims nothing about what Python would do."""

ERRORS = {
    "arguments": TypeError,
    "assert": AssertionError,
    "changed": RuntimeError,
    "empty": ValueError | StopIteration | RuntimeError,
    "index": IndexError,
    "key": KeyError,
    "method": AttributeError,
    "name": NameError,
    "not_a_card": AttributeError,
    "overflow": OverflowError,
    "type": TypeError,
    "unpack": ValueError,
    "value": ValueError,
    "zero_division": ZeroDivisionError,
}


@dataclass(frozen=True)
class Card:
    value: int
    colour: str


def _sum_of_python_3_11(items, /, start=0):
    """Later versions round a sum of floats differently, and cards keep to one way."""
    sum((), start)
    return reduce(lambda total, item: total + item, items, start)


def in_python(code, run):
    """What Python returns, or else its error and the line that raised it."""
    names = {"sum": _sum_of_python_3_11} if sys.version_info >= (3, 12) else {}
    with warnings.catch_warnings(action="ignore"):
        exec(compile(f"def card(cards):\n{indent(code, ' ')}", "card", "exec"), names)  # noqa: S102
        try:
            return names["card"]([Card(*face) for face in run]), None, None
        except Exception as error:
            places = traceback.walk_tb(error.__traceback__)
            lines = [line for frame, line in places if frame.f_code.co_filename == "card"]
            return None, error, lines[-1] - 1


def in_language(card, run):
    """The verdict, and the value behind it, which a verdict boils down to true or false."""
    frames = []

    def body(frame):
        frames.append(frame)
        return card._body(frame)

    return card._run(body, Machine(), run), frames[0][RETURNED]


def normalized(value, depth=0):
    """A value as text that tells 1 from True and 1.0, and hides addresses and set order."""
    kind = type(value)
    if depth > 6:
        return "..."
    if kind is values.Card:
        return repr(Card(*value.face))
    if kind is set or kind is values.Set:
        members = value if kind is set else value.members
        return f"set{sorted(normalized(member, depth + 1) for member in members)}"
    if kind in (list, tuple, dict) or kind in values.VIEWS:
        parts = value.items() if kind is dict else value
        return f"{kind.__name__}({', '.join(normalized(part, depth + 1) for part in parts)})"
    if callable(value) or isinstance(value, values.Routine):
        return "function"
    return "iterator" if hasattr(value, "__next__") else repr(value)


def check_agreement(card, run):
    """Assert that Python gives the same value, or the same error on the same line."""
    verdict, value = in_language(card, run)
    if verdict.error in NO_ANSWER:
        assert not verdict.solved
        return verdict
    expected, error, line = in_python(card.code, run)
    told = f"{card.code}\n{run}\n{verdict.error} on {verdict.line}, Python: {error!r} on {line}"
    if verdict.error:
        assert isinstance(error, ERRORS[verdict.error]) and verdict.line == line, told
    else:
        assert error is None, told
        assert normalized(value) == normalized(expected), (
            f"{told}\n{normalized(value)}\n{normalized(expected)}"
        )
    assert verdict.solved is bool(expected), told
    return verdict
