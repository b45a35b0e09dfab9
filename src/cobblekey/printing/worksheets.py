"""Puzzles to do with a pencil, followed by their answer key."""

import random
from collections.abc import Sequence
from urllib.parse import urlencode

from cobblekey.core import validate
from cobblekey.learning.puzzles import FRESH_SEEDS, LEVELS, Puzzle, puzzle
from cobblekey.printing.questions import posed
from cobblekey.printing.style import Style
from cobblekey.printing.typeset import typeset

PUZZLES = 8
MAX_PUZZLES = 40

_KINDS = {
    "cobble": ("solves", "asterisk", "wrong-play", "best-play"),
    "league": ("solves", "asterisk"),
    "codinca": ("key",),
}
_TRIES = 4


class Worksheets:
    """A set of puzzles. Without a ``level`` they grow harder. Raises ``BadSetup``."""

    def __init__(
        self,
        game: str,
        count: int = PUZZLES,
        seed: int | None = None,
        level: int | None = None,
        topic: str | None = None,
    ) -> None:
        self.game = validate.choice(game, "game", _KINDS)
        self.count = validate.number(count, "puzzles", 1, MAX_PUZZLES)
        self.seed = random.randrange(FRESH_SEEDS) if seed is None else validate.number(seed, "seed")
        self.level = level
        self.topic = topic

    def puzzle_after(self, earlier: Sequence[Puzzle]) -> Puzzle:
        at, kinds = len(earlier), _KINDS[self.game]
        rng = random.Random(f"worksheets/{self.seed}/{at}")
        level = LEVELS[at * len(LEVELS) // self.count] if self.level is None else self.level
        # A narrow topic has few cards, so a repeat is put up with in the end.
        for _ in range(_TRIES):
            seed = rng.randrange(FRESH_SEEDS)
            made = puzzle(kinds[at % len(kinds)], seed, level=level, topic=self.topic)
            if made.card is None or all(made.card != other.card for other in earlier):
                break
        return made

    def pdf(self, style: Style, made: Sequence[Puzzle] = ()) -> bytes:
        """``made`` holds any puzzles that the caller has had from ``puzzle_after`` already."""
        puzzles = list(made)
        while len(puzzles) < self.count:
            puzzles.append(self.puzzle_after(puzzles))
        content = {
            "title": style.say("sheet.work.title", game=self.game),
            "key-title": style.say("sheet.work.key", game=self.game),
            "key-lead": style.say("sheet.work.key_lead"),
            "blanks": [style.say("sheet.pad.name"), style.say("sheet.work.date")],
            "footer": style.say("sheet.work.footer", seed=self.seed),
            "puzzles": [posed(each, style) | {"address": _address(each)} for each in puzzles],
        }
        return typeset("worksheets", style, content)


def _address(made: Puzzle) -> str:
    query = {"level": made.level} | ({"topic": made.topic} if made.topic else {})
    return f"/puzzles/{made.kind}/{made.seed}?{urlencode(query)}"
