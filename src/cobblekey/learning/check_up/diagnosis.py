"""What a pupil's judgements show, whether they come from a check-up, a game or a puzzle."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cobblekey.cards.hands import Cards
from cobblekey.cards.numbers import FACES
from cobblekey.learning.check_up.estimate import estimate
from cobblekey.learning.check_up.model import Card, Judgement
from cobblekey.learning.check_up.readers import ONLY, judged_outcome

SURE = 0.8
"""The chance at which a misreading is named."""
SURE_FROM_PLAY = 0.99
"""For a misreading that only plays have shown, since a hand limits what a pupil can choose."""
GUESSING = 0.5
"""A pupil is reported as guessing once that is likelier than all the readers together."""
MIN_EXAMPLES = 2
FIRM_EXAMPLES = 3
FIRM_JUDGEMENTS = 12
MAX_JUDGEMENTS = 400
MAX_FOR_A_CARD = 24
MAX_STEPS = 4_000_000
MAX_STEPS_FOR_A_CARD = 500_000


class Finding(NamedTuple):
    """A misreading that the pupil followed ``times`` times in ``chances``.

    A chance is a run that it judges wrongly, and ``examples`` are those that the pupil did too.
    It ``is_thin`` if they are few, or all on one card.
    """

    misreading: str
    times: int
    chances: int
    examples: tuple[Judgement, ...]
    is_thin: bool


class Diagnosis(NamedTuple):
    """It ``is_thin`` if there are too few judgements to call a pupil sound, or a guesser."""

    findings: tuple[Finding, ...]
    is_guessing: bool
    is_thin: bool


def diagnose(judgements: Iterable[Judgement]) -> Diagnosis:
    """Judgements come oldest first. A run that was judged again counts once, as last judged."""
    evidence = usable(judgements)
    believed = estimate(evidence)
    findings = []
    for name, chance in believed.misreadings().items():
        if chance < SURE:
            continue
        finding = _finding(name, evidence)
        was_asked = any(not example.is_chosen for example in finding.examples)
        if finding.times >= MIN_EXAMPLES and (was_asked or chance >= SURE_FROM_PLAY):
            findings.append(finding)
    return Diagnosis(tuple(findings), believed.guessing > GUESSING, len(evidence) < FIRM_JUDGEMENTS)


def explaining(judgement: Judgement, evidence: Iterable[Judgement] = ()) -> str | None:
    """Of the misreadings that give this wrong judgement, the likeliest on the other evidence."""
    if not _is_readable(judgement) or judgement.is_right:
        return None
    names = [name for name in ONLY if tells(name, judgement)]
    if len(names) > 1:
        chances = estimate(usable([*evidence, judgement])).misreadings()
        return max(names, key=lambda name: chances[name])
    return names[0] if names else None


def tells(misreading: str, judgement: Judgement) -> bool:
    """Whether the misreading judges this run wrongly."""
    if not _is_readable(judgement):
        return False
    return bool(judged_outcome(judgement).misjudged[ONLY[misreading]])


def usable(judgements: Iterable[Judgement]) -> list[Judgement]:
    """The last judgement of each run, in order. Past the limits, the oldest are left out."""
    latest: dict[tuple[Card, Cards], Judgement] = {}
    counts: Counter[Card] = Counter()
    steps: Counter[Card] = Counter()
    for judgement in reversed(list(judgements)):
        card, run = judgement.card, tuple(judgement.run)
        is_spent = counts[card] == MAX_FOR_A_CARD or steps[card] > MAX_STEPS_FOR_A_CARD
        if is_spent or (card, run) in latest or not _is_readable(judgement):
            continue
        latest[card, run] = judgement._replace(run=run)
        counts[card] += 1
        steps[card] += judged_outcome(judgement).steps
        if len(latest) == MAX_JUDGEMENTS or steps.total() > MAX_STEPS:
            break
    return list(reversed(latest.values()))


def _is_readable(judgement: Judgement) -> bool:
    """A run with an Asterisk does not say what the pupil took the Asterisk for."""
    fits = len(judgement.run) == 1 or not judgement.card.takes_one
    return fits and all(face in FACES for face in judgement.run)


def _finding(misreading: str, evidence: Sequence[Judgement]) -> Finding:
    chances = [judgement for judgement in evidence if tells(misreading, judgement)]
    examples = tuple(judgement for judgement in chances if not judgement.is_right)
    is_thin = len(examples) < FIRM_EXAMPLES or len({example.card for example in examples}) < 2
    return Finding(misreading, len(examples), len(chances), examples, is_thin)
