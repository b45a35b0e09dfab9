"""A shortest run that two pieces of card code judge differently.

Lengths are searched in order. Where both have an automaton, the search walks their product. Where
either has none, it walks their decision trees together, and so runs the code once for each set of
runs that the code cannot tell apart.
"""

import math
from typing import NamedTuple

from cobblekey.cards import deck
from cobblekey.cards.automaton import DEAD, MAX_LENGTH, MAX_WORK, State
from cobblekey.cards.decision_tree import (
    BY_COLOUR,
    FIRST_ANSWER,
    RUN_ID,
    DecisionTree,
    Node,
    decision_tree_for,
    steps_of,
)
from cobblekey.cards.hands import Cards
from cobblekey.cards.numbers import COLOURS, VALUES
from cobblekey.cards.symbolic.diagrams import FALSE, LEAF, WIDTHS, Diagram
from cobblekey.core import validate

EXACT_LENGTH = 3
_STEPS_PER_RUN = 60
_STEPS_PER_VISIT = 8

_Answers = dict[int, int]
"""What is fixed about a run, by a diagram's levels: card i's colour at 2i, and then its value."""


class Limits(NamedTuple):
    """Counted work, so that a result is the same on every machine.

    ``short_steps`` pays for running the code on up to ``EXACT_LENGTH`` cards, and ``long_steps``
    for all longer runs. No longer run is tried once either automaton has cost ``compile_work``.
    """

    short_steps: float = math.inf
    long_steps: int = 3_000_000
    compile_work: int = MAX_WORK


class Comparison(NamedTuple):
    """The two agree on every run of up to ``searched`` cards, and differ on ``run``."""

    run: Cards | None
    searched: int


def counterexample(code: str, reference: str, kind: str = "for") -> Cards | None:
    """A shortest run that solves one of the two and not the other, or None if none is found.

    Every run of up to three cards is searched, and longer ones as far as a budget allows. An error
    or an endless loop means "not solved". Raises ``BadSetup`` for code that no card can hold.
    """
    takes_one = validate.choice(kind, "kind", deck.KINDS) in deck.ONE_CARD_KINDS
    limit = deck.MAX_LENGTH["code"]
    one = decision_tree_for(validate.text(code, "code", limit), takes_one)
    other = decision_tree_for(validate.text(reference, "reference", limit), takes_one)
    return compare(one, other, Limits()).run


def compare(one: DecisionTree, other: DecisionTree, limits: Limits) -> Comparison:
    longest = 1 if one.takes_one else MAX_LENGTH
    if one.code == other.code:
        return Comparison(None, longest)
    walk = _TreeWalk(one, other, limits.short_steps)
    for length in range(1, longest + 1):
        if length == EXACT_LENGTH + 1:
            walk.steps_left = limits.long_steps
        if length > EXACT_LENGTH and any(_is_costly(tree, length, limits) for tree in (one, other)):
            return Comparison(None, length - 1)
        left, right = one.automata[length], other.automata[length]
        try:
            if left is not None and right is not None:
                answers = _diagrams_differ(_diagram(left), _diagram(right), set())
            else:
                answers = walk.search(length)
        except _OutOfSteps:
            return Comparison(None, length - 1)
        if answers is not None:
            return Comparison(_run(answers, length), length - 1)
    return Comparison(None, longest)


def _is_costly(tree: DecisionTree, length: int, limits: Limits) -> bool:
    """Code that has reached ``MAX_WORK`` is compiled no further, so it costs no more."""
    return limits.compile_work < tree.automata.work(length - 1) < MAX_WORK


def _diagram(start: State) -> Diagram:
    return FALSE if start is DEAD else next(iter(start.nodes))


def _diagrams_differ(
    one: Diagram, other: Diagram, agreeing: set[tuple[Diagram, Diagram]]
) -> _Answers | None:
    """Diagrams are reduced, so each node agrees with at most one, and the walk is linear."""
    level = min(one.level, other.level)
    if level == LEAF:
        return None if one is other else {}
    if (one, other) in agreeing:
        return None
    for answer in range(WIDTHS[level % 2]):
        left = one.branches[answer] if one.level == level else one
        right = other.branches[answer] if other.level == level else other
        if (answers := _diagrams_differ(left, right, agreeing)) is not None:
            return {level: answer, **answers}
    agreeing.add((one, other))
    return None


class _OutOfSteps(Exception):
    pass


class _TreeWalk:
    """Charges as if the trees' caches were empty, so that no result depends on their state."""

    def __init__(self, one: DecisionTree, other: DecisionTree, steps: float) -> None:
        self.steps_left = steps
        self._one = one
        self._other = other
        self._paid: set[tuple[DecisionTree, int]] = set()

    def search(self, length: int) -> _Answers | None:
        return self._differ(self._one.root(length), self._other.root(length), {})

    def _differ(self, one: Node, other: Node, answers: _Answers) -> _Answers | None:
        one = self._follow(self._one, one, answers)
        other = self._follow(self._other, other, answers)
        asking = one if type(one) is list else other
        if type(asking) is not list:
            return None if (one > 0) == (other > 0) else answers
        level = _level(asking)
        for answer in range(WIDTHS[level % 2]):
            if (found := self._differ(one, other, {**answers, level: answer})) is not None:
                return found
        return None

    def _follow(self, tree: DecisionTree, node: Node, answers: _Answers) -> Node:
        """Go down to a leaf, or to the first question that has no answer yet."""
        self._pay(tree, node)
        while type(node) is list and (answer := answers.get(_level(node))) is not None:
            branch = FIRST_ANSWER + answer
            node = tree.grow(node, branch) if node[branch] is None else node[branch]
            self._pay(tree, node)
        return node

    def _pay(self, tree: DecisionTree, node: Node) -> None:
        run_id = node[RUN_ID] if type(node) is list else abs(node)
        self.steps_left -= _STEPS_PER_VISIT
        if (tree, run_id) not in self._paid:
            self._paid.add((tree, run_id))
            self.steps_left -= _STEPS_PER_RUN + steps_of(run_id)
        if self.steps_left < 0:
            raise _OutOfSteps


def _level(question: Node) -> int:
    index: int = question[0]
    return 2 * index + (question[1] is not BY_COLOUR)


def _run(answers: _Answers, length: int) -> Cards:
    """What neither piece of code reads is varied, so that the run looks like one from a game."""
    colours = (COLOURS[answers.get(2 * at, at + 2) % len(COLOURS)] for at in range(length))
    values = (VALUES[answers.get(2 * at + 1, 3 * at + 4) % len(VALUES)] for at in range(length))
    return tuple(f"{colour[0]}{value}" for colour, value in zip(colours, values, strict=True))
