"""The server's log. It names tables by code, and holds no token, name or hand."""

import logging
import traceback

from cobblekey.core.errors import CobblekeyError

log = logging.getLogger("cobblekey.server")


def describe(error: BaseException) -> str:
    """What failed and where. The error's own text is left out, since it may quote a hand."""
    code = f" ({error.code})" if isinstance(error, CobblekeyError) else ""
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"{type(error).__name__}{code}\n{frames}".rstrip()
