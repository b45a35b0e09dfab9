"""Name resolution, the static cost of a piece of code, and the hooks that tracing overrides."""

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from cobblekey.cards.language.built_ins import BUILT_INS
from cobblekey.cards.language.machine import (
    FIRST_SLOT,
    MACHINE,
    OUTER,
    UNSET,
    Evaluate,
    Frame,
    RunError,
    Store,
)
from cobblekey.cards.language.source import bad_code, elif_of
from cobblekey.cards.numbers import COLOURS
from cobblekey.core.errors import excerpt

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_FUNCTIONS = (ast.FunctionDef, ast.Lambda)

Work = TypeVar("Work", bound=Callable[..., Any])


class Hooks:
    """May wrap each closure as it is built. The base class does not, so plain runs stay fast."""

    def value(self, node: ast.expr, evaluate: Evaluate) -> Evaluate:
        return evaluate

    def step(self, node: ast.AST, scope: "Scope", work: Work) -> Work:
        """``work`` takes a frame first, and does what one row of a trace shows."""
        return work


class Scope:
    """The names of one function or comprehension, while its closures are built."""

    def __init__(
        self,
        names: Iterable[str],
        outer: "Scope | None",
        builders: Mapping[type, Callable[[Any, "Scope"], Evaluate]],
        hooks: Hooks,
        is_function: bool = True,
    ) -> None:
        self.slots = {name: slot for slot, name in enumerate(dict.fromkeys(names), FIRST_SLOT)}
        self.outer = outer
        self.builders = builders
        self.hooks = hooks
        self.is_function = is_function

    def inner(self, names: Iterable[str], is_function: bool) -> "Scope":
        return Scope(names, self, self.builders, self.hooks, is_function)

    def build(self, node: ast.expr) -> Evaluate:
        return self.hooks.value(node, self.builders[type(node)](node, self))

    def step(self, node: ast.expr) -> Evaluate:
        """An expression that has a row of its own in a trace."""
        return self.hooks.step(node, self, self.build(node))

    def chain(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.outer

    def find(self, name: str) -> tuple[int, int] | None:
        """How many frames out a name lives, and its slot there."""
        for hops, scope in enumerate(self.chain()):
            if name in scope.slots:
                return hops, scope.slots[name]
        return None

    def built_in(self, node: ast.AST) -> str | None:
        """The built-in that a node names, unless the card has given that name to something else."""
        if isinstance(node, ast.Name) and node.id in BUILT_INS and not self.find(node.id):
            return node.id
        return None

    def load(self, node: ast.Name) -> Evaluate:
        if self.built_in(node):
            routine = BUILT_INS[node.id]
            return lambda frame: routine
        place = self.find(node.id)
        if not place:
            raise self._unknown(node)
        hops, slot = place

        def local(frame: Frame) -> Any:
            value = frame[slot]
            if value is UNSET:
                raise RunError("name")
            return value

        def outer(frame: Frame) -> Any:
            for _ in range(hops):
                frame = frame[OUTER]
            return local(frame)

        return outer if hops else local

    def store(self, name: str) -> Store:
        place = self.find(name)
        assert place, "every name that is given a value has a slot"
        hops, slot = place

        def local(frame: Frame, value: Any) -> None:
            frame[slot] = value

        def outer(frame: Frame, value: Any) -> None:
            frame[MACHINE].allow_change()
            for _ in range(hops):
                frame = frame[OUTER]
            frame[slot] = value

        return outer if hops else local

    def _unknown(self, node: ast.Name) -> Exception:
        from difflib import get_close_matches

        known = [name for scope in self.chain() for name in scope.slots]
        known += [*BUILT_INS, "True", "False", "None"]
        name = excerpt(node.id)
        if node.id in COLOURS:
            return bad_code("colour_quotes", node, name=name)
        if close := get_close_matches(name, known, n=1, cutoff=0.75):
            return bad_code("misspelt_name", node, name=name, suggestion=excerpt(close[0]))
        return bad_code("unknown_name", node, name=name)


def parameters(arguments: ast.arguments) -> list[str]:
    listed = [*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs]
    return [each.arg for each in (*listed, arguments.vararg, arguments.kwarg) if each]


def bound_names(nodes: Iterable[ast.AST]) -> list[str]:
    """The names that this code gives values to, in the scope where it stands."""
    names: list[str] = []
    shared: list[str] = []
    stack = list(nodes)[::-1]
    while stack:
        node = stack.pop()
        children = list(ast.iter_child_nodes(node))
        match node:
            case ast.Name(name, ast.Store() | ast.Del()):
                names.append(name)
            case ast.MatchAs(name=str(name)) | ast.MatchStar(str(name)):
                names.append(name)
            case ast.MatchMapping(rest=str(name)):
                names.append(name)
            case ast.Nonlocal():
                shared += node.names
            case ast.FunctionDef():
                names.append(node.name)
                children = [node.args]
            case ast.Lambda():
                children = [node.args]
            case ast.comprehension():
                children = [node.iter, *node.ifs]
        stack += children[::-1]
    return [name for name in names if name not in shared]


def cost(*nodes: ast.AST | None) -> int:
    """The steps that one pass through this code costs: one for each name, value and operation.

    Blocks and function bodies inside it are charged when they run.
    """
    steps = 0
    stack = [node for node in nodes if node]
    while stack:
        node = stack.pop()
        # Versions of Python split an f-string's plain text into different numbers of parts.
        if isinstance(node, ast.JoinedStr):
            stack += [part for part in node.values if isinstance(part, ast.FormattedValue)]
            steps += 1
            continue
        if isinstance(node, ast.expr | ast.stmt | ast.pattern | ast.arg):
            steps += 1
        stack += [part for part in ast.iter_child_nodes(node) if not isinstance(part, ast.stmt)]
    return steps


def frames(node: ast.AST) -> int:
    """The most Python frames that this code's closures can stack up, traced or not."""
    if isinstance(node, _FUNCTIONS):
        return 5 + frames(node.args)
    parts: list[ast.AST] = []
    link: ast.AST | None = node
    while link:
        following = elif_of(link)
        parts += [part for part in ast.iter_child_nodes(link) if part is not following]
        link = following
    if isinstance(node, COMPREHENSIONS):
        own = 7 + len(node.generators)
    elif isinstance(node, ast.Call):
        # A built-in needs more frames than a def does, and most of all to reach a key function.
        direct = isinstance(node.func, ast.Name) and node.func.id not in BUILT_INS
        if node.keywords:
            own = 12
        elif direct:
            own = 3
        else:
            own = 5
    elif isinstance(node, ast.stmt | ast.match_case | ast.pattern | ast.Tuple | ast.Set):
        own = 3
    else:
        own = 2 if isinstance(node, ast.expr) else 0
    return own + max(map(frames, parts), default=0)
