"""From a card's text to a syntax tree that Python 3.11 accepts and that is not too big."""

import ast
import keyword
import re
from typing import Any

from cobblekey.cards.language import parser
from cobblekey.core.errors import BadSetup

MAX_CHARACTERS = 4_000
MAX_LINES = 100
MAX_DEPTH = 30
MAX_BLOCKS = 12

_HIDDEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_CAPITALISED = re.compile(r"\s*([A-Z][A-Za-z]+)\b")
_FIRST_INDENT = re.compile(r"^([ \t]*)[^\s#]", re.MULTILINE)


class BadCode(BadSetup):
    """Code that is not in the card language. The fact ``line`` counts from 1 in the card's text."""


def bad_code(reason: str, where: ast.AST | int, **facts: Any) -> BadCode:
    line = where if isinstance(where, int) else getattr(where, "lineno", 1)
    return BadCode(f"code_{reason}", line=line, **facts)


def bad_character(character: str, line: int) -> BadCode:
    return bad_code("character", line, character=f"U+{ord(character):04X}")


def split_lines(code: str) -> list[str]:
    text = code[: 2 * MAX_CHARACTERS + 2].removeprefix("\ufeff")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if len(text) > MAX_CHARACTERS:
        raise bad_code("too_long", text.count("\n", 0, MAX_CHARACTERS) + 1, limit=MAX_CHARACTERS)
    if hidden := _HIDDEN.search(text):
        raise bad_character(hidden[0], text.count("\n", 0, hidden.start()) + 1)
    lines = text.rstrip().split("\n")
    if len(lines) > MAX_LINES:
        raise bad_code("too_many_lines", MAX_LINES + 1, limit=MAX_LINES)
    return lines


def parse(lines: list[str], parameter: str) -> ast.FunctionDef:
    """The card as the function whose body it is, with the card's own line numbers."""
    text = "\n".join(lines) + "\n"
    first = _FIRST_INDENT.search(text)
    if not first:
        raise bad_code("empty", 1)
    header = f"def card({parameter}):"
    # Indented code parses only under a header, which shifts its line numbers by one.
    shift = 1 if first[1] else 0
    try:
        module = parser.parse_module(f"{header}\n{text}" if shift else text)
    except SyntaxError as error:
        fault = _syntax(error, shift, len(lines))
        raise _capitalised(lines, fault.facts["line"]) or fault from None
    except MemoryError:
        raise bad_code("too_deep", 1) from None
    if shift:
        ast.increment_lineno(module, -1)
        if len(module.body) > 1:
            raise bad_code("indent", module.body[1])
    body = module.body
    if shift:
        assert isinstance(body[0], ast.FunctionDef)
        body = body[0].body
    function = parser.parse_module(f"{header} pass").body[0]
    assert isinstance(function, ast.FunctionDef)
    function.body = body
    _check_depth(function)
    return function


def check_grammar(function: ast.FunctionDef) -> None:
    """Apply the checks that Python's compiler makes, such as where ``break`` may be."""
    try:
        parser.check_compiles(function)
    except SyntaxError as error:
        raise _syntax(error, 0, MAX_LINES) from None


def _syntax(error: SyntaxError, shift: int, last_line: int) -> BadCode:
    line = min(max((error.lineno or 1) - shift, 1), last_line)
    if isinstance(error, parser.UnknownCharacter):
        return bad_character(error.msg, line)
    hints = {
        "too many": "too_deep",
        "expected ':'": "colon",
        "'=='": "equals",
        "never closed": "bracket",
        "unmatched": "bracket",
        "does not match opening": "bracket",
        "unterminated": "quote",
        "invalid character": "strange_character",
        "'break'": "outside_loop",
        "'continue'": "outside_loop",
        "unreachable": "case_order",
    }
    for hint, reason in hints.items():
        if hint in error.msg:
            return bad_code(reason, line)
    if isinstance(error, IndentationError):
        return bad_code("indent", line)
    return bad_code("syntax", line)


def _capitalised(lines: list[str], line: int) -> BadCode | None:
    """For a faulty line that starts with a keyword in capitals, as a sentence would."""
    found = _CAPITALISED.match(lines[line - 1])
    if not found or not keyword.iskeyword(found[1].lower()):
        return None
    return bad_code("misspelt_name", line, name=found[1], suggestion=found[1].lower())


def elif_of(node: ast.AST) -> ast.If | None:
    """The test that follows an ``if`` in a chain of ``elif``."""
    if isinstance(node, ast.If) and len(node.orelse) == 1 and isinstance(node.orelse[0], ast.If):
        return node.orelse[0]
    return None


def _check_depth(function: ast.FunctionDef) -> None:
    stack: list[tuple[ast.AST, int, int]] = [(node, 1, 0) for node in function.body]
    while stack:
        node, depth, blocks = stack.pop()
        if hasattr(node, "lineno") and (depth > MAX_DEPTH or blocks > MAX_BLOCKS):
            raise bad_code("too_deep", node)
        clauses = len(getattr(node, "generators", ()))
        for child in ast.iter_child_nodes(node):
            if child is elif_of(node):
                stack.append((child, depth, blocks))
            else:
                inside = blocks + clauses + isinstance(child, ast.stmt)
                stack.append((child, depth + 1, inside))
