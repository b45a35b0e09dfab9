"""Libraries that are installed only on request."""

from collections.abc import Iterator
from contextlib import contextmanager

from cobblekey.core.messages import say


@contextmanager
def needs(library: str, extra: str) -> Iterator[None]:
    """Around imports: if one is missing, say what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        message = say("error.adapter_needs_extra", {"library": library, "extra": extra})
        raise ModuleNotFoundError(message, name=error.name) from None
