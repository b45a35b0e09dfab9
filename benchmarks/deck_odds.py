"""How hard each Action Card is to solve from a random hand, and the points that this earns."""

import random
from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from math import comb, prod
from typing import NamedTuple

import cobblekey
from cobblekey.cards.asterisks import solves
from cobblekey.cards.decision_tree import DecisionTree
from cobblekey.cards.deck import Deck
from cobblekey.cards.numbers import ASTERISK, FACES

Cards = tuple[str, ...]

COBBLE_HAND = 3
LEAGUE_HAND = 6


class LeagueOdds(NamedTuple):
    """The share of six-card hands that solve a card, and the mean number of ways in which."""

    chance: float
    plays: float


@cache
def short_runs(tree: DecisionTree) -> frozenset[Cards]:
    """Every run of up to three Number Cards that solves the card."""
    lengths = range(1, 2 if tree.takes_one else COBBLE_HAND + 1)
    runs = (run for length in lengths for run in product(FACES, repeat=length))
    return frozenset(run for run in runs if solves(tree, run))


def cobble_odds(deck: Deck) -> dict[str, float]:
    """The exact chance that three cards off the Number pile hold a run that solves each card."""
    held = Counter(deck.numbers)
    hands = []
    for hand in combinations_with_replacement(sorted(held), COBBLE_HAND):
        ways = prod(comb(held[card], count) for card, count in Counter(hand).items())
        parts = {part for size in range(COBBLE_HAND) for part in combinations(hand, size + 1)}
        hands.append((parts, ways))
    total = comb(len(deck.numbers), COBBLE_HAND)
    odds = {}
    for name, tree in deck.trees.items():
        enough = _enough_to_solve(tree)
        odds[name] = sum(ways for parts, ways in hands if not parts.isdisjoint(enough)) / total
    return odds


def _enough_to_solve(tree: DecisionTree) -> set[Cards]:
    """The cards of each short solving run, sorted, with any of them swapped for Asterisks."""
    unordered = {tuple(sorted(run)) for run in short_runs(tree)}
    swaps = (product(*((card, ASTERISK) for card in cards)) for cards in unordered)
    return {tuple(sorted(cards)) for swapped in swaps for cards in swapped}


def league_odds(deck: Deck, hands: int, seed: int) -> dict[str, LeagueOdds]:
    """Offer every Action Card at once to random six-card hands, and count the legal plays."""
    rng = random.Random(seed)
    position = {
        "game": "league",
        "to_move": 0,
        "scores": [0] * 4,
        "actions": {
            name: {"kind": card.kind, "points": card.points, "code": card.code}
            for name, card in deck.actions.items()
        },
        "own": [[]] * 4,
        "community": list(deck.actions),
        "number_pile": [],
        "action_pile": [],
    }
    solved: Counter[str] = Counter()
    plays: Counter[str] = Counter()
    for _ in range(hands):
        dealt = [rng.sample(deck.numbers, LEAGUE_HAND), [], [], []]
        moves = cobblekey.from_position(position | {"hands": dealt}).legal_moves()
        offered = [move.parts[0] for move in moves if move.verb == "solve"]
        plays.update(offered)
        solved.update(set(offered))
    return {name: LeagueOdds(solved[name] / hands, plays[name] / hands) for name in deck.actions}
