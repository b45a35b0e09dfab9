"""How states and views reach a notebook. The core cannot draw, so the package root lends a hand."""

from collections.abc import Callable
from typing import Any

Painter = Callable[[list[Any]], str]
"""Given views of one moment, an SVG document of all that they show between them."""

_painter: Painter | None = None


def draw_with(painter: Painter) -> None:
    global _painter
    _painter = painter


def svg(views: list[Any]) -> str | None:
    return _painter(views) if _painter else None
