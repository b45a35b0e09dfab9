"""Whether runs solve their Action Cards, and what their Asterisks must stand for if they do."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from cobblekey.cards.automaton import DEAD
from cobblekey.cards.budget import RUN_COST, Budget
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
    state = tree.automata[len(run)]
    if state is None:
        return _search(tree, run, budget or Budget())
    for card in run:
        state = state[card]
    return state is not DEAD


def solves_directly(tree: DecisionTree, run: tuple[str, ...], budget: Budget) -> bool:
    """As ``solves``, for a single play. With no Asterisk, one run of the code is quickest."""
    if ASTERISK in run or (tree.takes_one and len(run) > 1):
        return solves(tree, run, budget)
    budget.check(tree)
    verdict = tree.program.run([FACES[card] for card in run])
    budget.run(tree, verdict.steps, len(run))
    return verdict.solved


def _search(tree: DecisionTree, run: Sequence[str], budget: Budget) -> bool:
    """Depth-first search. No path reads a value or colour twice, so guesses cannot conflict."""
    node = budget.root(tree, len(run))
    untried: list[tuple[Node, int]] = []
    while True:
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
        budget.reach(tree, node)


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
    budget = budget or Budget()
    possible, constraints = _narrowed(constraints)
    if not all(possible.values()):
        return None
    last_use = {p: n for n, constraint in enumerate(constraints) for p in constraint.places}
    tried: set[object] = set()
    # Held here, so that a node keeps its id even if the caches are cleared.
    roots: dict[int, Node] = {}
    # Each entry is a run's index, a node of its tree and the guesses so far. The first is a
    # solved leaf before run 0.
    stack: list[tuple[int, Node, _Guesses]] = [(-1, 1, {})]
    while stack:
        number, node, known = stack.pop()
        if constraints:
            budget.spend(constraints[max(number, 0)].tree, RUN_COST + 2 * len(known))
        if type(node) is list:
            node = _follow(constraints[number], node, known, budget)
        if type(node) is list:
            tree, cards, places = constraints[number]
            if tree.automata[len(cards)] is not None:
                # Paths merge here. Only guesses about places that are yet to be read matter.
                unread = places[node[0] :]
                pending = frozenset(
                    (fact, branch)
                    for fact, branch in known.items()
                    if last_use[fact[0]] > number or fact[0] in unread
                )
                if (number, id(node), pending) in tried:
                    continue
                tried.add((number, id(node), pending))
            place = places[node[0]]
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
                roots.setdefault(number, tree.root(len(cards)))
                budget.reach(tree, roots[number])
                stack.append((number, roots[number], known))
    return None


def _narrowed(constraints: Sequence[Constraint]) -> tuple[_Possible, list[Constraint]]:
    """Narrow each Asterisk by the runs that hold only that one. Also returns the other runs."""
    possible: _Possible = {}
    left = []
    for constraint in constraints:
        tree, cards, places = constraint
        if cards.count(ASTERISK) == 1 and tree.automata[len(cards)] is not None:
            at = cards.index(ASTERISK)
            fit = fitting(tree, (*cards[:at], None, *cards[at + 1 :]))
            possible[places[at]] = [card for card in possible.get(places[at], FACES) if card in fit]
        else:
            left.append(constraint)
    return possible, left


def _follow(constraint: Constraint, node: Node, known: _Guesses, budget: Budget) -> Node:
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
        budget.reach(tree, node)
    return node


def _identities(place: int, possible: _Possible, known: _Guesses) -> Collection[str]:
    """The cards that an Asterisk could still be."""
    cards = possible.get(place, FACES)
    for branch_of in (BY_VALUE, BY_COLOUR):
        if branch := known.get((place, branch_of is BY_COLOUR)):
            cards = [card for card in cards if branch_of[card] == branch]
    return cards
