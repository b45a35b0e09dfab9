"""Which cards a check-up may use, which misreadings it looks for, and a shortlist of cards."""

import random
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from cobblekey.cards.deck import ActionCard, Deck, standard_deck
from cobblekey.cards.families import FamilyCard, extra_cards, family_cards
from cobblekey.core import validate
from cobblekey.core.errors import BadSetup
from cobblekey.learning.check_up.maker import Candidate
from cobblekey.learning.check_up.model import Card
from cobblekey.learning.check_up.readers import ONLY
from cobblekey.learning.check_up.samples import sample_of
from cobblekey.learning.check_up.syntax import syntax_of
from cobblekey.learning.concepts import CONCEPTS
from cobblekey.learning.course.units import units
from cobblekey.learning.misreadings import MISREADINGS

UNIT_MISREADINGS: Mapping[str, tuple[str, ...]] = {
    "comparisons": (
        "strict-includes-equal",
        "or-equal-left-out",
        "comparison-reversed",
        "not-ignored",
    ),
    "variables": ("remainder-as-division",),
    "if-else": ("return-carries-on",),
    "and-or": ("and-as-or", "or-as-and", "not-ignored"),
    "lists": ("counts-from-one",),
    "totals": ("loop-runs-once", "update-forgotten"),
    "for-loops": ("return-carries-on", "loop-runs-once", "end-included"),
    "while-loops": ("loop-runs-once", "counts-from-one"),
    "functions": ("return-carries-on",),
    "match": ("last-case-wins",),
    "dicts": ("end-included", "assigns-one-by-one"),
}
"""The misreadings of what each unit brings in, in the order of the course."""

EARLIER_UNIT_FAVOUR = 0.4
HARDEST_LEVEL_FAVOUR = 0.8
AMBIGUOUS_FAVOUR = 0.3
MAX_DECK_CARDS = 200
SHORTLIST = 12
MAX_TRIES_EACH = 12
MAX_ASKINGS = 2
"""A card that has been asked this often is taken to have nothing more to show."""
MAX_STEPS = 4_000_000
"""Of all the samples behind one shortlist."""


class Scope(NamedTuple):
    """``focus`` names the misreadings that the check-up must find or rule out."""

    candidates: tuple[Candidate, ...]
    focus: tuple[str, ...]


@lru_cache(maxsize=64)
def unit_scope(unit: str) -> Scope:
    """The unit's cards, and those of earlier units to follow up a suspicion."""
    last = units()[unit].number
    candidates = tuple(
        _candidate(card, is_earlier=card.unit != unit)
        for card in family_cards().values()
        if units()[card.unit].number <= last
    )
    return Scope(candidates, UNIT_MISREADINGS.get(unit, ()))


@lru_cache(maxsize=64)
def built_in_scope(concepts: tuple[str, ...] | None) -> Scope:
    """The standard and family cards, of these concepts or of all."""
    wanted = _chosen(concepts, CONCEPTS)
    cards: list[ActionCard | FamilyCard] = [*standard_deck().actions.values()]
    cards += [*family_cards().values(), *extra_cards().values()]
    found = [_candidate(card) for card in cards if card.concept in wanted]
    return _scope([each for each in found if not syntax_of(each.card).is_ambiguous])


def deck_scope(deck: Deck, concepts: tuple[str, ...] | None, seed: int) -> Scope:
    """A deck's own cards. Of a very large deck, the seed picks some."""
    cards = deck.actions.values()
    wanted = _chosen(concepts, sorted({card.concept or card.kind for card in cards}))
    distinct = {card.code: card for card in cards if (card.concept or card.kind) in wanted}
    picked = random.Random(seed).sample(list(distinct), min(len(distinct), MAX_DECK_CARDS))
    return _scope([_candidate(distinct[code]) for code in picked])


def shortlist(
    candidates: Sequence[Candidate],
    misreadings: Sequence[str],
    asked: Sequence[Card],
    rng: random.Random,
) -> tuple[list[Candidate], list[str]]:
    """A few cards that show the misreadings, which come most wanted first, and those shown.

    Other cards make up the number. Sampling a card is what takes time, so few are sampled.
    """
    order = sorted(candidates, key=lambda each: (each.card in asked, -each.favour * rng.random()))
    unspent = [each for each in order if asked.count(each.card) < MAX_ASKINGS]
    listed: dict[Candidate, None] = {}
    shown: list[str] = []
    steps: dict[Card, int] = {}

    def add(among: Iterable[Candidate], count: int, misreading: str | None = None) -> bool:
        found = 0
        for candidate in among:
            if found >= count or sum(steps.values()) > MAX_STEPS:
                break
            sample = sample_of(candidate.card)
            steps[candidate.card] = sample.steps
            if shows(candidate.card, misreading) if misreading else sample.groups:
                listed[candidate] = None
                found += 1
        return found > 0

    for name in misreadings:
        if len(listed) >= SHORTLIST:
            break
        likely = [each for each in unspent if name in syntax_of(each.card).misreadings]
        if add(likely[:MAX_TRIES_EACH], max(2, SHORTLIST // (len(misreadings) + 1)), name):
            shown.append(name)
    add((each for each in order if each not in listed), SHORTLIST - len(listed))
    # Slow cards can spend every step and give nothing. One that was asked is known to work.
    return list(listed) or [each for each in order if each.card in asked], shown


def shows(card: Card, misreading: str) -> bool:
    """Whether a question on the card can tell this misreading from a sound reading."""
    reader = ONLY[misreading]
    return any(each.misjudged[reader] for group in sample_of(card).groups for each in group)


def _chosen(concepts: tuple[str, ...] | None, known: Sequence[str]) -> Sequence[str]:
    if concepts is None:
        return known
    if not concepts:
        raise BadSetup("check_up_no_concepts")
    return [validate.choice(concept, "concepts", known) for concept in concepts]


def _candidate(source: ActionCard | FamilyCard, is_earlier: bool = False) -> Candidate:
    card = Card(source.kind, source.code)
    favour = EARLIER_UNIT_FAVOUR if is_earlier else 1.0
    if source.level > 2:
        favour *= HARDEST_LEVEL_FAVOUR
    if syntax_of(card).is_ambiguous:
        favour *= AMBIGUOUS_FAVOUR
    return Candidate(card, source.concept or source.kind, favour)


def _scope(candidates: Sequence[Candidate]) -> Scope:
    possible = {name for each in candidates for name in syntax_of(each.card).misreadings}
    return Scope(tuple(candidates), tuple(name for name in MISREADINGS if name in possible))
