"""Puzzles to do with a pencil, followed by their answer key."""

import random
from itertools import cycle, islice
from urllib.parse import urlencode

from cobblekey.coach import puzzles
from cobblekey.core import fields
from cobblekey.printing.questions import posed
from cobblekey.printing.style import Style
from cobblekey.printing.typeset import typeset

PUZZLES = 8
MOST_PUZZLES = 40

_KINDS = {
    "cobble": ("solves", "asterisk", "wrong-play", "best-play"),
    "league": ("solves", "asterisk"),
    "codinca": ("key",),
}
_TRIES = 4


def worksheets_pdf(
    game: str,
    style: Style,
    *,
    count: int = PUZZLES,
    seed: int | None = None,
    level: int | None = None,
    topic: str | None = None,
) -> bytes:
    """Without a ``level`` the puzzles grow harder. Raises ``BadSetup``."""
    if seed is None:
        seed = random.randrange(puzzles.FRESH_SEEDS)
    chosen = choose(game, count, seed, level, topic)
    content = {
        "title": style.say("sheet.work.title", game=game),
        "key-title": style.say("sheet.work.key", game=game),
        "key-lead": style.say("sheet.work.key_lead"),
        "blanks": [style.say("sheet.pad.name"), style.say("sheet.work.date")],
        "footer": style.say("sheet.work.footer", seed=seed),
        "puzzles": [posed(each, style) | {"address": _address(each)} for each in chosen],
    }
    return typeset("worksheets", style, content)


def choose(
    game: str, count: int, seed: int, level: int | None, topic: str | None
) -> list[puzzles.Puzzle]:
    kinds = _KINDS[fields.choice(game, "game", _KINDS)]
    fields.number(count, "puzzles", 1, MOST_PUZZLES)
    rng = random.Random(f"worksheets/{fields.number(seed, 'seed')}")
    chosen: list[puzzles.Puzzle] = []
    for at, kind in enumerate(islice(cycle(kinds), count)):
        rung = puzzles.LEVELS[at * len(puzzles.LEVELS) // count] if level is None else level
        # A narrow topic has few cards, so a repeat is put up with in the end.
        for _ in range(_TRIES):
            made = puzzles.puzzle(kind, rng.randrange(puzzles.FRESH_SEEDS), level=rung, topic=topic)
            if made.card is None or all(made.card != other.card for other in chosen):
                break
        chosen.append(made)
    return chosen


def _address(puzzle: puzzles.Puzzle) -> str:
    query = {"level": puzzle.level} | ({"topic": puzzle.topic} if puzzle.topic else {})
    return f"/puzzles/{puzzle.kind}/{puzzle.seed}?{urlencode(query)}"
