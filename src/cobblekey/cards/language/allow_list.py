"""The syntax that a card may use. Whatever is not listed is refused."""

import ast
from collections.abc import Iterator

from cobblekey.cards.language.built_ins import TYPES
from cobblekey.cards.language.characters import unknown_in_text
from cobblekey.cards.language.machine import MAX_BITS, MAX_ITEMS
from cobblekey.cards.language.methods import METHOD_NAMES
from cobblekey.cards.language.source import bad_character, bad_code
from cobblekey.cards.language.values import ATTRIBUTES, SCALARS
from cobblekey.core.errors import excerpt

_SYNTAX = """
    AnnAssign Assert Assign AugAssign Break Continue Delete Expr For FunctionDef If Match Nonlocal
    Pass Return While
    Attribute BinOp BoolOp Call Compare Constant Dict DictComp FormattedValue GeneratorExp IfExp
    JoinedStr Lambda List ListComp Name NamedExpr Set SetComp Slice Starred Subscript Tuple UnaryOp
    MatchAs MatchClass MatchMapping MatchOr MatchSequence MatchSingleton MatchStar MatchValue
    arg arguments comprehension keyword match_case Load Store Del
    Add Sub Mult Div FloorDiv Mod Pow LShift RShift BitAnd BitOr BitXor
    And Or Not UAdd USub Invert Eq NotEq Lt LtE Gt GtE In NotIn Is IsNot
"""
_ALLOWED = frozenset(_SYNTAX.split())
_WORDS = {
    "AsyncFor": "async",
    "AsyncFunctionDef": "async",
    "AsyncWith": "async",
    "ClassDef": "class",
    "MatMult": "@",
    "TryStar": "try",
    "YieldFrom": "yield",
}


def check(function: ast.FunctionDef) -> None:
    for node, line in _in_source_order(function):
        kind = type(node).__name__
        if isinstance(node, ast.Import | ast.ImportFrom):
            raise bad_code("import", line)
        if isinstance(node, ast.Global):
            raise bad_code("global", line)
        if kind not in _ALLOWED:
            raise bad_code("not_allowed", line, word=_WORDS.get(kind, kind.lower()))
        for field in ("id", "arg", "name", "attr", "rest"):
            name = getattr(node, field, None)
            if name and name.startswith("__"):
                raise bad_code("underscores", line, name=excerpt(name))
        _check_details(node, line)


def _in_source_order(function: ast.FunctionDef) -> Iterator[tuple[ast.AST, int]]:
    stack: list[tuple[ast.AST, int]] = [(function, 1)]
    while stack:
        node, line = stack.pop()
        line = getattr(node, "lineno", line)
        yield node, line
        if not is_docstring(node):
            stack += [(child, line) for child in ast.iter_child_nodes(node)][::-1]


def is_docstring(node: ast.AST) -> bool:
    match node:
        case ast.Expr(ast.Constant(value)):
            return isinstance(value, str) or value is ...
    return False


def _check_details(node: ast.AST, line: int) -> None:
    match node:
        case ast.Constant(str(text)):
            if unknown := unknown_in_text(text):
                raise bad_character(unknown, line)
            if len(text) > MAX_ITEMS:
                raise bad_code("too_big", line)
        case ast.Constant(int(number)) if number.bit_length() > MAX_BITS:
            raise bad_code("too_big", line)
        case ast.Constant(value) if type(value) not in SCALARS and value is not ...:
            raise bad_code("not_allowed", line, word=excerpt(value))
        case ast.Attribute(attr=name, ctx=context):
            _check_attribute(name, line)
            if not isinstance(context, ast.Load):
                raise bad_code("change_card", line)
        case ast.FunctionDef(decorator_list=[first, *_]):
            raise bad_code("not_allowed", first, word="@")
        case ast.FunctionDef(returns=ast.expr() as hint) | ast.arg(annotation=ast.expr() as hint):
            _check_hint(hint, line)
        case ast.comprehension(is_async=1):
            raise bad_code("not_allowed", line, word="async")
        case ast.Compare(left, kinds, rights):
            for kind, *sides in zip(kinds, [left, *rights], rights, strict=False):
                if isinstance(kind, ast.Is | ast.IsNot) and not any(map(_is_singleton, sides)):
                    raise bad_code("is", line)


def _check_hint(hint: ast.expr, line: int) -> None:
    """Python evaluates the hints of a def. These ones cannot fail, so a run may skip them."""
    match hint:
        case ast.Name(name) if name in TYPES or name == "object":
            return
        case ast.Constant():
            return
        case ast.Subscript(ast.Name("list" | "tuple" | "dict" | "set"), inner):
            parts = inner.elts if isinstance(inner, ast.Tuple) else [inner]
        case ast.BinOp(ast.Name() | ast.Subscript() | ast.BinOp() as left, ast.BitOr(), right) if (
            not isinstance(right, ast.Constant) or right.value is None
        ):
            parts = [left, right]
        case _:
            raise bad_code("hint", line)
    for part in parts:
        _check_hint(part, line)


def _is_singleton(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, bool | None)


def _check_attribute(name: str, line: int) -> None:
    if name in ATTRIBUTES or name in METHOD_NAMES:
        return
    from difflib import get_close_matches

    name = excerpt(name)
    for known in (list(ATTRIBUTES), sorted(METHOD_NAMES)):
        if close := get_close_matches(name.lower(), known, n=1, cutoff=0.75):
            raise bad_code("misspelt_attribute", line, name=name, suggestion=close[0])
    raise bad_code("unknown_attribute", line, name=name)
