"""Misreadings: each is the whole of Python, wrong in one way.

A misreading rewrites a card's syntax tree, and the card language runs the result like any other
card. So it has the usual budgets, and an error or an endless loop means "not solved".
"""

import ast
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, cast

from cobblekey.cards.language import Program, Trace, source
from cobblekey.cards.language.machine import RETURNED, Evaluate, Frame
from cobblekey.cards.language.program import on_a_new_stack
from cobblekey.cards.language.scopes import Hooks, Scope, Work, parameters
from cobblekey.cards.language.tracing import Tracer
from cobblekey.cards.numbers import Face
from cobblekey.learning import rewrites
from cobblekey.learning.rewrites import Origins

MISREADINGS: Mapping[str, Callable[[], rewrites.Rewrite]] = {
    "strict-includes-equal": partial(rewrites.SwapOperators, {ast.Lt: ast.LtE, ast.Gt: ast.GtE}),
    "or-equal-left-out": partial(rewrites.SwapOperators, {ast.LtE: ast.Lt, ast.GtE: ast.Gt}),
    "comparison-reversed": partial(
        rewrites.SwapOperators, {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE}
    ),
    "and-as-or": partial(rewrites.SwapOperators, {ast.And: ast.Or}),
    "or-as-and": partial(rewrites.SwapOperators, {ast.Or: ast.And}),
    "not-ignored": rewrites.NotIgnored,
    "counts-from-one": rewrites.CountsFromOne,
    "end-included": rewrites.EndIncluded,
    "return-carries-on": rewrites.ReturnCarriesOn,
    "loop-runs-once": rewrites.LoopRunsOnce,
    "update-forgotten": rewrites.UpdateForgotten,
    "remainder-as-division": partial(rewrites.SwapOperators, {ast.Mod: ast.FloorDiv}),
    "last-case-wins": rewrites.LastCaseWins,
    "assigns-one-by-one": rewrites.AssignsOneByOne,
}


class Misread(Program):
    """A card as a pupil with the misreading ``name`` runs it. Lines are numbered as in ``card``.

    It is compiled from its tree, since the helpers could take its text past a card's limits.
    """

    def __init__(self, card: Program, name: str, tree: ast.FunctionDef, origins: Origins) -> None:
        self.card = card
        self.name = name
        self.tree = tree
        self.origins = origins
        self.code = "\n".join(map(ast.unparse, tree.body))
        self.takes_one = card.takes_one
        self._lines = source.split_lines(card.code)
        self._compile()

    def __reduce__(self) -> tuple[Any, ...]:
        return misread, (self.card, self.name)

    def trace(self, cards: Sequence[Face], hooks: Hooks | None = None) -> Trace:
        """Its rows show the card's own text, with the pupil's values."""
        hooks = hooks or Tracer(self.card.tree, self._lines)
        return super().trace(cards, _AsWritten(hooks, self.origins))


class _AsWritten(Hooks):
    """Shows other hooks the card's own nodes, and nothing that a rewrite added."""

    def __init__(self, hooks: Hooks, origins: Origins) -> None:
        self._hooks = hooks
        self._origins = origins

    def value(self, node: ast.expr, evaluate: Evaluate) -> Evaluate:
        for origin in self._origins.get(node, ()):
            evaluate = self._hooks.value(cast(ast.expr, origin), evaluate)
        return evaluate

    def step(self, node: ast.AST, scope: Scope, work: Work) -> Work:
        match node, self._origins.get(node):
            case ast.Assign([ast.Name(result)]), [ast.Return() as origin]:
                return cast(Work, self._hooks.step(origin, scope, _keeping(result, scope, work)))
            case _, [*_, origin]:
                return self._hooks.step(origin, scope, work)
        return work


def _keeping(result: str, scope: Scope, assign: Evaluate) -> Evaluate:
    """A trace looks for a return's value where a real return leaves it."""
    slot = scope.slots[result]

    def work(frame: Frame) -> None:
        assign(frame)
        frame[RETURNED] = frame[slot]

    return work


@lru_cache(maxsize=4096)
def misread(program: Program, name: str) -> Misread | None:
    """The card as a pupil with this misreading runs it. None if they read it rightly."""
    try:
        return _misread(program, name)
    except RecursionError:
        return on_a_new_stack(lambda: _misread(program, name))


def _misread(program: Program, name: str) -> Misread | None:
    tree = source.parse(source.split_lines(program.code), parameters(program.tree.args)[0])
    rewrite = MISREADINGS[name]()
    if not rewrite.apply(tree, program.tree):
        return None
    return Misread(program, name, tree, rewrite.origins)
