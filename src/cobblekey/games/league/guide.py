"""What a League board needs to show a half-built solve."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from cobblekey.cards import hands
from cobblekey.cards.hands import Cards
from cobblekey.cards.position import Observation
from cobblekey.cards.rules import CardRules
from cobblekey.core.errors import IllegalMove, TooComplex
from cobblekey.core.move import Move
from cobblekey.games.league import legal
from cobblekey.games.league.json_types import LeagueGuide
from cobblekey.games.league.offer import Offer

Steps = dict[str, dict[str, int | None]]


def guide(
    rules: CardRules[Offer], observation: Observation[Offer], draft: Sequence[str]
) -> LeagueGuide:
    """A draft is an Action Card and then Number Cards in reading order.

    Once a run is begun, only the draft's Action Card is offered. A seat that waits can plan too.
    """
    seat, offer = observation.seat, observation.face_up
    answer: LeagueGuide = {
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
        answer["count"] = legal.to_part_with(observation.phase, len(observation.hand))
        return answer
    steps = tuple(rules.read_card(step.strip()) for step in draft)
    if steps and steps[0] not in offer.open_to(seat):
        raise IllegalMove("league_pick_action")
    run = steps[1:]
    left = hands.without(observation.hand, run)
    if run:
        play = rules.shape(offer, seat, rules.parse(" ".join(["solve", *steps])))
        answer["move"] = str(play.move)
        answer["points"] = play.move.points
        answer["refusal"] = rules.preview_refusal(offer, play)
    begun = steps if run else ()
    answer["next"] = answer["shape"] = _steps(_one_longer(rules, offer, seat, begun, left), begun)
    # When the Asterisks are too many to search, the shape alone still lets a player build.
    if rules.strict:
        with suppress(TooComplex):
            actions = offer.open_to(seat)
            solves = legal.solve_moves(rules.deck, actions, observation.hand, correct=True)
            answer["next"] = _steps(solves, begun)
    return answer


def _one_longer(
    rules: CardRules[Offer], offer: Offer, seat: int, begun: Cards, left: Cards
) -> Iterator[Move]:
    """The solves of the right shape that add one card to the draft."""
    starts = [begun] if begun else [(action,) for action in offer.open_to(seat)]
    for start in starts:
        for card in dict.fromkeys(left):
            with suppress(IllegalMove):
                yield rules.shape(offer, seat, Move("solve", (*start, card))).move


def _steps(solves: Iterable[Move], begun: Cards) -> Steps:
    """The next card of each solve that continues the draft."""
    at = max(len(begun), 1)
    steps: Steps = {}
    for solve in solves:
        parts = solve.parts
        if len(parts) > at and parts[: len(begun)] == begun:
            places = steps.setdefault(parts[at], {})
            places[parts[0]] = solve.points if len(parts) == at + 1 else places.get(parts[0])
    return steps
