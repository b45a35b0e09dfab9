"""The words and signs of a card's code, each named for its sentence under ``glossary``."""

import ast
import keyword
import re
from collections.abc import Iterator
from typing import NamedTuple

from cobblekey.cards.language import source
from cobblekey.cards.language.built_ins import BUILT_INS
from cobblekey.cards.language.scopes import COMPREHENSIONS, bound_names, parameters
from cobblekey.cards.language.templates import Source
from cobblekey.cards.language.values import ATTRIBUTES

# Python's own tokenizer splits an f-string differently from one version to the next.
_TOKEN = re.compile(
    r"""
    (?P<comment> \#[^\n]* )
    | (?P<text> (?P<prefix>[A-Za-z]{0,2}) (?P<quote>"{3}|'{3}|"|')
        (?: \\. | (?!(?P=quote)) [^\\] )*+ (?P=quote) )
    | (?P<number> 0[xXoObB][\da-fA-F_]+
        | (?:[0-9][0-9_]*\.?|\.[0-9]) [0-9_]* (?:[eE][-+]?[0-9_]+)? )
    | (?P<word> [\w\x80-\U0010ffff]+ )
    | \.\.\. | -> | (?:\*\*|//|<<|>>|[-+*/%&|^<>=!:])=? | \S
    """,
    re.VERBOSE | re.DOTALL,
)
_ARITHMETIC = {
    "+": "plus",
    "-": "minus",
    "*": "times",
    "/": "divide",
    "//": "floor_divide",
    "%": "remainder",
    "**": "power",
    "<<": "shift_left",
    ">>": "shift_right",
    "&": "bit_and",
    "|": "bit_or",
    "^": "bit_xor",
}
_SIGNS = {
    **_ARITHMETIC,
    **{f"{sign}=": f"{name}_update" for sign, name in _ARITHMETIC.items()},
    "==": "equal",
    "!=": "not_equal",
    "<": "less",
    "<=": "less_or_equal",
    ">": "greater",
    ">=": "greater_or_equal",
    "=": "assign",
    ":=": "walrus",
    "~": "invert",
    "(": "group",
    "[": "list",
    "{": "set",
    ":": "block",
    ",": "comma",
    ".": "dot",
    ";": "semicolon",
    "->": "arrow",
    "...": "ellipsis",
    "\\": "backslash",
}
_FUNCTIONS = (ast.FunctionDef, ast.Lambda)
# A token's other uses, by the innermost node that it stands in.
_USES: dict[str, list[tuple[type | tuple[type, ...], str]]] = {
    "in": [((ast.For, *COMPREHENSIONS), "in_loop")],
    "for": [(COMPREHENSIONS, "for_comprehension")],
    "if": [(ast.IfExp, "if_value"), (COMPREHENSIONS, "if_filter"), (ast.Match, "if_guard")],
    "else": [(ast.IfExp, "if_value"), ((ast.For, ast.While), "else_loop")],
    "match": [(ast.Match, "match")],
    "case": [(ast.Match, "case")],
    "_": [((ast.MatchAs, ast.MatchStar), "wildcard"), (ast.Name, "unused")],
    "=": [(ast.keyword, "named_argument"), (_FUNCTIONS, "default")],
    "-": [(ast.UnaryOp, "negative")],
    "+": [(ast.UnaryOp, "positive")],
    "*": [((ast.Starred, ast.MatchStar), "star"), (_FUNCTIONS, "star_parameter")],
    "**": [((ast.keyword, ast.Dict, ast.MatchMapping, *_FUNCTIONS), "double_star")],
    "/": [(_FUNCTIONS, "slash_parameter")],
    "|": [(ast.MatchOr, "alternatives")],
    ":": [
        (ast.Slice, "slice"),
        ((ast.Dict, ast.DictComp, ast.MatchMapping), "pair"),
        (ast.Lambda, "lambda"),
        ((ast.arg, ast.AnnAssign), "hint"),
    ],
    "(": [
        (ast.FunctionDef, "parameters"),
        (ast.GeneratorExp, "generator"),
        (ast.MatchSequence, "sequence_pattern"),
    ],
    "[": [
        (ast.Subscript, "index"),
        (ast.ListComp, "comprehension"),
        (ast.MatchSequence, "sequence_pattern"),
    ],
    "{": [((ast.Dict, ast.DictComp, ast.MatchMapping), "dict")],
}


