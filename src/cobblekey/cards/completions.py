"""Every way to fill the gaps of a run from a hand, found by walking a decision tree."""

from collections.abc import Iterator
from functools import lru_cache

from cobblekey.cards.budget import LOOKUP_COST, Budget, is_unmetered
from cobblekey.cards.decision_tree import FIRST_ANSWER, DecisionTree, Node
from cobblekey.cards.hands import Cards
from cobblekey.cards.numbers import ASTERISK, FACES
from cobblekey.core.errors import TooComplex

Pattern = tuple[str | None, ...]
"""A run in reading order, with None for each gap."""

_Picks = tuple[tuple[int, "_Picks"], ...]
"""A tree of choices: the index of each distinct card in a hand, and the choices after taking it."""

_MAX_OPEN_GUESSES = 100
_EVERY_CARD = tuple(FACES)
_ANY_ONE: _Picks = tuple((at, ()) for at in range(len(_EVERY_CARD)))


def all_completions(pattern: Pattern, hand: Cards) -> Iterator[Cards]:
    """Each different run that the hand can make of the pattern, right or wrong."""
    return _all_completions(pattern, hand, _picks_of(hand))


def _all_completions(pattern: Pattern, hand: Cards, picks: _Picks) -> Iterator[Cards]:
    if None not in pattern:
        yield pattern  # type: ignore[misc]
        return
    gap = pattern.index(None)
    for at, rest in picks:
        yield from _all_completions((*pattern[:gap], hand[at], *pattern[gap + 1 :]), hand, rest)


@lru_cache(maxsize=256)
def _picks_of(hand: Cards) -> _Picks:
    return _picks(tuple(map(hand.index, hand)))


@lru_cache(maxsize=8192)
def _picks(places: tuple[int, ...]) -> _Picks:
    """Equal cards have the same index, so hands with the same repeats share one cached tree."""
    firsts = [n for n, at in enumerate(places) if places.index(at) == n]
    return tuple((places[n], _picks(places[:n] + places[n + 1 :])) for n in firsts)


def fitting(tree: DecisionTree, pattern: Pattern) -> frozenset[str]:
    """Every card that could fill a pattern's one gap. Call it only where ``is_unmetered`` holds."""
    cards = tree.fitting.get(pattern)
    if cards is None:
        gap = pattern.index(None)
        node = first_open(tree, pattern)
        runs = _walk(tree, node, pattern, _EVERY_CARD, _ANY_ONE, None) if node else ()
        found = frozenset([ASTERISK, *(run[gap] for run in runs)] if runs else ())
        cards = tree.fitting[pattern] = _interned(found)
        DecisionTree.count_cached(1 + len(pattern) // 8)
    return cards


@lru_cache(maxsize=256)
def _interned(cards: frozenset[str]) -> frozenset[str]:
    """One copy of each set, to save memory: they are large, and few are distinct."""
    return cards


def first_open(tree: DecisionTree, pattern: Pattern) -> Node:
    """Where a standard card first reads a gap or an Asterisk, or None if it fails before that."""
    node = tree.roots.get(len(pattern)) or tree.root(len(pattern))
    while type(node) is list:
        card = pattern[node[0]]
        if card is None or card == ASTERISK:
            return node
        branch = node[1][card]
        node = node[branch] or tree.grow(node, branch)
    return node if node > 0 else None


def solving_completions(
    tree: DecisionTree, pattern: Pattern, hand: Cards, budget: Budget | None = None
) -> list[Cards]:
    """Each different run that solves the card. The hand is sorted. Raises ``TooComplex``."""
    if tree.is_standard:
        if (fit := tree.fitting.get(pattern)) is not None and fit.isdisjoint(hand):
            return []
        # Most patterns fail on their length, or on a card that is already there.
        if not (node := first_open(tree, pattern)):
            return []
        if is_unmetered(tree, (pattern + hand).count(ASTERISK)):
            return _walk(tree, node, pattern, hand, _picks_of(hand), None)
    node = tree.root(len(pattern))
    budget = budget or Budget()
    budget.reach(tree, node)
    return _walk(tree, node, pattern, hand, _picks_of(hand), budget)


def _walk(
    tree: DecisionTree,
    start: Node,
    pattern: Pattern,
    hand: Cards,
    picks: _Picks,
    budget: Budget | None,
) -> list[Cards]:
    """Depth-first search from ``start``. A gap is filled only when the code reads it."""
    run = list(pattern)
    found: dict[Cards, None] = {}
    finished: set[Pattern] = set()

    def walk(node: Node, left: _Picks, guessed: int) -> bool:
        """Add the solving runs below a node. ``guessed`` counts the guesses about Asterisks.

        Returns True if every way to fill the remaining gaps solves, so other guesses add nothing.
        """
        while type(node) is list:
            index = node[0]
            card = run[index]
            if card is None:
                branch_of = node[1]
                complete = True
                for at, rest in left:
                    run[index] = card = hand[at]
                    if guessed and finished and tuple(run) in finished:
                        continue
                    after: Node = node
                    if card != ASTERISK:
                        after = node[branch_of[card]] or tree.grow(node, branch_of[card])
                        if budget:
                            budget.reach(tree, after)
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
                    after = node[branch] or tree.grow(node, branch)
                    if budget:
                        budget.reach(tree, after)
                    if (type(after) is list or after > 0) and walk(after, left, guessed + 1):
                        return True
                return False
            branch = node[1][card]
            node = node[branch] or tree.grow(node, branch)
            if budget:
                budget.reach(tree, node)
        if node < 0:
            return False
        solved = tuple(run)
        if None in solved:
            for filled in _all_completions(solved, hand, left):
                found[filled] = None
                if budget:
                    budget.spend(LOOKUP_COST * 2)
        else:
            found[solved] = None  # type: ignore[index]
        if guessed:
            finished.add(solved)
        return True

    walk(start, picks, 0)
    # Break the closure's reference cycle, so that it is freed without the garbage collector.
    walk = None  # type: ignore[assignment]
    return list(found)
