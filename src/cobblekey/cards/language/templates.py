"""A piece of a card's own text, with holes where a trace fills in the values."""

import ast
import re
from collections.abc import Iterator, Mapping
from itertools import accumulate

from cobblekey.cards.language.display import shorten

MAX_ROW_TEXT = 120
MAX_HOLE_TEXT = 40

_HOLES = (
    ast.Name,
    ast.Attribute,
    ast.Subscript,
    ast.Call,
    ast.JoinedStr,
    ast.ListComp,
    ast.SetComp,
)
_OPERATIONS = (
    *(ast.BinOp, ast.BoolOp, ast.Compare, ast.UnaryOp, ast.IfExp, ast.NamedExpr),
    *(ast.Tuple, ast.List, ast.Set, ast.Dict, ast.Starred),
)
_TEXT_OR_BREAK = re.compile(r"""("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|(?:\s|#.*|\\\n)+""")


class Source:
    def __init__(self, lines: list[str]) -> None:
        # The syntax tree counts columns in bytes.
        encoded = [line.encode() + b"\n" for line in lines]
        self.bytes = b"".join(encoded)
        self.starts = [0, *accumulate(map(len, encoded))]

    def span(
        self, node: ast.expr | ast.stmt | ast.pattern | ast.arg | ast.keyword
    ) -> tuple[int, int]:
        end = self.starts[(node.end_lineno or node.lineno) - 1] + (node.end_col_offset or 0)
        return self.starts[node.lineno - 1] + node.col_offset, end

    def text(self, start: int, end: int) -> str:
        """The text between two places, on one line and without its comments."""
        written = self.bytes[start:end].decode(errors="replace")
        return _TEXT_OR_BREAK.sub(lambda found: found[1] or " ", written)


class Template:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.parts: list[tuple[ast.expr | None, str]] = []

    def words(self, text: str) -> "Template":
        self.parts.append((None, text))
        return self

    def code(self, node: ast.expr | ast.stmt | ast.pattern, *holes: ast.expr) -> "Template":
        place, end = self.source.span(node)
        for hole in sorted(holes, key=self.source.span):
            start, stop = self.source.span(hole)
            self.words(self.source.text(place, start))
            self.parts.append((hole, self.source.text(start, stop)))
            place = stop
        return self.words(self.source.text(place, end))

    def fill(self, values: Mapping[ast.expr, str]) -> str:
        """A hole that the run never reached keeps the card's own text."""
        filled = (values.get(hole, text) if hole else text for hole, text in self.parts)
        return shorten("".join(filled), MAX_ROW_TEXT)


def operands(node: ast.AST | None) -> Iterator[ast.expr]:
    """The values that an expression's outer operators work on."""
    if isinstance(node, _OPERATIONS):
        for child in ast.iter_child_nodes(node):
            yield from operands(child)
    elif isinstance(node, _HOLES) and not isinstance(getattr(node, "ctx", None), ast.Store):
        yield node


def inner_operands(node: ast.expr | None) -> list[ast.expr]:
    """The holes of a row's main expression. Never the whole of it: that is the row's result."""
    if isinstance(node, ast.Call):
        return [hole for argument in node.args for hole in operands(argument)]
    return [hole for hole in operands(node) if hole is not node]
