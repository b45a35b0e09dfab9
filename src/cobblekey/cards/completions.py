"""Every way to fill the gaps of a run from a hand."""

from collections.abc import Iterator
from functools import lru_cache

from cobblekey.cards.automaton import DEAD, MAX_LENGTH, State
from cobblekey.cards.budget import LOOKUP_COST, Budget
from cobblekey.cards.decision_tree import FIRST_ANSWER, DecisionTree, Node
from cobblekey.cards.hands import Cards
from cobblekey.cards.numbers import ASTERISK, FACES
from cobblekey.core.errors import TooComplex

Pattern = tuple[str | None, ...]
"""A run in reading order, with None for each gap."""

_Picks = tuple[tuple[int, "_Picks"], ...]
"""A tree of choices: the index of each distinct card in a hand, and the choices after taking it."""

_MAX_OPEN_GUESSES = 100
_FREE_PREFIXES = 10_000
"""So many can be extended by a card at no charge. A hand of seven cards needs no more."""
_PREFIX_COST = 40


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
    """Every card that could fill a pattern's one gap. Its length must have an automaton."""
    cards = tree.fitting.get(pattern)
    if cards is None:
        gap = pattern.index(None)
        start = tree.automata[len(pattern)]
        assert start is not None
        state, rest = _after(start, pattern[:gap]), pattern[gap + 1 :]
        found = []
        if _after(state[None], rest) is not DEAD:
            found = [ASTERISK, *[card for card in FACES if _after(state[card], rest) is not DEAD]]
        cards = tree.fitting[pattern] = _interned(frozenset(found))
        DecisionTree.count_cached(1 + len(pattern) // 8)
    return cards


def _after(state: State, cards: Pattern) -> State:
    for card in cards:
        state = state[card]
    return state


@lru_cache(maxsize=256)
def _interned(cards: frozenset[str]) -> frozenset[str]:
    """One copy of each set, to save memory: they are large, and few are distinct."""
    return cards


def might_solve(tree: DecisionTree, pattern: Pattern) -> bool:
    """False if an automaton shows that no cards at all could complete the pattern."""
    state = tree.automata[len(pattern)]
    if state is None:
        return True
    for card in pattern:
        state = state[card]
        if state is DEAD:
            return False
    return True


def solving_runs(
    tree: DecisionTree, hand: Cards, budget: Budget, longest: int = MAX_LENGTH
) -> list[Cards]:
    """The runs of a hand that solve a card, less those of any length too complex to search."""
    runs = []
    for length in range(1, 1 + min(len(hand), 1 if tree.takes_one else longest)):
        if tree.automata[length] is not DEAD:
            try:
                runs += solving_completions(tree, (None,) * length, hand, budget)
            except TooComplex:
                continue
    return runs


def solving_completions(
    tree: DecisionTree, pattern: Pattern, hand: Cards, budget: Budget | None = None
) -> list[Cards]:
    """Each different run that solves the card. The hand is sorted. Raises ``TooComplex``."""
    start = tree.automata[len(pattern)]
    if start is DEAD:
        return []
    if start is None:
        budget = budget or Budget()
        return _walk(tree, budget.root(tree, len(pattern)), pattern, hand, _picks_of(hand), budget)
    # Breadth first: each prefix that can still solve the card, with the choices that it leaves.
    prefixes: list[tuple[Cards, State, _Picks]] = [((), start, _picks_of(hand))]
    for card in pattern:
        if card is not None:
            prefixes = [
                ((*run, card), after, picks)
                for run, state, picks in prefixes
                if (after := state[card]) is not DEAD
            ]
        else:
            if len(prefixes) > _FREE_PREFIXES:
                budget = budget or Budget()
                budget.spend(tree, _PREFIX_COST * len(prefixes) * len(prefixes[0][2]))
            prefixes = [
                ((*run, hand[at]), after, rest)
                for run, state, picks in prefixes
                for at, rest in picks
                if (after := state[hand[at]]) is not DEAD
            ]
        if not prefixes:
            return []
    return [run for run, _, _ in prefixes]


def _walk(
    tree: DecisionTree,
    start: Node,
    pattern: Pattern,
    hand: Cards,
    picks: _Picks,
    budget: Budget,
) -> list[Cards]:
    """Depth-first search of a decision tree. A gap is filled only when the code reads it."""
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
                        budget.reach(tree, after)
                    if (type(after) is int and after < 0) or not walk(after, rest, guessed):
                        complete = False
                run[index] = None
                if complete and guessed:
                    finished.add(tuple(run))
                return complete
            if card == ASTERISK:
                if guessed > _MAX_OPEN_GUESSES:
                    budget.stop(tree)
                for branch in range(FIRST_ANSWER, len(node)):
                    after = node[branch] or tree.grow(node, branch)
                    budget.reach(tree, after)
                    if (type(after) is list or after > 0) and walk(after, left, guessed + 1):
                        return True
                return False
            branch = node[1][card]
            node = node[branch] or tree.grow(node, branch)
            budget.reach(tree, node)
        if node < 0:
            return False
        solved = tuple(run)
        if None in solved:
            for filled in _all_completions(solved, hand, left):
                found[filled] = None
                budget.spend(tree, LOOKUP_COST * 2)
        else:
            found[solved] = None  # type: ignore[index]
        if guessed:
            finished.add(solved)
        return True

    walk(start, picks, 0)
    # Break the closure's reference cycle, so that it is freed without the garbage collector.
    walk = None  # type: ignore[assignment]
    return list(found)
