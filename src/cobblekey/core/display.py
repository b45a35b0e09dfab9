"""A hook for drawing states and views in a notebook.

The core may not import ``art``, so the package root registers the renderer.
"""

from collections.abc import Callable
from typing import Any

Renderer = Callable[[list[Any]], str]
"""Takes views of one state, and returns an SVG document of all that they show together."""

_renderer: Renderer | None = None


def set_renderer(renderer: Renderer) -> None:
    global _renderer
    _renderer = renderer


def svg(views: list[Any]) -> str | None:
    return _renderer(views) if _renderer else None
