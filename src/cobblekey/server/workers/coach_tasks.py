"""The coach's tasks in a worker process."""

import threading
from collections.abc import Sequence
from functools import cache

from cobblekey.bots.estimates import Estimator
from cobblekey.bots.warm_up import warm_up
from cobblekey.coach import hints
from cobblekey.coach.advice import Advice
from cobblekey.core.state import View


def advise(view: View, draft: Sequence[str], estimator: Estimator | None) -> Advice:
    """A player is waiting, so the hint is plain until this process has loaded the search."""
    if estimator and _loading(view.game).is_alive():
        estimator = None
    return hints.advise(view, draft, estimator)


@cache
def _loading(game: str) -> threading.Thread:
    thread = threading.Thread(target=warm_up, args=(game,), daemon=True)
    thread.start()
    return thread
