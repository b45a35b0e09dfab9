"""A differential oracle: runs the same code in the card language and in CPython."""

import ast
import operator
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


def _attribute_of_python_3_11(owner, name):
    """Later versions give whole numbers ``is_integer``, and let ``splitlines`` take any value."""
    if name == "is_integer" and (isinstance(owner, int) or owner in (int, bool)):
        raise AttributeError(name)
    if name == "splitlines" and type(owner) is str:
        return lambda keepends=False: owner.splitlines(_c_int(keepends))
    return getattr(owner, name)


def _c_int(number):
    if abs(operator.index(number)) >= 2**31:
        raise OverflowError
    return number


def _sliceable_in_python_3_11(owner):
    """Later versions can hash a slice, so that it may be a dict's key. None fails as 3.11 does."""
    return None if type(owner) is dict else owner


_OF_PYTHON_3_11 = {
    "sum": _sum_of_python_3_11,
    "attribute": _attribute_of_python_3_11,
    "sliceable": _sliceable_in_python_3_11,
}


def _call(name, node, *args):
    call = ast.Call(ast.Name(name, ast.Load()), list(args), [])
    return ast.fix_missing_locations(ast.copy_location(call, node))


class _AsPython311(ast.NodeTransformer):
    def visit_Attribute(self, node):
        self.generic_visit(node)
        if node.attr not in ("is_integer", "splitlines"):
            return node
        return _call("attribute", node, node.value, ast.Constant(node.attr))

    def visit_Subscript(self, node):
        self.generic_visit(node)
        if isinstance(node.slice, ast.Slice):
            node.value = _call("sliceable", node, node.value)
        return node


def in_python(code, run):
    """What Python returns, or else its error and the line that raised it."""
    names = {}
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(f"def card(cards):\n{indent(code, ' ')}")
        if sys.version_info >= (3, 12):
            names = dict(_OF_PYTHON_3_11)
            tree = _AsPython311().visit(tree)
        exec(compile(tree, "card", "exec"), names)  # noqa: S102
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
