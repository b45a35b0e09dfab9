"""The strategies for Cobble the Code, by level."""

from collections.abc import Sequence

from cobblekey.bots.cards.challenges import levels, with_every_challenge
from cobblekey.bots.cards.master import Master, Playouts
from cobblekey.bots.cobble.beginner import beginner
from cobblekey.bots.cobble.easy import easy
from cobblekey.bots.cobble.greedy import greedy
from cobblekey.bots.cobble.planner import hard, medium
from cobblekey.core.move import Move
from cobblekey.core.state import View


def _prepare(view: View, also: Sequence[Move], deadline: float) -> Playouts | None:
    # Numba takes most of a second to load, so only a bot that searches pays for it.
    from cobblekey.bots.cobble.compiled.player import prepare

    return prepare(view, also, deadline)


MASTER = Master(_prepare, fallback=hard)
STRATEGIES = {
    "greedy": greedy,
    **levels(beginner, easy, medium, hard),
    "master": with_every_challenge(MASTER.choose),
}
FALLBACKS = {"master": STRATEGIES["hard"]}
