"""The rewrites of a card's syntax tree that misreadings are made of."""

import ast
from collections.abc import Iterator, Mapping
from copy import deepcopy
from itertools import count, starmap
from typing import Any, TypeVar

from cobblekey.cards.language.functions import names_of
from cobblekey.cards.language.scopes import bound_names, parameters

_Node = TypeVar("_Node", bound=ast.AST)
Origins = dict[ast.AST, list[ast.AST]]
"""For a rewritten node, the nodes of the card that it stands for, the innermost first."""


class Rewrite(ast.NodeTransformer):
    """``helpers`` is card code that the rewritten card calls. Each ``$`` in it is ``prefix``."""

    helpers = ""
    prefix: str
    origins: Origins

    def __init__(self) -> None:
        self._numbers = count()

    def apply(self, copy: ast.FunctionDef, card: ast.FunctionDef) -> bool:
        """Rewrite a copy of a card's tree in place, and say whether it has changed."""
        pairs = zip(ast.walk(copy), ast.walk(card), strict=True)
        self.origins = {node: [origin] for node, origin in pairs}
        before = ast.dump(card)
        self.prefix = next(text for n in count() if (text := f"_misread{n}_") not in before)
        if ast.dump(self.visit(copy)) == before:
            return False
        copy.body[:0] = _statements(self.helpers.replace("$", self.prefix))
        ast.fix_missing_locations(copy)
        return True

    def fresh_name(self) -> str:
        return f"{self.prefix}{next(self._numbers)}"

    def call(self, helper: str, *arguments: ast.expr) -> ast.Call:
        return ast.Call(_load(self.prefix + helper), list(arguments), [])

    def replace(self, old: ast.AST, new: _Node) -> _Node:
        self.origins.setdefault(new, []).extend(self.origins.pop(old, ()))
        return ast.copy_location(new, old)


class SwapOperators(Rewrite):
    def __init__(self, swaps: Mapping[type[ast.AST], type[ast.AST]]) -> None:
        super().__init__()
        self._swaps = swaps

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if type(node) in self._swaps:
            return self._swaps[type(node)]()
        return super().generic_visit(node)


class NotIgnored(SwapOperators):
    def __init__(self) -> None:
        super().__init__({ast.NotEq: ast.Eq, ast.NotIn: ast.In})

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        if not isinstance(node.op, ast.Not):
            return node
        self.origins[node.operand] += self.origins.pop(node)
        return node.operand


class CountsFromOne(Rewrite):
    # A pattern tells a dict, since a card may have given the name "dict" to something else.
    helpers = """
def $index(items, i):
    match items:
        case {}:
            return i
    return i - 1 if i > 0 else i
def $item(items, i):
    return items[$index(items, i)]
"""

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        match node.slice:
            case ast.Slice() | ast.Constant(0 | str()) | ast.UnaryOp(ast.USub(), ast.Constant()):
                return node
        if isinstance(node.ctx, ast.Load):
            return self.replace(node, self.call("item", node.value, node.slice))
        items = self.fresh_name()
        node.value = ast.NamedExpr(ast.Name(items, ast.Store()), node.value)
        node.slice = self.call("index", _load(items), node.slice)
        return node


class EndIncluded(Rewrite):
    helpers = """
def $range(first, end=None, step=1):
    if end is None:
        first, end = 0, first
    return range(first, end + (1 if step > 0 else -1), step)
def $end(end, step):
    if step is None or step > 0:
        return None if end in (None, -1) else end + 1
    return None if end in (None, 0) else end - 1
"""
    _has_own_range = False

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        outer = self._has_own_range
        self._has_own_range = outer or "range" in names_of(node)
        self.generic_visit(node)
        self._has_own_range = outer
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.func, ast.Name) and node.func.id == "range" and not self._has_own_range:
            node.func.id = f"{self.prefix}range"
        return node

    def visit_Slice(self, node: ast.Slice) -> ast.expr:
        self.generic_visit(node)
        if node.upper:
            node.upper = self.call("end", node.upper, deepcopy(node.step or ast.Constant(None)))
        return node


class ReturnCarriesOn(Rewrite):
    _result: str | None = None

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        outer = self._result
        self._result = result = self.fresh_name() if _returns_early(node.body) else None
        self.generic_visit(node)
        if result:
            start, end = _statements(f"{result} = None\nreturn {result}")
            node.body = [start, *node.body, end]
        self._result = outer
        return node

    def visit_Return(self, node: ast.Return) -> ast.stmt:
        if self._result is None:
            return node
        target = ast.Name(self._result, ast.Store())
        return self.replace(node, ast.Assign([target], node.value or ast.Constant(None)))


