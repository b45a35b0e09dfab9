"""What is kept of one game."""

from collections.abc import Mapping
from typing import Literal, NotRequired, TypeGuard, get_args

from typing_extensions import TypedDict

from cobblekey.core.json_types import RecordJson
from cobblekey.core.state import State
from cobblekey.lab.balance.json_types import GameFacts
from cobblekey.lab.balance.readers import facts_of
from cobblekey.lab.job import Job

ForfeitReason = Literal["crash", "hang", "illegal"]


class Forfeit(TypedDict):
    seat: int
    reason: ForfeitReason
    detail: str


class Result(TypedDict):
    """``bots`` has a label for each seat. ``winners`` are seats, and allow for a forfeit."""

    number: int
    bots: list[str]
    scores: list[int]
    winners: list[int]
    ending: str
    forfeit: Forfeit | None
    record: NotRequired[RecordJson]
    facts: NotRequired[GameFacts]


def result_of(job: Job, number: int, state: State, forfeit: Forfeit | None = None) -> Result:
    state = state if state.is_over else state.stop()
    bots = job.seating(number)
    winners = list(state.winners)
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


def is_result(found: Mapping[str, object], job: Job, number: int) -> TypeGuard[Result]:
    """Whether data from a file can be counted as this game's result."""
    if not found.keys() >= Result.__required_keys__:
        return False
    seats = range(job.players)
    scores, winners = found["scores"], found["winners"]
    return (
        (found["number"], found["bots"]) == (number, job.seating(number))
        and _are_ints(scores)
        and len(scores) == job.players
        and _are_ints(winners)
        and 0 < len(winners) == len(set(winners) & set(seats))
        and isinstance(found["ending"], str)
        and (found["forfeit"] is None or _is_forfeit(found["forfeit"], seats))
    )


def _are_ints(numbers: object) -> TypeGuard[list[int]]:
    return isinstance(numbers, list) and all(type(each) is int for each in numbers)


def _is_forfeit(found: object, seats: range) -> bool:
    return (
        isinstance(found, dict)
        and found.keys() == Forfeit.__required_keys__
        and _are_ints([found["seat"]])
        and found["seat"] in seats
        and found["reason"] in get_args(ForfeitReason)
    )
