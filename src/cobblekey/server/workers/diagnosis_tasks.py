"""A pupil's diagnosis. It is apart from the report, so that a worker need not import the server."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cobblekey.learning.check_up import Diagnosis, Judgement, diagnose, tells


class NumberedJudgement(NamedTuple):
    """``event`` is the number of the class's event that recorded it."""

    event: int
    judgement: Judgement


def diagnose_uncleared(
    evidence: Sequence[NumberedJudgement], cleared: Mapping[str, int]
) -> Diagnosis:
    """``cleared`` has the event that cleared each misreading, or 0."""
    return diagnose(
        judgement
        for event, judgement in evidence
        if not any(event < when and tells(name, judgement) for name, when in cleared.items())
    )
