"""What a check-up asks next, and when it has asked enough."""

import random
from collections.abc import Mapping, Sequence
from itertools import combinations
from math import sqrt

from cobblekey.learning.check_up.diagnosis import usable
from cobblekey.learning.check_up.estimate import Estimate, estimate
from cobblekey.learning.check_up.maker import QuestionMaker, Rivals
from cobblekey.learning.check_up.model import Judgement, Question
from cobblekey.learning.check_up.readers import ONLY, READERS
from cobblekey.learning.check_up.scope import Scope, shortlist, shows

MIN_QUESTIONS = 4
MAX_QUESTIONS = 12
FREE_QUESTIONS = 4
"""Later ones must test the chief doubt, or one whose runs balance badly would be put off."""
SETTLED = 0.995
RULED_OUT = 0.002
"""A misreading gets below this after two right answers that it would have got wrong."""
SUSPECTED = 0.15
"""Above this, a misreading is followed up even if the check-up was not looking for it."""
SETTLED_WEIGHT = 0.1
LEADERS = 4
CHALLENGERS = 30


def next_question(
    scope: Scope, seed: int, asked: Sequence[Question], judgements: Sequence[Judgement]
) -> Question | None:
    """None when the check-up is over, or if no card in scope gives a question."""
    if len(asked) >= MAX_QUESTIONS:
        return None
    rng = random.Random(f"{seed}/{len(asked)}")
    believed = estimate(usable(judgements))
    doubts = _doubts(believed.misreadings(), scope.focus, rng)
    may_stop = len(asked) >= MIN_QUESTIONS
    if may_stop and believed.guessing >= SETTLED:
        return None
    candidates, shown = shortlist(scope.candidates, doubts, [each.card for each in asked], rng)
    if may_stop and not shown and believed.guessing <= 1 - SETTLED:
        return None
    target = None
    if shown and len(asked) >= FREE_QUESTIONS:
        target = ONLY[shown[0]]
        candidates = [each for each in candidates if shows(each.card, shown[0])]
    maker = QuestionMaker(rng)
    for question in asked:
        maker.remember(question)
    return maker.make(candidates, _rivals(believed, doubts), target)


def _doubts(chances: Mapping[str, float], focus: Sequence[str], rng: random.Random) -> list[str]:
    """The misreadings that are neither found nor ruled out, the most doubtful first."""
    doubts = [
        name
        for name, chance in chances.items()
        if (RULED_OUT if name in focus else SUSPECTED) < chance < SETTLED
    ]
    # The noise puts equal doubts in a random order.
    return sorted(doubts, key=lambda name: chances[name] * (chances[name] - 1) * rng.uniform(1, 2))


def _rivals(believed: Estimate, doubts: Sequence[str]) -> list[Rivals]:
    """The likeliest reader against each of the next, and the few likeliest against each other."""
    chances = believed.readers
    first, *others = sorted(range(len(READERS)), key=lambda at: -round(chances[at], 12))
    pairs = [(first, other) for other in others[:CHALLENGERS]]
    pairs += combinations(others[: LEADERS - 1], 2)
    rivals = []
    for one, other in pairs:
        is_in_doubt = not (set(READERS[one]) ^ set(READERS[other])).isdisjoint(doubts)
        weight = sqrt(chances[one] * chances[other]) * (1 if is_in_doubt else SETTLED_WEIGHT)
        rivals.append(Rivals(one, other, weight))
    return rivals
