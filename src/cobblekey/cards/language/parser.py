"""Python 3.11's grammar on every Python, so that a card is taken or refused alike on each.

The parser is that of the running Python. F-strings are hidden from it, and the syntax that it has
gained since 3.11 is refused. Every function here raises ``SyntaxError``.
"""

import ast
import re
import threading
import warnings
from copy import deepcopy
from typing import Any

from cobblekey.cards.language import characters
from cobblekey.cards.language.f_strings import FString, Part, joined

_FILE = "<action card>"
_parsing = threading.Lock()
_MAX_LEVELS = 200
"""Above any tree that ``source.py`` accepts, even under a hundred lines of ``elif``."""

_TOKEN = re.compile(
    r"""
    \#[^\n]*
    | (?P<prefix>\w*+) (?P<quote>"{3}|'{3}|"|')
      (?P<body> (?: \\. | (?!(?P=quote)) [^\\] )*+ ) (?P=quote)?
    | (?P<code>\w+|[^\x00-\x7f])
    """,
    re.VERBOSE | re.DOTALL,
)
_NAMED_ESCAPE = re.compile(r"\\(?:N\{([^}]*)\}|.)", re.DOTALL)
_F_PREFIXES = ("f", "fr", "rf")
_T_PREFIXES = ("t", "tr", "rt")


class UnknownCharacter(SyntaxError):
    """``msg`` is a character, outside any string, that Python 3.11 does not know."""


def parse_module(text: str) -> ast.Module:
    module: ast.Module = _parse(text, "exec", 1)
    _refuse_newer_syntax(module)
    return module


def check_compiles(function: ast.FunctionDef) -> None:
    """Apply the checks that the compiler makes after parsing. The bytecode is thrown away."""
    module = ast.Module([function], [])
    if any(map(_hint_assigns, ast.walk(module))):
        module = _HintsAsStatements().visit(deepcopy(module))
    _compile(module, "exec", 0)


def _compile(source: str | ast.Module, mode: str, flags: int) -> Any:
    with _parsing:
        # Python's warnings about a card must neither reach the terminal nor become errors.
        warnings.filterwarnings("ignore", module=_FILE)
        return compile(source, _FILE, mode, flags, dont_inherit=True, optimize=0)


def _parse_expression(code: str, line: int) -> ast.expr:
    expression: ast.Expression = _parse(f"({code})", "eval", line)
    return expression.body


def _parse(text: str, mode: str, first_line: int) -> Any:
    text = "\n" * (first_line - 1) + text
    tree = _compile(_TOKEN.sub(_masked, text), mode, ast.PyCF_ONLY_AST)
    _refuse_deep_tree(tree)
    strings = [token for token in _TOKEN.finditer(text) if token["quote"]]
    return _FStrings(strings).visit(tree) if any(map(_is_f_string, strings)) else tree


def _refuse_deep_tree(tree: ast.AST) -> None:
    """Take it apart first, since freeing it whole would overflow a browser's stack."""
    level = [tree]
    for _ in range(_MAX_LEVELS):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
        if not level:
            return
    nodes = list(ast.walk(tree))
    line = next(node.lineno for node in reversed(nodes) if hasattr(node, "lineno"))
    for node in nodes:
        vars(node).clear()
    raise _error(line, "too many levels")


def _is_f_string(token: re.Match[str]) -> bool:
    return token["prefix"].lower() in _F_PREFIXES


def _masked(token: re.Match[str]) -> str:
    """What the running Python is shown of a token: an f-string becomes a raw one of its length."""
    prefix = (token["prefix"] or "").lower()
    if unknown := characters.unknown_in_code(token["code"] or prefix):
        raise _error(_place(token)[0], unknown, UnknownCharacter)
    if prefix in _T_PREFIXES:
        raise _error(_place(token)[0])
    if prefix in _F_PREFIXES:
        padding = "_" * (len(prefix) - 1)
        return f"r{token['quote']}{padding}{token.string[token.start('body') : token.end()]}"
    if token["quote"] and "r" not in prefix:
        for escape in _NAMED_ESCAPE.finditer(token["body"]):
            if escape[1] and not characters.is_known_name(escape[1]):
                raise _error(_place(token)[0])
    return token[0]


