"""Whether runs solve their Action Cards, and what their Asterisks must stand for if they do."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from cobblekey.cards.budget import RUN_COST, Budget, is_unmetered
from cobblekey.cards.completions import fitting
from cobblekey.cards.decision_tree import BY_COLOUR, BY_VALUE, FIRST_ANSWER, DecisionTree, Node
from cobblekey.cards.numbers import ASTERISK, FACES

_Guesses = dict[tuple[int, bool], int]
"""The branch taken for an Asterisk's place: by its colour if True, and else by its value."""
_Possible = dict[int, Collection[str]]


class Constraint(NamedTuple):
    """A run that must solve its Action Card. Asterisks in the same place are the same card."""

    tree: DecisionTree
    cards: Sequence[str]
    places: Sequence[int]


def solves(tree: DecisionTree, run: tuple[str, ...], budget: Budget | None = None) -> bool:
    """Whether a run solves a card, for some identity of each Asterisk. Raises ``TooComplex``."""
    if ASTERISK not in run:
        if not tree.is_standard:
            return _search(tree, run, budget or Budget())
        node = tree.roots.get(len(run)) or tree.root(len(run))
        while type(node) is list:
            branch = node[1][run[node[0]]]
            node = node[branch] or tree.grow(node, branch)
        return bool(node > 0)
    solved = tree.verdicts.get(run)
    if solved is None:
        if not is_unmetered(tree, run.count(ASTERISK)):
            return _search(tree, run, budget or Budget())
        solved = tree.verdicts[run] = _search(tree, run, None)
        DecisionTree.count_cached(1 + len(run) // 8)
    return solved


def solves_directly(tree: DecisionTree, run: tuple[str, ...], budget: Budget) -> bool:
    """As ``solves``, for a single play. Custom code may be slow, so it runs once, with no tree."""
    if tree.is_standard or ASTERISK in run or (tree.takes_one and len(run) > 1):
        return solves(tree, run, budget)
    verdict = tree.program.run([FACES[card] for card in run])
    budget.run(tree, verdict.steps, len(run))
    return verdict.solved


def _search(tree: DecisionTree, run: Sequence[str], budget: Budget | None) -> bool:
    """Depth-first search. No path reads a value or colour twice, so guesses cannot conflict."""
    node = tree.root(len(run))
    untried: list[tuple[Node, int]] = []
    while True:
        if budget:
            budget.reach(tree, node)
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
        node = node[branch] or tree.grow(node, branch)


def identities(
    constraints: Sequence[Constraint], budget: Budget | None = None
) -> dict[int, str] | None:
    """A Number Card for the Asterisk in each place that suits every run, or None if none does.

    It is a backtracking search through each run's tree in turn.
    """
    asterisk_places = {
        place: None
        for constraint in constraints
        for place, card in zip(constraint.places, constraint.cards, strict=True)
        if card == ASTERISK
    }
    unmetered = all(
        is_unmetered(constraint.tree, len(asterisk_places)) for constraint in constraints
    )
    if unmetered:
        budget = None
    elif budget is None:
        budget = Budget()
    possible, constraints = _narrowed(constraints)
    if not all(possible.values()):
        return None
    last_use = {p: n for n, constraint in enumerate(constraints) for p in constraint.places}
    tried: set[object] = set()
    # Each entry is a run's index, a node of its tree and the guesses so far. The first is a
    # solved leaf before run 0.
    stack: list[tuple[int, Node, _Guesses]] = [(-1, 1, {})]
    while stack:
        number, node, known = stack.pop()
        if budget:
            budget.spend(RUN_COST + 2 * len(known))
        if type(node) is list:
            node = _follow(constraints[number], node, known, budget)
        if type(node) is list:
            place = constraints[number].places[node[0]]
            branch_of = node[1]
            branches = {branch_of[card] for card in _identities(place, possible, known)}
            fact = (place, branch_of is BY_COLOUR)
            stack += [(number, node, known | {fact: b}) for b in sorted(branches, reverse=True)]
        elif node > 0:
            number += 1
            if number == len(constraints):
                return {
                    place: min(_identities(place, possible, known)) for place in asterisk_places
                }
            # Memoised on the guesses that later runs read, since no others affect the result.
            ahead = frozenset(item for item in known.items() if last_use[item[0][0]] >= number)
            if (number, ahead) not in tried:
                tried.add((number, ahead))
                tree, cards, _ = constraints[number]
                stack.append((number, tree.root(len(cards)), known))
                if budget:
                    budget.reach(tree, stack[-1][1])
    return None


def _narrowed(constraints: Sequence[Constraint]) -> tuple[_Possible, list[Constraint]]:
    """Narrow each Asterisk by the runs that hold only that one. Also returns the other runs."""
    possible: _Possible = {}
    left = []
    for constraint in constraints:
        tree, cards, places = constraint
        if tree.is_standard and cards.count(ASTERISK) == 1:
            at = cards.index(ASTERISK)
            fit = fitting(tree, (*cards[:at], None, *cards[at + 1 :]))
            possible[places[at]] = [card for card in possible.get(places[at], FACES) if card in fit]
        else:
            left.append(constraint)
    return possible, left


def _follow(constraint: Constraint, node: Node, known: _Guesses, budget: Budget | None) -> Node:
    """Walk down to a verdict, or to a question about an Asterisk that no guess answers yet."""
    tree, cards, places = constraint
    while type(node) is list:
        card = cards[node[0]]
        if card != ASTERISK:
            branch = node[1][card]
        else:
            branch = known.get((places[node[0]], node[1] is BY_COLOUR))
            if branch is None:
                break
        node = node[branch] or tree.grow(node, branch)
        if budget:
            budget.reach(tree, node)
    return node


def _identities(place: int, possible: _Possible, known: _Guesses) -> Collection[str]:
    """The cards that an Asterisk could still be."""
    cards = possible.get(place, FACES)
    for branch_of in (BY_VALUE, BY_COLOUR):
        if branch := known.get((place, branch_of is BY_COLOUR)):
            cards = [card for card in cards if branch_of[card] == branch]
    return cards
