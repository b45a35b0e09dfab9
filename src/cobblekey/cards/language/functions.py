"""Functions that a card defines with ``def`` or ``lambda``."""

import ast
from collections.abc import Callable
from typing import Any

from cobblekey.cards.language.machine import (
    MAX_CALLS,
    MAX_FRAMES,
    RETURNED,
    UNSET,
    BudgetExceeded,
    Evaluate,
    Frame,
    Machine,
    RunError,
)
from cobblekey.cards.language.scopes import Scope, bound_names, frames, parameters
from cobblekey.cards.language.values import Routine


class Definition:
    """What all the functions made by one ``def`` share."""

    def __init__(self, node: ast.FunctionDef | ast.Lambda, scope: Scope, body: Evaluate) -> None:
        arguments = node.args
        self.name = getattr(node, "name", "lambda")
        self.body = body
        self.names = parameters(arguments)
        self.by_place = len(arguments.posonlyargs) + len(arguments.args)
        self.listed = self.by_place + len(arguments.kwonlyargs)
        self.by_name = {
            self.names[place]: place for place in range(len(arguments.posonlyargs), self.listed)
        }
        self.takes_more = arguments.vararg is not None
        self.takes_more_names = arguments.kwarg is not None
        self.is_plain = self.by_place == len(self.names)
        self.unset_slots = [UNSET] * (len(scope.slots) - len(self.names))
        self.cost = 4 + (len(scope.slots) >> 2)
        self.frames = 1 + max(map(frames, body_of(node)))

    def bind(self, args: list[Any], keywords: dict[str, Any], defaults: list[Any]) -> list[Any]:
        """The value of each parameter, in the order of their slots."""
        given = args[: self.by_place]
        given += [UNSET] * (self.listed - len(given))
        spare = {}
        for name, value in keywords.items():
            place = self.by_name.get(name)
            if place is None:
                spare[name] = value
            elif given[place] is UNSET:
                given[place] = value
            else:
                raise RunError("arguments")
        values = [
            default if value is UNSET else value
            for value, default in zip(given, defaults, strict=True)
        ]
        if (
            any(value is UNSET for value in values)
            or (len(args) > self.by_place and not self.takes_more)
            or (spare and not self.takes_more_names)
        ):
            raise RunError("arguments")
        if self.takes_more:
            values.append(tuple(args[self.by_place :]))
        if self.takes_more_names:
            values.append(spare)
        return values


class Function(Routine):
    __slots__ = ("defaults", "definition", "outer")

    def __init__(self, definition: Definition, outer: Frame, defaults: list[Any]) -> None:
        self.name = definition.name
        self.definition = definition
        self.outer = outer
        self.defaults = defaults

    def call(self, machine: Machine, args: list[Any], keywords: dict[str, Any]) -> Any:
        definition = self.definition
        if keywords or not definition.is_plain or len(args) != definition.by_place:
            machine.spend(4 + definition.listed)
            args = definition.bind(args, keywords, self.defaults)
        machine.spend(definition.cost)
        machine.calls += 1
        machine.frames += definition.frames
        if machine.calls > MAX_CALLS or machine.frames > MAX_FRAMES:
            raise BudgetExceeded("depth")
        line = machine.line
        frame = [machine, self.outer, None, *args, *definition.unset_slots]
        definition.body(frame)
        machine.line = line
        machine.calls -= 1
        machine.frames -= definition.frames
        return frame[RETURNED]


def body_of(node: ast.FunctionDef | ast.Lambda) -> list[ast.AST]:
    return [node.body] if isinstance(node, ast.Lambda) else list(node.body)


def names_of(node: ast.FunctionDef | ast.Lambda) -> list[str]:
    return parameters(node.args) + bound_names(body_of(node))


def function(
    node: ast.FunctionDef | ast.Lambda, scope: Scope, build_body: Callable[[Scope], Evaluate]
) -> Evaluate:
    arguments = node.args
    required = len(arguments.posonlyargs) + len(arguments.args) - len(arguments.defaults)
    written = [*[None] * required, *arguments.defaults, *arguments.kw_defaults]
    defaults = [scope.build(default) if default else None for default in written]
    inner = scope.inner(names_of(node), is_function=True)
    definition = Definition(node, inner, build_body(inner))
    return lambda frame: Function(
        definition, frame, [default(frame) if default else UNSET for default in defaults]
    )
