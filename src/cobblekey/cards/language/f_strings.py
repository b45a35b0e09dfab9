"""The inside of an f-string, by Python 3.11's rules.

Python 3.12 has a new grammar for them, which takes more, refuses a little, and builds other trees.
"""

import ast
import re
from collections.abc import Callable, Iterable

_RAW_TEXT = re.compile(r"[^{}]*")
_TEXT = re.compile(r"(?:\\N\{[^}]*\}?|\\[^{}]|[^{}])*")
_EXPRESSION_PART = re.compile(r"""'{3}.*?'{3}|"{3}.*?"{3}|'[^']*'|"[^"]*"|[!=<>]=|.""", re.DOTALL)
_FIELD_END = re.compile(r"(?P<equals>=[ \t\n]*)?(?:!(?P<conversion>[sra]))?(?P<colon>:)?")
_TO_ESCAPE = re.compile(r'\\.|["\n\\]', re.DOTALL)
_ESCAPES = {'"': r"\"", "\n": r"\n", "\\": r"\\"}
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_MAX_NESTED_FIELDS = 2

Part = str | ast.expr


class FString:
    """Reads what is between the quotes. ``parse`` takes an expression and its line."""

    def __init__(
        self, body: str, is_raw: bool, line: int, parse: Callable[[str, int], ast.expr]
    ) -> None:
        self.body = body
        self.is_raw = is_raw
        self.first_line = line
        self.parse = parse
        self.at = 0

    def parts(self, depth: int = 0) -> list[Part]:
        """The text and the fields of the whole string, or at a greater depth of one format."""
        parts: list[Part] = []
        while True:
            parts.append(self._text())
            if depth == 0 and self.body.startswith(("{{", "}}"), self.at):
                parts.append(self.body[self.at])
                self.at += 2
            elif self.body.startswith("{", self.at):
                parts += self._field(depth)
            elif depth == 0 and self.at < len(self.body):
                raise self._error("single '}'")
            else:
                return parts

    def _text(self) -> str:
        line = self._line()
        text = self._take(_RAW_TEXT if self.is_raw else _TEXT)[0]
        if self.is_raw or "\\" not in text:
            return text
        quoted = _TO_ESCAPE.sub(lambda found: _ESCAPES.get(found[0], found[0]), text)
        return str(ast.literal_eval(self.parse(f'"{quoted}"', line)))

    def _field(self, depth: int) -> list[Part]:
        if depth >= _MAX_NESTED_FIELDS:
            raise self._error("nested too deeply")
        self.at += 1
        line = self._line()
        code = self._expression()
        value = self.parse(code, line)
        end = self._take(_FIELD_END)
        spec = joined(self.parts(depth + 1), value) if end["colon"] else None
        if not self.body.startswith("}", self.at):
            raise self._error("expecting '}'")
        self.at += 1
        conversion = end["conversion"]
        if end["equals"] and not conversion and not spec:
            conversion = "r"
        field = ast.FormattedValue(value, ord(conversion) if conversion else -1, spec)
        return [code + end["equals"] if end["equals"] else "", ast.copy_location(field, value)]

    def _expression(self) -> str:
        start = self.at
        closers: list[str] = []
        for found in _EXPRESSION_PART.finditer(self.body, start):
            part = found[0]
            if not closers and part in ("!", ":", "=", "}"):
                self.at = found.start()
                break
            if "\\" in part or part == "#":
                raise self._error("backslash or comment")
            if part in ("'", '"'):
                raise self._error("unterminated string")
            if part in _CLOSERS:
                closers.append(_CLOSERS[part])
            elif part in _CLOSERS.values() and (not closers or closers.pop() != part):
                raise self._error("unmatched bracket")
        else:
            raise self._error("unmatched bracket" if closers else "expecting '}'")
        code = self.body[start : self.at]
        if not code.strip():
            raise self._error("empty expression")
        return code

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str]:
        found = pattern.match(self.body, self.at)
        assert found, "these patterns match empty text"
        self.at = found.end()
        return found

    def _line(self) -> int:
        return self.first_line + self.body.count("\n", 0, self.at)

    def _error(self, reason: str) -> SyntaxError:
        return SyntaxError(f"f-string: {reason}", (None, self._line(), None, None))


def joined(parts: Iterable[Part], place: ast.expr) -> ast.JoinedStr:
    """One node, at ``place``, in which each stretch of text is one constant."""
    merged: list[Part] = []
    for part in parts:
        if isinstance(part, str) and merged and isinstance(merged[-1], str):
            merged[-1] += part
        elif part:
            merged.append(part)
    values = [
        ast.copy_location(ast.Constant(part), place) if isinstance(part, str) else part
        for part in merged
    ]
    return ast.copy_location(ast.JoinedStr(values), place)
