"""The patterns of ``match``: literals, names, alternatives, and sequences of a fixed length."""

import ast
from functools import partial

from cobblekey.cards.symbolic import containers, operators
from cobblekey.cards.symbolic.containers import Container
from cobblekey.cards.symbolic.diagrams import FALSE, INT, TEXT, TRUE, Diagram, Unsupported
from cobblekey.cards.symbolic.execution import Execution
from cobblekey.cards.symbolic.expressions import Evaluator

Captures = list[tuple[str, Diagram]]


def matches(evaluator: Evaluator, case: ast.match_case, subject: Diagram) -> Diagram:
    """The condition that a case is taken. Names get their values once the pattern has matched."""
    execution = evaluator.execution
    captures: Captures = []

    def capture_and_guard() -> Diagram:
        for name, value in captures:
            execution.store(evaluator.frame, name, value)
        return evaluator.test(case.guard) if case.guard else TRUE

    fits = _fits(execution, case.pattern, subject, captures)
    return operators.truth(execution, execution.branch(fits, capture_and_guard, lambda: FALSE))


def _fits(execution: Execution, node: ast.pattern, value: Diagram, captures: Captures) -> Diagram:
    compare = partial(operators.compare, execution)
    match node:
        case ast.MatchValue(literal):
            return compare(ast.Eq, value, execution.scalar(ast.literal_eval(literal)))
        case ast.MatchSingleton(singleton):
            return compare(ast.Is, value, execution.scalar(singleton))
        case ast.MatchAs(inner, name):
            if name:
                captures.append((name, value))
            return _fits(execution, inner, value, captures) if inner else TRUE
        case ast.MatchOr(choices):
            inside: Captures = []
            fits = execution.union([_fits(execution, each, value, inside) for each in choices])
            if not inside:
                return fits
        case ast.MatchSequence(parts) if type(value.value) is Container:
            entries = containers.visible(
                execution, containers.container_in(value, list, tuple).entries
            )
            if all(entry.present is TRUE for entry in entries) and not _has_star(parts):
                if len(entries) != len(parts):
                    return FALSE
                fits = TRUE
                for part, entry in zip(parts, entries, strict=True):
                    fits = execution.both(fits, _fits(execution, part, entry.item, captures))
                return fits
        case ast.MatchSequence() if value.kinds in (INT, TEXT):
            return FALSE
    raise Unsupported("pattern")


def _has_star(parts: list[ast.pattern]) -> bool:
    return any(isinstance(part, ast.MatchStar) for part in parts)
