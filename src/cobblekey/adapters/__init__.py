"""The games for PettingZoo, Gymnasium and OpenSpiel, and the encoding that all three share."""

import typing as _typing
from importlib import import_module as _import_module

from cobblekey.adapters.encoding import Encoding, PolicyBot

__all__ = ["Encoding", "PolicyBot"]


# Hidden from type checkers, which would otherwise take any misspelled name for real.
if not _typing.TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        # Each adapter needs a library that may be missing, so it loads when it is first named.
        if name in ("gymnasium", "openspiel", "pettingzoo"):
            return _import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
