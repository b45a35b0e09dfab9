"""What the pages around the course need in order to link into it."""

from typing_extensions import TypedDict

from cobblekey.cards.deck import ActionCardJson
from cobblekey.learning.course.marks import STARS_TO_PASS
from cobblekey.learning.course.units import Unit, units

UNIT_BY_KIND = {
    "condition": "equals",
    "switch": "match",
    "for": "totals",
    "while": "while-loops",
    "data": "lists",
    "function": "functions",
}
"""The first unit on each kind of card. The released learning path had a step for each kind."""

# The nearest unit, for the standard cards' concepts that no unit lists.
_UNIT_BY_OTHER_CONCEPT = {"strings": "lists", "sets": "dicts", "recursion": "functions"}


class Outline(TypedDict):
    """What a page's script needs to find a child's next unit."""

    units: list[str]
    stars_to_pass: int


def outline() -> Outline:
    return {"units": list(units()), "stars_to_pass": STARS_TO_PASS}


def unit_for(card: ActionCardJson) -> Unit:
    """The unit on a standard card's kind or the one on its concept, whichever comes later."""
    by_concept = {concept: unit.id for unit in units().values() for concept in unit.concepts}
    names = (UNIT_BY_KIND[card["kind"]], (_UNIT_BY_OTHER_CONCEPT | by_concept)[card["concept"]])
    return max((units()[name] for name in names), key=lambda unit: unit.number)