class LoopRunsOnce(Rewrite):
    """A comprehension is left alone: it is read as a whole, and has no passes to follow."""

    helpers = """
def $first(items):
    for item in items:
        return [item]
    return []
"""

    def visit_For(self, node: ast.For) -> ast.stmt:
        self.generic_visit(node)
        node.iter = self.call("first", node.iter)
        return node

    def visit_While(self, node: ast.While) -> list[ast.stmt]:
        # A flag and not a break, so that the loop's else still runs.
        self.generic_visit(node)
        is_first = self.fresh_name()
        node.test = self.replace(node.test, ast.BoolOp(ast.And(), [_load(is_first), node.test]))
        node.body = [*_statements(f"{is_first} = False"), *node.body]
        return [*_statements(f"{is_first} = True"), node]


class UpdateForgotten(Rewrite):
    def __init__(self) -> None:
        super().__init__()
        self._assigned: set[str] = set()

    def visit(self, node: ast.AST) -> Any:
        is_simple = isinstance(node, ast.stmt) and not hasattr(node, "body")
        if is_simple and not isinstance(node, ast.Match):
            self._assigned.update(getattr(node, "names", None) or bound_names([node]))
        return super().visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        outer = self._assigned
        self._assigned = set(parameters(node.args))
        self.generic_visit(node)
        self._assigned = outer
        return node

    def visit_For(self, node: ast.For) -> list[ast.stmt]:
        counters = self._assigned.intersection(_updated_names(node)) - _names_in(node.target)
        self.generic_visit(node)
        saves = []
        for name in sorted(counters):
            saved = self.fresh_name()
            saves += _statements(f"{saved} = {name}")
            node.body = [*_statements(f"{name} = {saved}"), *node.body]
        return [*saves, node]


class LastCaseWins(Rewrite):
    def visit_Match(self, node: ast.Match) -> ast.stmt:
        self.generic_visit(node)
        last = node.cases[-1]
        catches_all = isinstance(last.pattern, ast.MatchAs) and not last.pattern.pattern
        if catches_all and not last.guard:
            node.cases = [*reversed(node.cases[:-1]), last]
        else:
            node.cases.reverse()
        return node


class AssignsOneByOne(Rewrite):
    def visit_Assign(self, node: ast.Assign) -> list[ast.stmt]:
        pairs = _pairs(node)
        if len(pairs) < 2:
            return [node]
        # A trace shows them as the one statement that the card has.
        for part in ast.walk(node):
            if part is not node:
                self.origins.pop(part, None)
        *first, last = (ast.Assign([target], value) for target, value in pairs)
        return [*(ast.copy_location(each, node) for each in first), self.replace(node, last)]


def _statements(code: str) -> list[ast.stmt]:
    """With no lines of their own, so each takes that of the statement that it is put in."""
    module = ast.parse(code)
    for node in ast.walk(module):
        for field in node._attributes:
            delattr(node, field)
    return module.body


def _load(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


def _names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _pairs(node: ast.Assign) -> list[tuple[ast.expr, ast.expr]]:
    """Each target with its value, as far as the statement spells them out."""
    match node.targets, node.value:
        case [ast.Tuple(targets) | ast.List(targets)], ast.Tuple(values) | ast.List(values):
            has_star = any(isinstance(part, ast.Starred) for part in (*targets, *values))
            if len(targets) == len(values) and not has_star:
                return list(zip(targets, values, strict=True))
    return [(node.targets[0], node.value)]


def _updated_names(loop: ast.For) -> Iterator[str]:
    """The variables whose new value is made from their old one, as a counter's or total's is."""
    for node in ast.walk(loop):
        pairs: list[tuple[ast.expr, ast.expr]] = []
        match node:
            case ast.AugAssign(target):
                pairs = [(target, target)]
            case ast.Assign():
                pairs = _pairs(node)
            case ast.AnnAssign(target, value=ast.expr() as value) | ast.NamedExpr(target, value):
                pairs = [(target, value)]
        for assigned, value in pairs:
            if isinstance(assigned, ast.Name) and assigned.id in _names_in(value):
                yield assigned.id


def _returns_early(block: list[ast.stmt], is_last: bool = True) -> bool:
    """Whether anything could run after one of a function's returns."""
    for statement in block:
        ends = is_last and statement is block[-1]
        blocks: list[tuple[list[ast.stmt], bool]] = []
        match statement:
            case ast.Return() if not ends:
                return True
            case ast.If():
                blocks = [(statement.body, ends), (statement.orelse, ends)]
            case ast.For() | ast.While():
                blocks = [(statement.body, False), (statement.orelse, ends)]
            case ast.Match():
                blocks = [(case.body, ends) for case in statement.cases]
        if any(starmap(_returns_early, blocks)):
            return True
    return False
