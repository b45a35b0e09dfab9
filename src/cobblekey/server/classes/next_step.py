"""The one thing that a pupil should do next."""

from collections.abc import Container, Mapping
from typing import Literal

from typing_extensions import TypedDict

from cobblekey.learning.course.units import units
from cobblekey.server.classes.misreadings.report import PupilMisreadings
from cobblekey.server.classes.report import MIN_FIRST_TRIES, needs_help
from cobblekey.server.classes.tallies import Tally, total_of


class NextStep(TypedDict):
    kind: Literal["trace", "misreading", "concept", "unit", "invent"]
    about: str | None
    """The id of the misreading, concept or unit."""


def next_step(
    reading: PupilMisreadings,
    recent: Mapping[str, Tally],
    overall: Mapping[str, Tally],
    passed: Container[str],
) -> NextStep:
    """The tallies are by concept, and ``passed`` has the units of the course that are."""
    if reading["guessing"]:
        return {"kind": "trace", "about": None}
    if uncleared := [one for one in reading["findings"] if one["stage"] != "cleared"]:
        commonest = max(uncleared, key=lambda one: one["times"])
        return {"kind": "misreading", "about": commonest["misreading"]}
    if weak := [concept for concept, tally in recent.items() if needs_help(tally)]:
        return {"kind": "concept", "about": weak[0]}
    # Onwards from the furthest unit that is known, since a class need not begin at the first.
    following = None
    for unit in reversed(list(units().values())):
        tally = total_of(overall[concept] for concept in unit.concepts if concept in overall)
        if unit.id in passed or (tally.first_tries >= MIN_FIRST_TRIES and not needs_help(tally)):
            break
        following = unit.id
    return {"kind": "unit" if following else "invent", "about": following}
