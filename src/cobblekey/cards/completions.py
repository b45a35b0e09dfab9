"""Every way to fill the gaps of a run from a hand, found by walking the judge's tree."""

from collections.abc import Iterator
from functools import lru_cache

from cobblekey.cards.budget import COST_OF_A_LOOK, Budget, is_free
from cobblekey.cards.decision_tree import FIRST_ANSWER, DecisionTree, Node
from cobblekey.cards.hands import Cards
from cobblekey.cards.numbers import ASTERISK, FACES
from cobblekey.core.errors import TooComplex

Pattern = tuple[str | None, ...]
"""A run in reading order, with None for each gap."""

_Picks = tuple[tuple[int, "_Picks"], ...]
"""Where each different card of a hand is, with the picks that are left once it is taken."""

_MAX_OPEN_GUESSES = 100
_EVERY_CARD = tuple(FACES)
_ANY_ONE: _Picks = tuple((at, ()) for at in range(len(_EVERY_CARD)))


def any_fillings(pattern: Pattern, hand: Cards) -> Iterator[Cards]:
    """Each different run that the hand can make of the pattern, right or wrong."""
    return _any_fillings(pattern, hand, _picks_of(hand))


def _any_fillings(pattern: Pattern, hand: Cards, picks: _Picks) -> Iterator[Cards]:
    if None not in pattern:
        yield pattern  # type: ignore[misc]
        return
    gap = pattern.index(None)
    for at, rest in picks:
        yield from _any_fillings((*pattern[:gap], hand[at], *pattern[gap + 1 :]), hand, rest)


@lru_cache(maxsize=256)
def _picks_of(hand: Cards) -> _Picks:
    return _picks(tuple(map(hand.index, hand)))


@lru_cache(maxsize=8192)
def _picks(places: tuple[int, ...]) -> _Picks:
    """Cards that are alike have the same place, so all hands share a few of these."""
    firsts = [n for n, at in enumerate(places) if places.index(at) == n]
    return tuple((places[n], _picks(places[:n] + places[n + 1 :])) for n in firsts)


def fitting(judge: DecisionTree, pattern: Pattern) -> frozenset[str]:
    """Every card that could fill a pattern's one gap. Ask only where ``is_free`` holds."""
    cards = judge.fitting.get(pattern)
    if cards is None:
        gap, node = pattern.index(None), first_open(judge, pattern)
        runs = _walk(judge, node, pattern, _EVERY_CARD, _ANY_ONE, None) if node else ()
        found = frozenset([ASTERISK, *(run[gap] for run in runs)] if runs else ())
        cards = judge.fitting[pattern] = _shared(found)
        DecisionTree.remember(1 + len(pattern) // 8)
    return cards


@lru_cache(maxsize=256)
def _shared(cards: frozenset[str]) -> frozenset[str]:
    """Few of these sets are different, and each is large."""
    return cards


def first_open(judge: DecisionTree, pattern: Pattern) -> Node:
    """Where a standard card first reads a gap or an Asterisk, or None if it fails before that."""
    node = judge.trees.get(len(pattern)) or judge.tree(len(pattern))
    while type(node) is list:
        card = pattern[node[0]]
        if card is None or card == ASTERISK:
            return node
        branch = node[1][card]
        node = node[branch] or judge.grow(node, branch)
    return node if node > 0 else None


def solving_fillings(
    judge: DecisionTree, pattern: Pattern, hand: Cards, budget: Budget | None = None
) -> list[Cards]:
    """Each different run that solves the card. The hand is sorted. Raises ``TooComplex``."""
    if judge.is_standard:
        if (fit := judge.fitting.get(pattern)) is not None and fit.isdisjoint(hand):
            return []
        # Most patterns fail on their length, or on a card that is already there.
        if not (node := first_open(judge, pattern)):
            return []
        if is_free(judge, (pattern + hand).count(ASTERISK)):
            return _walk(judge, node, pattern, hand, _picks_of(hand), None)
    node, budget = judge.tree(len(pattern)), budget or Budget()
    budget.reach(judge, node)
    return _walk(judge, node, pattern, hand, _picks_of(hand), budget)


def _walk(
    judge: DecisionTree,
    start: Node,
    pattern: Pattern,
    hand: Cards,
    picks: _Picks,
    budget: Budget | None,
) -> list[Cards]:
    run = list(pattern)
    found: dict[Cards, None] = {}
    finished: set[Pattern] = set()

    def walk(node: Node, left: _Picks, guessed: int) -> bool:
        """Whether every way to fill the remaining gaps is found, so no other guess can add one."""
        while type(node) is list:
            index = node[0]
            card = run[index]
            if card is None:
                branch_of, complete = node[1], True
                for at, rest in left:
                    run[index] = card = hand[at]
                    if guessed and finished and tuple(run) in finished:
                        continue
                    after: Node = node
                    if card != ASTERISK:
                        after = node[branch_of[card]] or judge.grow(node, branch_of[card])
                        if budget:
                            budget.reach(judge, after)
                    if (type(after) is int and after < 0) or not walk(after, rest, guessed):
                        complete = False
                run[index] = None
                if complete and guessed:
                    finished.add(tuple(run))
                return complete
            if card == ASTERISK:
                if guessed > _MAX_OPEN_GUESSES:
                    raise TooComplex("too_complex")
                for branch in range(FIRST_ANSWER, len(node)):
                    after = node[branch] or judge.grow(node, branch)
                    if budget:
                        budget.reach(judge, after)
                    if (type(after) is list or after > 0) and walk(after, left, guessed + 1):
                        return True
                return False
            branch = node[1][card]
            node = node[branch] or judge.grow(node, branch)
            if budget:
                budget.reach(judge, node)
        if node < 0:
            return False
        solved = tuple(run)
        if None in solved:
            for filled in _any_fillings(solved, hand, left):
                found[filled] = None
                if budget:
                    budget.spend(COST_OF_A_LOOK * 2)
        else:
            found[solved] = None  # type: ignore[index]
        if guessed:
            finished.add(solved)
        return True

    walk(start, picks, 0)
    # The function refers to itself, which would leave all this to the garbage collector.
    walk = None  # type: ignore[assignment]
    return list(found)
