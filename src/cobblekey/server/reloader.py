"""``serve --reload``: the server runs in a child process, restarted when the source changes."""

import os
from collections.abc import Callable
from pathlib import Path

from cobblekey.server.errors import CannotServe

PACKAGE = Path(__file__).parents[1]


def run_with_reload(target: Callable[[], None]) -> None:
    """``target`` must be picklable. Scripts, styles and templates are read afresh without this."""
    try:
        import watchfiles
    except ImportError:
        raise CannotServe("serve_reload_needs_extra") from None
    changed_source = watchfiles.PythonFilter(extra_extensions=(".toml",))
    watchfiles.run_process(PACKAGE, target=target, watch_filter=changed_source)


def is_restart() -> bool:
    return os.environ.get("WATCHFILES_CHANGES", "[]") != "[]"