class Term(NamedTuple):
    """``start`` and ``end`` count the characters of the code's lines, joined by line feeds."""

    start: int
    end: int
    name: str


def terms(code: str) -> list[Term]:
    """Every token of a card's code, in order. Raises ``BadCode`` if it cannot be parsed."""
    lines = source.split_lines(code)
    tree = source.parse(lines, "card")
    text = "\n".join(lines)
    innermost = _innermost_nodes(tree, Source(lines))
    names = _kinds_of_name(tree)
    found: list[Term] = []
    brackets: list[str] = []
    previous = ""
    for token in _TOKEN.finditer(text):
        node = innermost[len(text[: token.start()].encode())]
        if token[0] in ")]}":
            name = brackets.pop()
        elif token[0] == "(" and _starts_call(node, previous):
            name = "call"
        else:
            name = _name(token, node, names)
        if token[0] in "([{":
            brackets.append(name)
        if (previous, token[0]) in (("not", "in"), ("is", "not")):
            name = f"{previous}_{token[0]}"
            found[-1] = found[-1]._replace(name=name)
        found.append(Term(token.start(), token.end(), name))
        previous = token[0]
    return found


def _starts_call(node: ast.AST, previous: str) -> bool:
    # A generator that is a call's only argument takes the call's brackets as its own.
    follows_value = previous in (")", "]") or previous.isidentifier()
    may_call = isinstance(node, ast.Call | ast.GeneratorExp | ast.MatchClass)
    return may_call and follows_value and not keyword.iskeyword(previous)


def _name(token: re.Match[str], node: ast.AST, names: dict[str, str]) -> str:
    written = token[0]
    if token["text"]:
        return "f_string" if "f" in token["prefix"].lower() else "text"
    if token["comment"]:
        return "comment"
    if token["number"]:
        return "number"
    for kinds, name in _USES.get(written, ()):
        if isinstance(node, kinds):
            return name
    if written == "(" and isinstance(node, ast.Tuple):
        return "tuple"
    if not token["word"]:
        return _SIGNS[written]
    if keyword.iskeyword(written):
        return written
    if isinstance(node, ast.Attribute):
        return node.attr if node.attr in ATTRIBUTES else f"method.{node.attr}"
    if isinstance(node, ast.keyword):
        return "named_argument"
    return names.get(written, "variable")


def _kinds_of_name(tree: ast.FunctionDef) -> dict[str, str]:
    """What each name is, unless it is a plain variable. A card's own name hides a built-in."""
    kinds = {name: f"built_in.{name}" for name in BUILT_INS} | {"card": "card", "cards": "cards"}
    inner = [node for statement in tree.body for node in ast.walk(statement)]
    for node in inner:
        if isinstance(node, ast.arguments):
            kinds |= dict.fromkeys(parameters(node), "parameter")
        elif isinstance(node, ast.FunctionDef):
            kinds[node.name] = "function"
    stores = [node for node in inner if isinstance(node, ast.Name | ast.pattern)]
    return kinds | dict.fromkeys(bound_names(stores), "variable")


def _innermost_nodes(tree: ast.FunctionDef, code: Source) -> list[ast.AST]:
    """For each byte of the code, the smallest node that covers it."""
    innermost: list[ast.AST] = [ast.Module(tree.body, [])] * len(code.bytes)
    for node in _outside_in(tree.body):
        if isinstance(node, ast.stmt | ast.expr | ast.pattern | ast.arg | ast.keyword):
            start, end = code.span(node)
            innermost[start:end] = [node] * (end - start)
    return innermost


def _outside_in(body: list[ast.stmt]) -> Iterator[ast.AST]:
    stack: list[ast.AST] = list(body)
    while stack:
        node = stack.pop()
        yield node
        if not isinstance(node, ast.JoinedStr):
            stack += ast.iter_child_nodes(node)