def _place(token: re.Match[str]) -> tuple[int, int]:
    """A token's line and column. The syntax tree counts columns in bytes."""
    before = token.string[: token.start()]
    return before.count("\n") + 1, len(before.rpartition("\n")[2].encode())


def _error(line: int, text: str = "syntax", kind: type[SyntaxError] = SyntaxError) -> SyntaxError:
    return kind(text, (_FILE, line, None, None))


class _FStrings(ast.NodeTransformer):
    """Rebuilds each constant in which an f-string was masked."""

    def __init__(self, strings: list[re.Match[str]]) -> None:
        self.strings = {_place(token): token for token in strings}

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        start = (node.lineno, node.col_offset)
        if start not in self.strings:
            return node
        end = (node.end_lineno or 0, node.end_col_offset or 0)
        tokens = [(at[0], token) for at, token in self.strings.items() if start <= at < end]
        if not any(_is_f_string(token) for _, token in tokens):
            return node
        parts: list[Part] = []
        for line, token in tokens:
            if _is_f_string(token):
                is_raw = "r" in token["prefix"].lower()
                parts += FString(token["body"], is_raw, line, _parse_expression).parts()
            else:
                parts.append(ast.literal_eval(_parse_expression(token[0], line)))
        return joined(parts, node)


def _refuse_newer_syntax(module: ast.Module) -> None:
    lines = [getattr(node, "lineno", 1) for node in ast.walk(module) if _is_newer(node)]
    if lines:
        raise _error(min(lines))


def _is_newer(node: ast.AST) -> bool:
    match node:
        case ast.ListComp(made) | ast.SetComp(made) | ast.GeneratorExp(made):
            return isinstance(made, ast.Starred) or _assigns_to_target(node)
        case ast.DictComp(value=made):
            # ``{**table for table in tables}`` has no value.
            return made is None or _assigns_to_target(node)
        case ast.MatchValue(value):
            return _has_plus_sign(value)
        case ast.MatchMapping(keys):
            return any(map(_has_plus_sign, keys))
    is_generic = type(node).__name__ == "TypeAlias" or getattr(node, "type_params", None)
    return bool(is_generic or getattr(node, "is_lazy", None))


def _has_plus_sign(literal: ast.expr) -> bool:
    return any(isinstance(node, ast.UAdd) for node in ast.walk(literal))


def _assigns_to_target(node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp) -> bool:
    """As in ``[i := 0 for table[i] in rows]``, which Python takes from 3.12 on."""
    targets = [part for clause in node.generators for part in ast.walk(clause.target)]
    names = {part.id for part in targets if isinstance(part, ast.Name)}
    stack: list[ast.AST] = [node]
    while stack:
        part = stack.pop()
        if isinstance(part, ast.NamedExpr) and part.target.id in names:
            return True
        stack += [part.args] if isinstance(part, ast.Lambda) else ast.iter_child_nodes(part)
    return False


def _hint_assigns(node: ast.AST) -> bool:
    return isinstance(node, ast.AnnAssign) and any(
        isinstance(part, ast.NamedExpr) for part in ast.walk(node.annotation)
    )


class _HintsAsStatements(ast.NodeTransformer):
    """From 3.14 on, the compiler refuses ``:=`` in a variable's hint, though it is never run."""

    def visit_AnnAssign(self, node: ast.AnnAssign) -> list[ast.stmt]:
        if not _hint_assigns(node):
            return [node]
        hint = ast.copy_location(ast.Expr(node.annotation), node)
        node.annotation = ast.copy_location(ast.Constant(None), node)
        return [node, hint]
