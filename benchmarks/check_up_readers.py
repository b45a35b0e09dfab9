"""Simulated pupils' readings of a card: CPython runs a syntax tree with their misreadings in it.

They share no code with the check-up's own, so a fault in either shows as a missed target.
"""

import ast
import operator
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import count, islice

from benchmarks.course_reading import COLOURS, Card
from cobblekey.cards.deck import ONE_CARD_KINDS

MISREADINGS = (
    "strict-includes-equal",
    "or-equal-left-out",
    "comparison-reversed",
    "and-as-or",
    "or-as-and",
    "not-ignored",
    "counts-from-one",
    "end-included",
    "return-carries-on",
    "loop-runs-once",
    "update-forgotten",
    "remainder-as-division",
    "last-case-wins",
    "assigns-one-by-one",
)
STEP_LIMIT = 500

_SIGNS = {
    "strict-includes-equal": {ast.Lt: ast.LtE, ast.Gt: ast.GtE},
    "or-equal-left-out": {ast.LtE: ast.Lt, ast.GtE: ast.Gt},
    "and-as-or": {ast.And: ast.Or},
    "or-as-and": {ast.Or: ast.And},
    "not-ignored": {ast.NotEq: ast.Eq, ast.NotIn: ast.In},
    "remainder-as-division": {ast.Mod: ast.FloorDiv},
}
_REVERSED = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE}
_RUN_ERRORS = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    NameError,
    RuntimeError,
    StopIteration,
    TypeError,
    ValueError,
)


class _CountedFromOne:
    def __init__(self, items) -> None:
        self.items = items

    def _place(self, key):
        is_shifted = isinstance(key, int) and key > 0 and not isinstance(self.items, dict)
        return key - 1 if is_shifted else key

    def __getitem__(self, key):
        return self.items[self._place(key)]

    def __setitem__(self, key, value) -> None:
        operator.setitem(self.items, self._place(key), value)


def _range_with_end(*arguments: int) -> range:
    right = range(*arguments)
    return range(right.start, right.stop + (1 if right.step > 0 else -1), right.step)


def _slice_with_end(start: int | None, stop: int | None, step: int | None) -> slice:
    if stop is None:
        return slice(start, None, step)
    if step is None or step > 0:
        return slice(start, None if stop == -1 else stop + 1, step)
    return slice(start, None if stop == 0 else stop - 1, step)


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


def _statements(code: str) -> list[ast.stmt]:
    return ast.parse(code).body


def _counters(loop: ast.For) -> list[str]:
    """The variables that the loop works out from their own earlier value."""
    names = set()
    for node in ast.walk(loop):
        match node:
            case ast.AugAssign(target=ast.Name(id=name)):
                names.add(name)
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                if any(isinstance(part, ast.Name) and part.id == name for part in ast.walk(value)):
                    names.add(name)
    return sorted(names)


class _Rewriter(ast.NodeTransformer):
    """Applies all the misreadings in one pass, so none acts on a sign that another wrote."""

    def __init__(self, misreadings: tuple[str, ...]) -> None:
        self.held = misreadings
        self.signs = {old: new for name in misreadings for old, new in _SIGNS.get(name, {}).items()}
        self.loops = count()

    def visit(self, node: ast.AST):
        if isinstance(node, ast.cmpop | ast.boolop | ast.operator):
            sign = self.signs.get(type(node), type(node))
            return (_REVERSED.get(sign, sign) if "comparison-reversed" in self.held else sign)()
        return self._rewrite(self.generic_visit(node))

    def _rewrite(self, node: ast.AST):
        match node:
            case ast.FunctionDef():
                node.body = _statements("_step(); _result = None") + node.body
                node.body += _statements("return _result")
            case ast.For():
                return self._for(node)
            case ast.While():
                return self._while(node)
            case ast.Return() if "return-carries-on" in self.held:
                result = ast.Name("_result", ast.Store())
                return ast.Assign([result], node.value or ast.Constant(None))
            case ast.UnaryOp(op=ast.Not()) if "not-ignored" in self.held:
                return node.operand
            case ast.Subscript() if "counts-from-one" in self.held:
                node.value = _call("_CountedFromOne", node.value)
            case ast.Slice() if "end-included" in self.held:
                ends = (node.lower, node.upper, node.step)
                return _call("_slice_with_end", *(end or ast.Constant(None) for end in ends))
            case ast.Match() if "last-case-wins" in self.held:
                node.cases = self._last_first(node.cases)
            case ast.Assign(targets=[ast.Tuple(elts=names)], value=ast.Tuple(elts=values)) if (
                "assigns-one-by-one" in self.held and len(names) == len(values)
            ):
                return [ast.Assign([n], value) for n, value in zip(names, values, strict=True)]
        return node

    def _for(self, loop: ast.For) -> list[ast.stmt]:
        if "loop-runs-once" in self.held:
            loop.iter = _call("_islice", loop.iter, ast.Constant(1))
        if "update-forgotten" not in self.held:
            return [loop]
        before = f"_before{next(self.loops)}"
        resets = [
            f"if {name!r} in {before}: {name} = {before}[{name!r}]" for name in _counters(loop)
        ]
        loop.body = _statements("\n".join(resets)) + loop.body
        return [*_statements(f"{before} = dict(locals())"), loop]

    def _while(self, loop: ast.While) -> list[ast.stmt]:
        loop.body = _statements("_step()") + loop.body
        if "loop-runs-once" not in self.held:
            return [loop]
        is_first = f"_is_first{next(self.loops)}"
        loop.test = ast.BoolOp(ast.And(), [ast.Name(is_first, ast.Load()), loop.test])
        loop.body = _statements(f"{is_first} = False") + loop.body
        return [*_statements(f"{is_first} = True"), loop]

    @staticmethod
    def _last_first(cases: list[ast.match_case]) -> list[ast.match_case]:
        has_default = ast.unparse(cases[-1].pattern) == "_" and cases[-1].guard is None
        others = cases[:-1] if has_default else cases
        for case in others:
            # Python refuses a case that always matches, unless it is last or has a guard.
            case.guard = case.guard or ast.Constant(True)
        return [*reversed(others), *cases[len(others) :]]


@cache
def _reading(code: str, parameter: str, misreadings: tuple[str, ...]) -> Callable[[object], object]:
    tree = ast.parse(f"def solves({parameter}): pass")
    tree.body[0].body = _statements(code)
    tree = ast.fix_missing_locations(_Rewriter(misreadings).visit(tree))
    steps = 0

    def step() -> None:
        nonlocal steps
        steps += 1
        if steps > STEP_LIMIT:
            raise RuntimeError("This reading never ends.")

    names = {
        "_step": step,
        "_islice": islice,
        "_CountedFromOne": _CountedFromOne,
        "_slice_with_end": _slice_with_end,
        "range": _range_with_end if "end-included" in misreadings else range,
    }
    exec(compile(tree, "<card>", "exec"), names)  # noqa: S102

    def read(given: object) -> object:
        nonlocal steps
        steps = 0
        return names["solves"](given)

    return read


@lru_cache(maxsize=100_000)
def solves(code: str, kind: str, run: tuple[str, ...], misreadings: tuple[str, ...] = ()) -> bool:
    """Whether the run solves the card, for a pupil with these misreadings."""
    cards = [Card(COLOURS[face[0]], int(face[1])) for face in run]
    takes_one = kind in ONE_CARD_KINDS
    read = _reading(code, "card" if takes_one else "cards", misreadings)
    try:
        return len(cards) == 1 and bool(read(cards[0])) if takes_one else bool(read(cards))
    except _RUN_ERRORS:
        return False
