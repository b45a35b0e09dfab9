"""An expression worked out one operation at a time, in the order that the run took."""

import ast
from typing import Any, Literal

from typing_extensions import TypedDict

from cobblekey.cards.language.display import display
from cobblekey.cards.language.templates import MAX_HOLE_TEXT, MAX_ROW_TEXT, Source
from cobblekey.cards.language.values import SCALARS, Opaque

Span = tuple[int, int]
Role = Literal["plain", "worked", "skipped"]

_OPERATIONS = (ast.BinOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.NamedExpr, ast.UnaryOp)
# Their parts run many times or never, or have no reliable place in the text.
_UNDIVIDED = (
    *(ast.DictComp, ast.GeneratorExp, ast.ListComp, ast.SetComp),
    *(ast.JoinedStr, ast.Lambda),
)
# These are written as their own values.
_LITERALS = (ast.Constant, ast.Dict, ast.List, ast.Set, ast.Slice, ast.Tuple)


class ReductionPiece(TypedDict):
    """A stretch of code. ``skipped`` is the part of the ``worked`` code that Python never ran."""

    text: str
    role: Role


class Reduction(TypedDict):
    """An expression as it stands, and the value of the part that is worked out next."""

    pieces: list[ReductionPiece]
    value: str


class Expression:
    """The main expression of a row: its parts, and where each stands in the text."""

    def __init__(self, root: ast.expr, source: Source, is_used: bool) -> None:
        self.root = root
        self.source = source
        self.is_used = is_used
        self.parents: dict[ast.AST, ast.AST] = {}
        self.spans: dict[ast.expr, Span] = {root: source.span(root)}
        stack: list[ast.AST] = [root]
        while stack:
            node = stack.pop()
            for child in () if isinstance(node, _UNDIVIDED) else ast.iter_child_nodes(node):
                self.parents[child] = node
                stack.append(child)
                if isinstance(child, ast.expr):
                    self.spans[child] = self._span(child, node)

    @property
    def is_worth_showing(self) -> bool:
        has_operator = any(
            isinstance(node, _OPERATIONS) and not _is_signed_number(node) for node in self.spans
        )
        return has_operator and len(self.source.text(*self.spans[self.root])) <= MAX_ROW_TEXT

    def _span(self, node: ast.expr, parent: ast.AST) -> Span:
        """An operand's span takes in its brackets, so that they go when it becomes a value."""
        start, end = self.source.span(node)
        if not isinstance(parent, _OPERATIONS):
            return start, end
        low, high = self.source.span(parent)
        while True:
            before = self.source.bytes[low:start].rstrip(b" \t")
            after = self.source.bytes[end:high].lstrip(b" \t")
            if not (before.endswith(b"(") and after.startswith(b")")):
                return start, end
            start, end = low + len(before) - 1, high - len(after) + 1

    def is_replaced(self, node: ast.expr, value: Any) -> bool:
        """Whether a part gives way to its value. ``cards`` stays in ``cards[0]`` and in calls."""
        if isinstance(node, _OPERATIONS):
            return not _is_signed_number(node)
        if isinstance(node, _LITERALS) or isinstance(value, Opaque):
            return False
        if node is self.root:
            return self.is_used
        parent = self.parents[node]
        if isinstance(parent, ast.Attribute | ast.Subscript) and parent.value is node:
            return False
        if isinstance(node, ast.Name) and isinstance(parent, ast.Call):
            return type(value) in SCALARS
        return len(display(value)) <= MAX_HOLE_TEXT


class Reducer:
    """One evaluation of an expression. It is told each part's value as the run finds it."""

    def __init__(self, expression: Expression) -> None:
        self.expression = expression
        self.reductions: list[Reduction] = []
        self.reached: set[ast.expr] = set()
        # The outermost parts that have become values, each with its text.
        self.values: dict[ast.expr, tuple[Any, str]] = {}

    def note(self, node: ast.expr, value: Any) -> int:
        """Record a part's value, and return the number of characters that this added."""
        self.reached.add(node)
        spans = self.expression.spans
        added = 0
        if self.expression.is_replaced(node, value):
            start, end = spans[node]
            text = display(value)
            # ``-n`` reads as its value as soon as ``n`` is filled in.
            if self._text(start, end) not in (text, f"({text})"):
                pieces = self._pieces(node)
                self.reductions.append({"pieces": pieces, "value": text})
                added = len(text) + sum(len(piece["text"]) for piece in pieces)
            self.values = {
                part: known
                for part, known in self.values.items()
                if not start <= spans[part][0] < end
            }
            self.values[node] = (value, text)
        if isinstance(node, ast.Call):
            # A call may have changed a list that is already on show.
            self.values = {part: (held, display(held)) for part, (held, _) in self.values.items()}
        return added

    def _pieces(self, node: ast.expr) -> list[ReductionPiece]:
        first, last = self.expression.spans[self.expression.root]
        start, end = self.expression.spans[node]
        stretches: list[tuple[int, int, Role]] = [(first, start, "plain")]
        if skipped := self._skipped(node):
            low, high = skipped
            stretches += [(start, low, "worked"), (low, high, "skipped"), (high, end, "worked")]
        else:
            stretches.append((start, end, "worked"))
        stretches.append((end, last, "plain"))
        return [
            {"text": self._text(low, high), "role": role}
            for low, high, role in stretches
            if low < high
        ]

    def _skipped(self, node: ast.expr) -> Span | None:
        """The operands that short-circuiting left out."""
        match node:
            case ast.BoolOp(values=[_, *operands]) | ast.Compare(comparators=[_, *operands]):
                pass
            case ast.IfExp(body=body, orelse=otherwise):
                operands = [body, otherwise]
            case _:
                return None
        missed = [self.expression.spans[part] for part in operands if part not in self.reached]
        return (missed[0][0], missed[-1][1]) if missed else None

    def _text(self, start: int, end: int) -> str:
        """A stretch of the code, with the values found so far in place of their parts."""
        expression = self.expression
        text = ""
        for part in sorted(self.values, key=expression.spans.__getitem__):
            low, high = expression.spans[part]
            if start <= low and high <= end:
                shown = self.values[part][1]
                in_arithmetic = isinstance(expression.parents[part], ast.BinOp | ast.UnaryOp)
                if in_arithmetic and shown.startswith("-"):
                    shown = f"({shown})"
                text += expression.source.text(start, low) + shown
                start = high
        return text + expression.source.text(start, end)


def _is_signed_number(node: ast.expr) -> bool:
    match node:
        case ast.UnaryOp(ast.USub(), ast.Constant(value)):
            return type(value) in (int, float)
    return False


def main_expression(node: ast.AST, source: Source) -> Expression | None:
    """What a row works out, unless it has no operator or is too long to show whole."""
    root: ast.expr | None
    match node:
        case ast.expr():
            is_target = isinstance(getattr(node, "ctx", None), ast.Store)
            root = None if is_target else node
        case ast.Assert():
            root = node.test
        case ast.Match():
            root = node.subject
        case ast.match_case():
            root = node.guard
        case _:
            root = getattr(node, "value", None)
    if root is None:
        return None
    expression = Expression(root, source, is_used=not isinstance(node, ast.Expr))
    return expression if expression.is_worth_showing else None
