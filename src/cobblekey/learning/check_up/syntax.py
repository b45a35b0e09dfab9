"""What a card's syntax says of it, which is far cheaper to learn than what running it says."""

import ast
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from cobblekey.cards.numbers import COLOURS, VALUES
from cobblekey.learning.check_up.model import Card
from cobblekey.learning.misreadings import MISREADINGS

_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_NEEDS: Mapping[str, tuple[type[ast.AST], ...]] = {
    "strict-includes-equal": (ast.Lt, ast.Gt),
    "or-equal-left-out": (ast.LtE, ast.GtE),
    "comparison-reversed": (ast.Lt, ast.Gt, ast.LtE, ast.GtE),
    "and-as-or": (ast.And,),
    "or-as-and": (ast.Or,),
    "not-ignored": (ast.Not, ast.NotEq, ast.NotIn),
    "counts-from-one": (ast.Subscript,),
    "loop-runs-once": (ast.For, ast.While, *_COMPREHENSIONS),
    "update-forgotten": (ast.For,),
    "remainder-as-division": (ast.Mod,),
    "last-case-wins": (ast.Match,),
}


class Syntax(NamedTuple):
    """``misreadings`` are those that might change the card's verdicts. No other can.

    ``is_ambiguous`` says that two pupils with one misreading could still read it differently.
    ``numbers`` and ``colours`` are those written in the code that a Number Card could have.
    """

    misreadings: tuple[str, ...]
    is_ambiguous: bool
    numbers: tuple[int, ...]
    colours: tuple[str, ...]


@lru_cache(maxsize=2048)
def syntax_of(card: Card) -> Syntax:
    nodes = [node for line in card.program.tree.body for node in ast.walk(line)]
    constants = sorted(
        (node for node in nodes if isinstance(node, ast.Constant)),
        key=lambda node: (node.lineno, node.col_offset),
    )
    values = [node.value for node in constants]
    return Syntax(
        tuple(name for name in MISREADINGS if _might_apply(name, nodes)),
        any(map(_is_ambiguous, nodes)),
        tuple(value for value in values if type(value) is int and value in VALUES),
        tuple(value for value in values if isinstance(value, str) and value in COLOURS),
    )


def _might_apply(name: str, nodes: list[ast.AST]) -> bool:
    match name:
        case "end-included":
            return any(map(_has_end, nodes))
        case "return-carries-on":
            returns = sum(isinstance(node, ast.Return) for node in nodes)
            return returns > 1 or any(isinstance(node, ast.For | ast.While) for node in nodes)
        case "assigns-one-by-one":
            return any(map(_assigns_several, nodes))
    return any(isinstance(node, _NEEDS.get(name, ast.AST)) for node in nodes)


def _has_end(node: ast.AST) -> bool:
    match node:
        case ast.Name("range") | ast.Slice(upper=ast.expr()):
            return True
    return False


def _assigns_several(node: ast.AST) -> bool:
    return isinstance(node, ast.Assign) and isinstance(node.value, ast.Tuple | ast.List)


def _is_ambiguous(node: ast.AST) -> bool:
    """Is a comprehension a loop? Is a growing set a total? Does ``[:-1]`` then include the end?"""
    match node:
        case ast.Slice(upper=ast.UnaryOp()):
            return True
        case ast.For():
            return any(_assigns_several(part) or _calls_method(part) for part in ast.walk(node))
    return isinstance(node, _COMPREHENSIONS)


def _calls_method(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
