"""What a League board needs to show a half-built solve."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from cobblekey.cards import hands
from cobblekey.cards.budget import Budget
from cobblekey.cards.completions import solving_runs
from cobblekey.cards.decision_tree import DecisionTree
from cobblekey.cards.hands import Cards
from cobblekey.cards.position import Observation
from cobblekey.cards.rules import CardRules
from cobblekey.core.errors import IllegalMove
from cobblekey.core.move import Move
from cobblekey.games.league import legal
from cobblekey.games.league.json_types import LeagueGuide
from cobblekey.games.league.offer import Offer

Steps = dict[str, dict[str, int | None]]


class _Solutions(NamedTuple):
    """The runs that solve each card, and the cards that may have more than could be found."""

    runs: dict[DecisionTree, list[Cards]]
    cut_off: set[DecisionTree]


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
    actions = steps[:1] if run else offer.open_to(seat)
    longer = list(_one_longer(rules, offer, seat, actions, run, left))
    answer["next"] = answer["shape"] = _steps((move, True) for move in longer)
    if rules.strict:
        trees = rules.deck.trees
        found = _solutions(tuple(trees[card] for card in offer.open_to(seat)), observation.hand)
        answer["next"] = _steps(_towards_solves(found, trees, longer, run))
    return answer


@lru_cache(maxsize=128)
def _solutions(trees: tuple[DecisionTree, ...], hand: Cards) -> _Solutions:
    """Cached, because every tap of a turn asks about the same hand and cards."""
    budget = Budget()
    runs = {tree: solving_runs(tree, hand, budget) for tree in dict.fromkeys(trees)}
    return _Solutions(runs, budget.cut_off)


def _one_longer(
    rules: CardRules[Offer], offer: Offer, seat: int, actions: Cards, run: Cards, left: Cards
) -> Iterator[Move]:
    """The solves of the right shape that add one card to the draft."""
    for action in actions:
        for card in dict.fromkeys(left):
            with suppress(IllegalMove):
                yield rules.shape(offer, seat, Move("solve", (action, *run, card))).move


def _towards_solves(
    found: _Solutions, trees: Mapping[str, DecisionTree], longer: Iterable[Move], begun: Cards
) -> Iterator[tuple[Move, bool]]:
    """The longer drafts that lead to a correct solve, each with whether it is one."""
    size = len(begun) + 1
    for action, moves in groupby(longer, key=lambda move: move.parts[0]):
        runs = found.runs[trees[action]]
        starts = {run[:size] for run in runs}
        whole = {run for run in runs if len(run) == size}
        # Where the search was cut off, the shape alone still lets a player build.
        is_unknown = trees[action] in found.cut_off
        for move in moves:
            if is_unknown or move.parts[1:] in starts:
                yield move, is_unknown or move.parts[1:] in whole


def _steps(longer: Iterable[tuple[Move, bool]]) -> Steps:
    """The last card of each longer draft, with its points if it is complete."""
    steps: Steps = {}
    for move, is_complete in longer:
        action, card = move.parts[0], move.parts[-1]
        steps.setdefault(card, {})[action] = move.points if is_complete else None
    return steps
