"""What a League board needs to show a half-built solve."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from cobblekey.cards import hands
from cobblekey.cards.foresight import refusal_of
from cobblekey.cards.hands import Cards
from cobblekey.cards.position import Observation
from cobblekey.core.errors import IllegalMove, TooComplex
from cobblekey.core.move import Move

if TYPE_CHECKING:
    from cobblekey.games.league.rules import League, Offer

Steps = dict[str, dict[str, int | None]]


def guide(
    rules: "League", observation: Observation["Offer"], draft: Sequence[str]
) -> dict[str, Any]:
    """A draft is an Action Card and then Number Cards in reading order.

    ``shape`` maps each card left in the hand to the Action Cards in whose run it may come next,
    each with the solve's points. Once a run is begun, that is the draft's Action Card alone.
    ``next`` is the same for steps that lead on to a legal move, with points only where they
    complete one. ``move`` and ``points`` are set once the draft has the right shape, and
    ``refusal`` says why a strict referee would refuse it. ``count`` is how many cards the seat must
    give or discard now. A seat that waits can plan a solve.
    """
    seat, offer = observation.seat, observation.face_up
    answer: dict[str, Any] = {
        "move": None,
        "points": 0,
        "refusal": None,
        "next": {},
        "shape": {},
        "count": 0,
    }
    if seat is None or observation.pending:
        return answer
    if seat == observation.to_move and observation.phase != "play":
        return answer | {"count": rules.to_part_with(observation.phase, len(observation.hand))}
    steps = tuple(rules.read_card(step.strip()) for step in draft)
    if steps and steps[0] not in offer.open_to(seat):
        raise IllegalMove("league_pick_action")
    run = steps[1:]
    left = hands.without(observation.hand, run)
    if run:
        play = rules.shape(offer, seat, rules.parse(" ".join(["solve", *steps])))
        answer |= {"move": str(play.move), "points": play.move.points}
        answer["refusal"] = refusal_of(rules, offer, play)
    begun = steps if run else ()
    answer["next"] = answer["shape"] = _steps(_one_longer(rules, offer, seat, begun, left), begun)
    # When the Asterisks are too many to search, the shape alone still lets a player build.
    if rules.strict:
        with suppress(TooComplex):
            answer["next"] = _steps(rules.plays(offer, seat, observation.hand, correct=True), begun)
    return answer


def _one_longer(
    rules: "League", offer: "Offer", seat: int, begun: Cards, left: Cards
) -> Iterator[Move]:
    for start in [begun] if begun else [(action,) for action in offer.open_to(seat)]:
        for card in dict.fromkeys(left):
            with suppress(IllegalMove):
                yield rules.shape(offer, seat, Move("solve", (*start, card))).move


def _steps(solves: Iterable[Move], begun: Cards) -> Steps:
    at = max(len(begun), 1)
    steps: Steps = {}
    for solve in solves:
        parts = solve.parts
        if len(parts) > at and parts[: len(begun)] == begun:
            places = steps.setdefault(parts[at], {})
            places[parts[0]] = solve.points if len(parts) == at + 1 else places.get(parts[0])
    return steps
