"""Packages that some computers have no build of. Each has a message, ``missing.NAME``."""

from functools import cache
from importlib.util import find_spec


@cache
def missing_packages() -> tuple[str, ...]:
    return tuple(name for name in ("numba", "typst") if find_spec(name) is None)
