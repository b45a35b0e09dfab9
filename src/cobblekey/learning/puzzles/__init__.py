"""Puzzles made from a seed. Each is searched to the end, so it knows every right answer."""

import random
from datetime import date

from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.learning.puzzles.model import Puzzle, is_right

__all__ = ["FRESH_SEEDS", "KINDS", "LEVELS", "Puzzle", "daily", "is_right", "puzzle"]

KINDS = ("solves", "asterisk", "wrong-play", "best-play", "key")
LEVELS = (1, 2, 3)
FRESH_SEEDS = 1_000_000
"""A seed picked for someone is below this, to be short enough to read aloud."""
# A yes or a no is too little for a whole day.
_DAILY_KINDS = KINDS[1:]
_DAILY_LEVEL = 2


def puzzle(kind: str, seed: int, *, level: int | None = None, topic: str | None = None) -> Puzzle:
    """The same arguments give the same puzzle, within one release. Raises ``BadSetup``.

    ``level`` is 1 to 3, or else the seed picks it. ``topic`` is a concept, a kind of Action Card
    or the id of one.
    """
    validate.choice(kind, "kind", KINDS)
    if not hasattr(seed, "__index__"):
        raise BadSetup("not_seed", found=excerpt(seed))
    seed = int(seed)
    if level is None:
        level = random.Random(f"level/{seed}").choice(LEVELS)
    validate.number(level, "level", LEVELS[0], LEVELS[-1])
    rng = random.Random(f"{kind}/{seed}/{level}/{topic}")
    # A program pays to import only the game that it asks about.
    if kind == "key":
        from cobblekey.learning.puzzles import keys

        if topic is not None:
            raise BadSetup("puzzle_no_topic")
        return Puzzle(kind, seed, level, topic, None, None, *keys.draft(level, rng))
    from cobblekey.learning.puzzles import topics

    card = topics.pick(topic, level, rng)
    draft = topics.draft(kind, card.id, level, rng)
    return Puzzle(kind, seed, level, topic, card.id, card.concept, *draft)


def daily(day: date) -> tuple[str, int, int]:
    """The kind, seed and level of a day's puzzle."""
    kind = _DAILY_KINDS[day.toordinal() % len(_DAILY_KINDS)]
    return kind, int(f"{day:%Y%m%d}"), _DAILY_LEVEL
