"""Puzzles to do with a pencil, followed by their answer key."""

import random
from collections.abc import Sequence

from cobblekey.core import validate
from cobblekey.learning.puzzles import FRESH_SEEDS, LEVELS, Puzzle, puzzle, worksheet_kinds
from cobblekey.printing.questions import printed_question
from cobblekey.printing.style import Style
from cobblekey.printing.typesetter import typeset

PUZZLES = 8
MAX_PUZZLES = 40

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
        self.game = validate.choice(game, "game", worksheet_kinds())
        self.count = validate.number(count, "puzzles", 1, MAX_PUZZLES)
        self.seed = random.randrange(FRESH_SEEDS) if seed is None else validate.number(seed, "seed")
        self.level = level
        self.topic = topic

    def puzzle_after(self, earlier: Sequence[Puzzle]) -> Puzzle:
        """The next puzzle of the set, on a card that none of ``earlier`` tests if possible."""
        at = len(earlier)
        kinds = worksheet_kinds()[self.game]
        rng = random.Random(f"worksheets/{self.seed}/{at}")
        level = LEVELS[at * len(LEVELS) // self.count] if self.level is None else self.level
        # A narrow topic has few cards, so the last try is kept even if it repeats one.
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
            "puzzles": [printed_question(each, style) for each in puzzles],
        }
        return typeset("worksheets", style, content)
