"""Every way to fill the gaps of a run from a hand, found by walking the judge's tree."""

from collections.abc import Iterator, Sequence

from cobblekey.cards.judge import ANY_CARD, COST_OF_A_RUN, SEARCH_BUDGET, Judge, Node, guesses
from cobblekey.cards.numbers import ASTERISK
from cobblekey.core.errors import TooComplex

Pattern = tuple[str | None, ...]
"""A run in reading order, with None for each gap."""

_MOST_OPEN_GUESSES = 100


def any_fillings(pattern: Pattern, hand: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Each different run that the hand can make of the pattern, right or wrong."""
    if None not in pattern:
        yield pattern  # type: ignore[misc]
        return
    gap = pattern.index(None)
    for at, card in enumerate(hand):
        if hand.index(card) == at:
            filled = (*pattern[:gap], card, *pattern[gap + 1 :])
            yield from any_fillings(filled, (*hand[:at], *hand[at + 1 :]))


def solving_fillings(
    judge: Judge, pattern: Pattern, hand: tuple[str, ...]
) -> list[tuple[str, ...]]:
    """Each different run that solves the card. The hand is sorted. Raises ``TooComplex``."""
    tree = judge.tree(len(pattern))
    if type(tree) is int and tree < 0:
        return []
    run = list(pattern)
    faces = [ANY_CARD if card is None or card == ASTERISK else card for card in pattern]
    found: dict[tuple[str, ...], None] = {}
    finished: set[Pattern] = set()
    spent = 0

    def walk(node: Node, left: tuple[str, ...], guessed: int) -> bool:
        """Whether every way to fill the remaining gaps is found, so no other guess can add one."""
        nonlocal spent
        while type(node) is list:
            card = run[node[0]]
            if card is None:
                return fill(node, left, guessed)
            if card == ASTERISK:
                return guess(node, left, guessed + 1)
            node = node[node[1][card]] or judge.grow(node, faces)
        spent += abs(node) if guessed else COST_OF_A_RUN
        if spent > SEARCH_BUDGET:
            raise TooComplex("too_complex")
        if node < 0:
            return False
        for filled in any_fillings(tuple(run), left):
            found[filled] = None
            spent += COST_OF_A_RUN
            if spent > SEARCH_BUDGET:
                raise TooComplex("too_complex")
        if guessed:
            finished.add(tuple(run))
        return True

    def fill(question: Node, left: tuple[str, ...], guessed: int) -> bool:
        index, branch_of = question[0], question[1]
        complete, previous = True, None
        for at, card in enumerate(left):
            if card == previous:
                continue
            run[index] = previous = card
            if guessed and tuple(run) in finished:
                continue
            if card == ASTERISK:
                complete &= guess(question, left[:at] + left[at + 1 :], guessed + 1)
                continue
            faces[index] = card
            node = question[branch_of[card]] or judge.grow(question, faces)
            if guessed or type(node) is list or node > 0:
                complete &= walk(node, left[:at] + left[at + 1 :], guessed)
            else:
                complete = False
        run[index] = None
        if complete and guessed:
            finished.add(tuple(run))
        return complete

    def guess(question: Node, left: tuple[str, ...], guessed: int) -> bool:
        if guessed > _MOST_OPEN_GUESSES:
            raise TooComplex("too_complex")
        index, branch_of = question[0], question[1]
        for card in guesses(question, faces[index]):
            faces[index] = card
            if walk(question[branch_of[card]] or judge.grow(question, faces), left, guessed):
                return True
        return False

    walk(tree, hand, 0)
    return list(found)
