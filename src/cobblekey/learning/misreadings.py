"""Misreadings: each is the whole of Python, wrong in one way.

A misreading rewrites a card's syntax tree, and the card language runs the result like any other
card. So it has the usual budgets, and an error or an endless loop means "not solved".
"""

import ast
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from itertools import count
from textwrap import indent

from cobblekey.cards.language import Program, compile_card


class _Rewrite(ast.NodeTransformer):
    """``helpers`` is card code that the rewritten card calls."""

    helpers = ""

    def __init__(self) -> None:
        self._numbers = count()

    def fresh_name(self) -> str:
        return f"_misread{next(self._numbers)}"


class _SwapOperators(_Rewrite):
    def __init__(self, swaps: Mapping[type[ast.AST], type[ast.AST]]) -> None:
        super().__init__()
        self._swaps = swaps

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if type(node) in self._swaps:
            return self._swaps[type(node)]()
        return super().generic_visit(node)


class _NotIgnored(_SwapOperators):
    def __init__(self) -> None:
        super().__init__({ast.NotEq: ast.Eq, ast.NotIn: ast.In})

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        return node.operand if isinstance(node.op, ast.Not) else node


class _CountsFromOne(_Rewrite):
    helpers = """
def _index(items, i):
    return i - 1 if not isinstance(items, dict) and isinstance(i, int) and i > 0 else i
def _item(items, i):
    return items[_index(items, i)]
"""

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.slice, ast.Slice):
            return node
        if isinstance(node.ctx, ast.Load):
            return _call("_item", node.value, node.slice)
        node.slice = _call("_index", node.value, node.slice)
        return node


class _EndIncluded(_Rewrite):
    helpers = """
def _range(first, end=None, step=1):
    if end is None:
        first, end = 0, first
    return range(first, end + (1 if step > 0 else -1), step)
def _end(end, step):
    if step is None or step > 0:
        return None if end in (None, -1) else end + 1
    return None if end in (None, 0) else end - 1
"""

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.func, ast.Name) and node.func.id == "range":
            node.func = ast.Name("_range")
        return node

    def visit_Slice(self, node: ast.Slice) -> ast.expr:
        self.generic_visit(node)
        if node.upper:
            node.upper = _call("_end", node.upper, node.step or ast.Constant(None))
        return node


class _ReturnCarriesOn(_Rewrite):
    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        self.generic_visit(node)
        node.body = [*_statements("_result = None"), *node.body, *_statements("return _result")]
        return node

    def visit_Return(self, node: ast.Return) -> ast.stmt:
        return _assign(ast.Name("_result"), node.value or ast.Constant(None))


class _LoopRunsOnce(_Rewrite):
    helpers = """
def _first(items):
    for item in items:
        return [item]
    return []
"""

    def visit_For(self, node: ast.For) -> ast.stmt:
        self.generic_visit(node)
        node.iter = _call("_first", node.iter)
        return node

    def visit_While(self, node: ast.While) -> list[ast.stmt]:
        # A flag and not a break, so that the loop's else still runs.
        self.generic_visit(node)
        is_first = self.fresh_name()
        node.test = ast.BoolOp(ast.And(), [ast.Name(is_first), node.test])
        node.body = [*_statements(f"{is_first} = False"), *node.body]
        return [*_statements(f"{is_first} = True"), node]


class _UpdateForgotten(_Rewrite):
    def __init__(self) -> None:
        super().__init__()
        self._assigned: set[str] = set()

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if isinstance(node.ctx, ast.Store):
            self._assigned.add(node.id)
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        outer = self._assigned
        self._assigned = {parameter.arg for parameter in node.args.args}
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


class _LastCaseWins(_Rewrite):
    def visit_Match(self, node: ast.Match) -> ast.stmt:
        self.generic_visit(node)
        last = node.cases[-1]
        catches_all = isinstance(last.pattern, ast.MatchAs) and not last.pattern.pattern
        if catches_all and not last.guard:
            node.cases = [*reversed(node.cases[:-1]), last]
        else:
            node.cases.reverse()
        return node


class _AssignsOneByOne(_Rewrite):
    def visit_Assign(self, node: ast.Assign) -> list[ast.stmt]:
        match node.targets, node.value:
            case [ast.Tuple(targets)], ast.Tuple(values) if len(targets) == len(values):
                if not any(isinstance(part, ast.Starred) for part in (*targets, *values)):
                    return list(map(_assign, targets, values))
        return [node]


MISREADINGS: Mapping[str, Callable[[], _Rewrite]] = {
    "strict-includes-equal": partial(_SwapOperators, {ast.Lt: ast.LtE, ast.Gt: ast.GtE}),
    "or-equal-left-out": partial(_SwapOperators, {ast.LtE: ast.Lt, ast.GtE: ast.Gt}),
    "comparison-reversed": partial(
        _SwapOperators, {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE}
    ),
    "and-as-or": partial(_SwapOperators, {ast.And: ast.Or}),
    "or-as-and": partial(_SwapOperators, {ast.Or: ast.And}),
    "not-ignored": _NotIgnored,
    "counts-from-one": _CountsFromOne,
    "end-included": _EndIncluded,
    "return-carries-on": _ReturnCarriesOn,
    "loop-runs-once": _LoopRunsOnce,
    "update-forgotten": _UpdateForgotten,
    "remainder-as-division": partial(_SwapOperators, {ast.Mod: ast.FloorDiv}),
    "last-case-wins": _LastCaseWins,
    "assigns-one-by-one": _AssignsOneByOne,
}


@lru_cache(maxsize=4096)
def misread(program: Program, name: str) -> Program | None:
    """The card as a pupil with this misreading runs it. None if they read it rightly."""
    function = ast.parse(f"def card():\n{indent(program.code, '    ')}").body[0]
    before = ast.unparse(function)
    rewrite = MISREADINGS[name]()
    function = ast.fix_missing_locations(rewrite.visit(function))
    if ast.unparse(function) == before:
        return None
    body = "\n".join(map(ast.unparse, function.body))
    return compile_card(f"{rewrite.helpers}{body}", program.takes_one)


def _statements(code: str) -> list[ast.stmt]:
    return ast.parse(code).body


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name), list(arguments), [])


def _assign(target: ast.expr, value: ast.expr) -> ast.stmt:
    return ast.Assign([target], value)


def _names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _updated_names(loop: ast.For) -> Iterator[str]:
    """The variables whose new value is made from their old one, as a counter's or total's is."""
    for node in ast.walk(loop):
        match node:
            case ast.AugAssign(ast.Name(name)):
                yield name
            case ast.Assign([ast.Name(name)], value) if name in _names_in(value):
                yield name
