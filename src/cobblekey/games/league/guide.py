"""What a League board needs to show a half-built solve."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from cobblekey.cards import hands
from cobblekey.cards.position import Sight
from cobblekey.core.errors import IllegalMove

if TYPE_CHECKING:
    from cobblekey.games.league.rules import League, Offer


def guide(rules: "League", sight: Sight["Offer"], draft: Sequence[str]) -> dict[str, Any]:
    """A draft is an Action Card and then Number Cards in reading order.

    ``shape`` lists the cards that may come next, and ``next`` those of them that lead on to a
    legal move. ``move`` and ``points`` are set once the draft has the right shape, and ``refusal``
    says why a strict referee would refuse it. In the give and discard phases, ``count`` is how
    many cards must go.
    """
    seat = sight.to_move
    answer: dict[str, Any] = {
        "move": None,
        "points": 0,
        "refusal": None,
        "next": [],
        "shape": [],
        "count": 0,
    }
    if sight.seat != seat or sight.pending:
        return answer
    if sight.phase != "play":
        return answer | {"count": rules.to_part_with(sight.phase, len(sight.hand))}
    steps = tuple(rules.read_card(step.strip()) for step in draft)
    left = hands.without(sight.hand, steps[1:])
    if len(steps) > 1:
        play = rules.shape(sight.face_up, seat, rules.parse(" ".join(["solve", *steps])))
        fault = rules.fault(sight.face_up, play) if rules.strict else None
        answer |= {"move": str(play.move), "points": play.move.points}
        answer["refusal"] = fault.refusal.to_json() if fault else None
    if not steps:
        answer["shape"] = list(sight.face_up.open_to(seat)) if left else []
    elif steps[0] not in sight.face_up.open_to(seat):
        raise IllegalMove("league_pick_action")
    elif len(steps) == 1 or not rules.deck.actions[steps[0]].takes_one:
        answer["shape"] = list(dict.fromkeys(left))
    if not rules.strict:
        return answer | {"next": answer["shape"]}
    plays = (move.parts for move in rules.plays(sight.face_up, seat, sight.hand, correct=True))
    leads = {parts[len(steps)] for parts in plays if parts[: len(steps)] == steps != parts}
    return answer | {"next": [card for card in answer["shape"] if card in leads]}
