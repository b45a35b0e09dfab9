"""What is kept of one game."""

from typing import Any, NotRequired, TypedDict

from cobblekey.core.state import State
from cobblekey.lab.balance.readers import facts_of
from cobblekey.lab.job import Job


class Forfeit(TypedDict):
    """``reason`` is ``crash``, ``hang`` or ``illegal``."""

    seat: int
    reason: str
    detail: str


class Result(TypedDict):
    """``bots`` has a label for each seat. ``winners`` are seats, and allow for a forfeit."""

    number: int
    bots: list[str]
    scores: list[int]
    winners: list[int]
    ending: str
    forfeit: Forfeit | None
    record: NotRequired[dict[str, Any]]
    facts: NotRequired[dict[str, Any]]


def result_of(job: Job, number: int, state: State, forfeit: Forfeit | None = None) -> Result:
    state = state if state.is_over else state.stop()
    bots, winners = job.seating(number), list(state.winners)
    if forfeit:
        # A bot that holds several sides must not win by its own forfeit.
        loser = forfeit["seat"]
        rivals = [seat for seat, label in enumerate(bots) if label != bots[loser]]
        winners = rivals or [seat for side in job.sides if loser not in side for seat in side]
    result = Result(
        number=number,
        bots=bots,
        scores=list(state.scores),
        winners=winners,
        ending="forfeit" if forfeit else str(state.ending),
        forfeit=forfeit,
    )
    if job.keep == "record":
        result["record"] = state.record()
    elif job.keep == "facts" and not forfeit:
        result["facts"] = facts_of(job.start(number // job.games_a_deal), state)
    return result


def is_result(found: dict[str, Any], job: Job, number: int) -> bool:
    """Whether data from a file can be counted as this game's result."""
    if not found.keys() >= Result.__required_keys__:
        return False
    seats, scores, winners = range(job.players), found["scores"], found["winners"]
    return (
        (found["number"], found["bots"]) == (number, job.seating(number))
        and _are_whole(scores)
        and len(scores) == job.players
        and _are_whole(winners)
        and 0 < len(winners) == len(set(winners) & set(seats))
        and isinstance(found["ending"], str)
        and (found["forfeit"] is None or _is_forfeit(found["forfeit"], seats))
    )


def _are_whole(numbers: object) -> bool:
    return isinstance(numbers, list) and all(type(each) is int for each in numbers)


def _is_forfeit(found: object, seats: range) -> bool:
    return (
        isinstance(found, dict)
        and found.keys() == Forfeit.__required_keys__
        and _are_whole([found["seat"]])
        and found["seat"] in seats
        and found["reason"] in ("crash", "hang", "illegal")
    )
