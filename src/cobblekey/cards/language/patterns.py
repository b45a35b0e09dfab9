"""The patterns of ``match``."""

import ast
from collections.abc import Callable
from typing import Any

from cobblekey.cards.language.built_ins import TYPES
from cobblekey.cards.language.machine import MACHINE, Frame, Machine, Store
from cobblekey.cards.language.scopes import Scope
from cobblekey.cards.language.source import bad_code
from cobblekey.cards.language.targets import gather_star
from cobblekey.cards.language.values import charge, collect

# Names are given their values only once the whole pattern has matched.
Captures = list[tuple[Store, Any]]
Matcher = Callable[[Machine, Any, Captures], bool]


def case(node: ast.match_case, scope: Scope) -> Callable[[Frame, Any], bool]:
    """Whether a case takes a value: its pattern matches, and then its guard holds."""
    matches = _pattern(node.pattern, scope)
    guard = scope.build(node.guard) if node.guard else None

    def takes(frame: Frame, subject: Any) -> bool:
        captures: Captures = []
        if not matches(frame[MACHINE], subject, captures):
            return False
        for store, value in captures:
            store(frame, value)
        return not guard or bool(guard(frame))

    return scope.hooks.step(node, scope, takes)


def _pattern(node: ast.pattern, scope: Scope) -> Matcher:
    match node:
        case ast.MatchValue():
            literal = _literal(node.value)
            return lambda machine, value, captures: bool(value == literal)
        case ast.MatchSingleton(singleton):
            return lambda machine, value, captures: value is singleton
        case ast.MatchAs(inner, name):
            return _capture(_pattern(inner, scope) if inner else None, name, scope)
        case ast.MatchStar(name):
            return _capture(None, name, scope)
        case ast.MatchOr():
            return _either([_pattern(each, scope) for each in node.patterns])
        case ast.MatchSequence():
            return _sequence(node, scope)
        case ast.MatchMapping():
            return _mapping(node, scope)
    assert isinstance(node, ast.MatchClass)
    return _instance(node, scope)


def _literal(node: ast.expr) -> Any:
    if not isinstance(node, ast.Constant | ast.UnaryOp):
        raise bad_code("pattern", node)
    return ast.literal_eval(node)


def _capture(inner: Matcher | None, name: str | None, scope: Scope) -> Matcher:
    store = scope.store(name) if name else None

    def matches(machine: Machine, value: Any, captures: Captures) -> bool:
        if inner and not inner(machine, value, captures):
            return False
        if store:
            captures.append((store, value))
        return True

    return matches


def _either(choices: list[Matcher]) -> Matcher:
    def matches(machine: Machine, value: Any, captures: Captures) -> bool:
        # Every choice captures the same names, so the one that matches overwrites the others.
        return any(choice(machine, value, captures) for choice in choices)

    return matches


def _sequence(node: ast.MatchSequence, scope: Scope) -> Matcher:
    parts = [_pattern(each, scope) for each in node.patterns]
    stars = [place for place, each in enumerate(node.patterns) if isinstance(each, ast.MatchStar)]

    def matches(machine: Machine, value: Any, captures: Captures) -> bool:
        if type(value) not in (list, tuple, range):
            return False
        if stars:
            value = gather_star(collect(machine, value), stars[0], len(parts))
        return len(value) == len(parts) and all(
            part(machine, item, captures) for part, item in zip(parts, value, strict=True)
        )

    return matches


def _mapping(node: ast.MatchMapping, scope: Scope) -> Matcher:
    parts = {
        _literal(key): _pattern(each, scope)
        for key, each in zip(node.keys, node.patterns, strict=True)
    }
    rest = scope.store(node.rest) if node.rest else None

    def matches(machine: Machine, table: Any, captures: Captures) -> bool:
        if type(table) is not dict:
            return False
        charge(machine, table.keys())
        for key, part in parts.items():
            if key not in table or not part(machine, table[key], captures):
                return False
        if rest:
            captures.append((rest, {key: table[key] for key in table if key not in parts}))
        return True

    return matches


def _instance(node: ast.MatchClass, scope: Scope) -> Matcher:
    kind = TYPES.get(scope.built_in(node.cls) or "")
    if kind is None or kind is range or node.kwd_patterns or len(node.patterns) > 1:
        raise bad_code("pattern", node)
    inner = _pattern(node.patterns[0], scope) if node.patterns else None
    return lambda machine, value, captures: (
        isinstance(value, kind) and (not inner or inner(machine, value, captures))
    )
