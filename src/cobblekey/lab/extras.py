"""Libraries that only some users install."""

from importlib.util import find_spec

from cobblekey.core.errors import BadSetup


def require(library: str, extra: str) -> None:
    if find_spec(library) is None:
        raise BadSetup("lab_needs_extra", library=library, extra=extra)
