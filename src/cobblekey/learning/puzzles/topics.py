"""A puzzle's topic: which cards it may test, and which others may be on show."""

from collections.abc import Mapping
from functools import cache

from cobblekey.cards.deck import KINDS, ActionCard, standard_deck
from cobblekey.cards.families import family_cards
from cobblekey.cards.own_cards import own_deck
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.learning.course.units import Unit, units


def unit_topic(unit: Unit) -> str:
    return f"unit-{unit.id}"


def topic_cards(topic: str | None) -> list[ActionCard]:
    """With no topic, the standard cards. Raises ``BadSetup``."""
    actions = standard_deck().actions
    if topic is None:
        return list(actions.values())
    by_topic = _cards_by_topic()
    if not isinstance(topic, str) or topic not in by_topic:
        known = [name for name in by_topic if name not in actions]
        raise BadSetup("puzzle_topic", topic=excerpt(topic), known=known)
    return by_topic[topic]


def unit_of(card: str | None) -> Unit | None:
    """None for a standard card."""
    found = family_cards().get(card or "")
    return units()[found.unit] if found else None


def companion_cards(card: str, level: int) -> list[str]:
    """The other cards that a puzzle may show: none harder, and none that is taught later."""
    actions = own_deck().actions
    if unit := unit_of(card):
        taught = [each for each in units().values() if each.number <= unit.number]
        known = [other.id for each in taught for other in each.cards]
    else:
        kinds = KINDS[: KINDS.index(actions[card].kind) + 1]
        known = [other.id for other in standard_deck().actions.values() if other.kind in kinds]
    return [other for other in known if other != card and actions[other].level <= level]


@cache
def _cards_by_topic() -> Mapping[str, list[ActionCard]]:
    """A concept has family cards only if no standard card has it, so that old links still hold."""
    standard: dict[str, list[ActionCard]] = {kind: [] for kind in KINDS}
    for card in standard_deck().actions.values():
        for topic in (card.kind, card.concept, card.id):
            standard.setdefault(topic, []).append(card)
    by_concept: dict[str, list[ActionCard]] = {}
    by_unit: dict[str, list[ActionCard]] = {}
    for unit in units().values():
        cards = [own_deck().actions[card.id] for card in unit.cards]
        by_unit[unit_topic(unit)] = cards
        for card in cards:
            if card.concept not in standard:
                by_concept.setdefault(card.concept, []).append(card)
    return standard | by_concept | by_unit
