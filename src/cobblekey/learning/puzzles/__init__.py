"""Puzzles made from a seed. Each is searched to the end, so it knows every right answer.

The kinds of puzzle are in ``kinds``, which also says how to add one.
"""

import random
from datetime import date

from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, wrong_type
from cobblekey.learning.puzzles.kinds import KINDS, class_kinds, daily_kinds, worksheet_kinds
from cobblekey.learning.puzzles.model import Puzzle

__all__ = [
    "FRESH_SEEDS",
    "KINDS",
    "LEVELS",
    "Puzzle",
    "class_kinds",
    "daily",
    "puzzle",
    "worksheet_kinds",
]

LEVELS = (1, 2, 3)
FRESH_SEEDS = 1_000_000
"""A randomly picked seed is below this, so that it is short enough to read aloud."""
_DAILY_LEVEL = 2


def puzzle(kind: str, seed: int, *, level: int | None = None, topic: str | None = None) -> Puzzle:
    """The same arguments give the same puzzle, within one release. Raises ``BadSetup``.

    ``level`` is 1 to 3, or else the seed picks it. ``topic`` is a concept, a kind of Action Card,
    the id of a standard one, or ``unit-`` and the id of a unit of the course.
    """
    validate.choice(kind, "kind", KINDS)
    if not hasattr(seed, "__index__"):
        raise BadSetup("not_seed", **wrong_type(seed))
    seed = int(seed)
    if level is None:
        level = random.Random(f"level/{seed}").choice(LEVELS)
    validate.number(level, "level", LEVELS[0], LEVELS[-1])
    rng = random.Random(f"{kind}/{seed}/{level}/{topic}")
    definition = KINDS[kind]
    found = definition.generate(level, topic, rng)
    return Puzzle(kind, seed, level, topic, definition=definition, **vars(found))


def daily(day: date) -> tuple[str, int, int]:
    """The kind, seed and level of a day's puzzle."""
    kinds = daily_kinds()
    return kinds[day.toordinal() % len(kinds)], int(f"{day:%Y%m%d}"), _DAILY_LEVEL
