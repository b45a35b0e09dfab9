"""The groups that recent evidence suggests, each pupil's with its reason."""

from typing import Literal

from typing_extensions import TypedDict

from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.classes.misreadings.report import PupilMisreadings, misreading_report
from cobblekey.server.classes.report import MIN_FIRST_TRIES, needs_help, recent_totals
from cobblekey.server.classes.set_work.base import Workers
from cobblekey.server.classes.tallies import Tally, total_of

MANY_MISREADINGS = 2
STRONG_SHARE = 0.85

Reason = Literal[
    "guessing", "misreadings", "many_wrong", "thin", "one_gap", "unchecked", "steady", "secure"
]
GROUP_FOR: dict[Reason, int] = {
    "guessing": 0,
    "misreadings": 0,
    "many_wrong": 0,
    "thin": 1,
    "one_gap": 1,
    "unchecked": 1,
    "steady": 1,
    "secure": 2,
}


class SuggestedPlace(TypedDict):
    pupil: int
    group: int
    reason: Reason
    first_tries: int
    right_first: int


class Suggestion(TypedDict):
    pupils: list[SuggestedPlace]


async def suggest(workers: Workers, room: Classroom) -> Suggestion:
    """Each pupil is judged alone, so a class that all reads well is one group."""
    readings = await misreading_report(workers, room)
    totals = await recent_totals(room.state)
    places: list[SuggestedPlace] = []
    for reading in readings["pupils"]:
        tallies = list(totals.by_pupil[reading["pupil"]].values())
        reason, total = reason_for(reading, tallies), total_of(tallies)
        places.append(
            {
                "pupil": reading["pupil"],
                "group": GROUP_FOR[reason],
                "reason": reason,
                "first_tries": total.first_tries,
                "right_first": total.right_first,
            }
        )
    return {"pupils": places}


def reason_for(reading: PupilMisreadings, concepts: list[Tally]) -> Reason:
    total = total_of(concepts)
    uncleared = [one for one in reading["findings"] if one["stage"] != "cleared"]
    if reading["guessing"]:
        return "guessing"
    if sum(not one["thin"] for one in uncleared) >= MANY_MISREADINGS:
        return "misreadings"
    if needs_help(total):
        return "many_wrong"
    if uncleared or any(map(needs_help, concepts)):
        return "one_gap"
    if total.first_tries < MIN_FIRST_TRIES:
        return "thin"
    if total.right_first < STRONG_SHARE * total.first_tries:
        return "steady"
    # Pupils play the cards that they can read, so play alone does not show that they are ready.
    return "secure" if total.checked or total.quiz_asked else "unchecked"
