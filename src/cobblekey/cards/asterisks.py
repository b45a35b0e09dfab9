"""Whether runs solve their Action Cards, and what their Asterisks must stand for if they do."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from cobblekey.cards.budget import COST_OF_A_RUN, Budget, is_free
from cobblekey.cards.completions import fitting
from cobblekey.cards.decision_tree import BY_COLOUR, BY_VALUE, FIRST_ANSWER, DecisionTree, Node
from cobblekey.cards.numbers import ASTERISK, FACES

_Guesses = dict[tuple[int, bool], int]
"""The branch taken for an Asterisk's place: by its colour if True, and else by its value."""
_Possible = dict[int, Collection[str]]


class Demand(NamedTuple):
    """A run that must be solved. Asterisks in the same place are the same card."""

    judge: DecisionTree
    cards: Sequence[str]
    places: Sequence[int]


def solves(judge: DecisionTree, run: tuple[str, ...], budget: Budget | None = None) -> bool:
    """Whether a run solves a card, for some identity of each Asterisk. Raises ``TooComplex``."""
    if ASTERISK not in run:
        if not judge.is_standard:
            return _search(judge, run, budget or Budget())
        node = judge.trees.get(len(run)) or judge.tree(len(run))
        while type(node) is list:
            branch = node[1][run[node[0]]]
            node = node[branch] or judge.grow(node, branch)
        return bool(node > 0)
    solved = judge.verdicts.get(run)
    if solved is None:
        if not is_free(judge, run.count(ASTERISK)):
            return _search(judge, run, budget or Budget())
        solved = judge.verdicts[run] = _search(judge, run, None)
        DecisionTree.remember(1 + len(run) // 8)
    return solved


def upholds(judge: DecisionTree, run: tuple[str, ...], budget: Budget) -> bool:
    """As ``solves``, for a single play: slow code is run once, not once for each fact it reads."""
    if judge.is_standard or ASTERISK in run or (judge.takes_one and len(run) > 1):
        return solves(judge, run, budget)
    verdict = judge.program.run([FACES[card] for card in run])
    budget.run(judge, verdict.steps, len(run))
    return verdict.solved


def _search(judge: DecisionTree, run: Sequence[str], budget: Budget | None) -> bool:
    """No path asks for a fact twice, so in one run each guess is free of all the others."""
    node = judge.tree(len(run))
    untried: list[tuple[Node, int]] = []
    while True:
        if budget:
            budget.reach(judge, node)
        if type(node) is list:
            card = run[node[0]]
            if card == ASTERISK:
                untried += [(node, branch) for branch in range(len(node) - 1, FIRST_ANSWER, -1)]
                branch = FIRST_ANSWER
            else:
                branch = node[1][card]
        elif node > 0 or not untried:
            return bool(node > 0)
        else:
            node, branch = untried.pop()
        node = node[branch] or judge.grow(node, branch)


def identities(demands: Sequence[Demand], budget: Budget | None = None) -> dict[int, str] | None:
    """A Number Card for the Asterisk in each place that suits every run, or None if none does."""
    starred = {
        place: None
        for demand in demands
        for place, card in zip(demand.places, demand.cards, strict=True)
        if card == ASTERISK
    }
    free = all(is_free(demand.judge, len(starred)) for demand in demands)
    budget = None if free else budget or Budget()
    possible, demands = _narrowed(demands)
    if not all(possible.values()):
        return None
    last_use = {p: n for n, demand in enumerate(demands) for p in demand.places}
    tried: set[object] = set()
    stack: list[tuple[int, Node, _Guesses]] = [(-1, 1, {})]
    while stack:
        number, node, known = stack.pop()
        if budget:
            budget.spend(COST_OF_A_RUN + 2 * len(known))
        if type(node) is list:
            node = _follow(demands[number], node, known, budget)
        if type(node) is list:
            place, branch_of = demands[number].places[node[0]], node[1]
            branches = {branch_of[card] for card in _identities(place, possible, known)}
            fact = (place, branch_of is BY_COLOUR)
            stack += [(number, node, known | {fact: b}) for b in sorted(branches, reverse=True)]
        elif node > 0:
            number += 1
            if number == len(demands):
                return {place: min(_identities(place, possible, known)) for place in starred}
            # Guesses that differ only in Asterisks which no later run holds would fail alike.
            ahead = frozenset(item for item in known.items() if last_use[item[0][0]] >= number)
            if (number, ahead) not in tried:
                tried.add((number, ahead))
                judge, cards, _ = demands[number]
                stack.append((number, judge.tree(len(cards)), known))
                if budget:
                    budget.reach(judge, stack[-1][1])
    return None


def _narrowed(demands: Sequence[Demand]) -> tuple[_Possible, list[Demand]]:
    """What runs with one Asterisk allow it to be, and the runs that are left to search."""
    possible: _Possible = {}
    left = []
    for demand in demands:
        judge, cards, places = demand
        if judge.is_standard and cards.count(ASTERISK) == 1:
            at = cards.index(ASTERISK)
            fit = fitting(judge, (*cards[:at], None, *cards[at + 1 :]))
            possible[places[at]] = [card for card in possible.get(places[at], FACES) if card in fit]
        else:
            left.append(demand)
    return possible, left


def _follow(demand: Demand, node: Node, known: _Guesses, budget: Budget | None) -> Node:
    """Walk down to a verdict, or to a question about an Asterisk that no guess answers yet."""
    judge, cards, places = demand
    while type(node) is list:
        card = cards[node[0]]
        if card != ASTERISK:
            branch = node[1][card]
        elif not (branch := known.get((places[node[0]], node[1] is BY_COLOUR))):
            break
        node = node[branch] or judge.grow(node, branch)
        if budget:
            budget.reach(judge, node)
    return node


def _identities(place: int, possible: _Possible, known: _Guesses) -> Collection[str]:
    """The cards that an Asterisk could still be."""
    cards = possible.get(place, FACES)
    for branch_of in (BY_VALUE, BY_COLOUR):
        if branch := known.get((place, branch_of is BY_COLOUR)):
            cards = [card for card in cards if branch_of[card] == branch]
    return cards
