"""The left of an assignment or a ``for``, and what ``del`` removes."""

import ast
from itertools import islice
from typing import Any

from cobblekey.cards.language.machine import MACHINE, UNSET, Evaluate, Frame, RunError, Store
from cobblekey.cards.language.operators import delete_item, set_item
from cobblekey.cards.language.scopes import Scope
from cobblekey.cards.language.values import collect


def target(node: ast.expr, scope: Scope) -> Store:
    if isinstance(node, ast.Name):
        return scope.store(node.id)
    if isinstance(node, ast.Starred):
        return target(node.value, scope)
    if isinstance(node, ast.Subscript):
        group, key = scope.build(node.value), scope.build(node.slice)
        return lambda frame, value: set_item(frame[MACHINE], group(frame), key(frame), value)
    assert isinstance(node, ast.Tuple | ast.List)
    stores = [target(part, scope) for part in node.elts]
    stars = [place for place, part in enumerate(node.elts) if isinstance(part, ast.Starred)]

    def unpack(frame: Frame, value: Any) -> None:
        if stars:
            items = gather_star(collect(frame[MACHINE], value), stars[0], len(stores))
        else:
            items = list(islice(value, len(stores) + 1))
        if len(items) != len(stores):
            raise RunError("unpack")
        for store, item in zip(stores, items, strict=True):
            store(frame, item)

    return unpack


def gather_star(items: list[Any], star: int, places: int) -> list[Any]:
    """One item for each target, with the rest as a list at the star. Empty if there are too few."""
    end = len(items) - (places - star - 1)
    return [*items[:star], items[star:end], *items[end:]] if end >= star else []


def deletion(node: ast.expr, scope: Scope) -> Evaluate:
    if isinstance(node, ast.Subscript):
        group, key = scope.build(node.value), scope.build(node.slice)
        return lambda frame: delete_item(frame[MACHINE], group(frame), key(frame))
    if isinstance(node, ast.Name):
        load, store = scope.load(node), scope.store(node.id)

        def delete(frame: Frame) -> None:
            load(frame)  # raises if the name has no value
            store(frame, UNSET)

        return delete
    assert isinstance(node, ast.Tuple | ast.List)
    parts = [deletion(part, scope) for part in node.elts]
    return lambda frame: [part(frame) for part in parts]
