"""The two examples that go with a brief."""

import random

from cobblekey.cards.hands import Cards
from cobblekey.cards.language import Program
from cobblekey.cards.numbers import FACES
from cobblekey.learning.puzzles.runs import card_distance, with_card

_TRIES = 400
_LENGTHS = (2, 3)


def examples(program: Program, rng: random.Random) -> tuple[Cards, Cards] | None:
    """A run that solves the card and one just like it that does not, so that they show its edge.

    None if nearly every short run gets the same verdict, which makes a poor exercise.
    """
    faces = list(FACES)
    for _ in range(_TRIES):
        run = tuple(rng.sample(faces, 1 if program.takes_one else rng.choice(_LENGTHS)))
        if not _solves(program, run):
            continue
        nearby = [
            with_card(run, at, other)
            for at, card in enumerate(run)
            for other in faces
            if card_distance(card, other) == 1
        ]
        if misses := [near for near in nearby if not _solves(program, near)]:
            return run, rng.choice(misses)
    return None


def _solves(program: Program, run: Cards) -> bool:
    return program.run([FACES[card] for card in run]).solved
