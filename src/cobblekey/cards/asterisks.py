"""Whether runs solve their Action Cards, and what their Asterisks must stand for if they do."""

from collections.abc import Sequence
from typing import NamedTuple

from cobblekey.cards.judge import ANY_CARD, BY_VALUE, SEARCH_BUDGET, Judge, Node, guesses
from cobblekey.cards.numbers import ASTERISK
from cobblekey.core.errors import TooComplex


class Demand(NamedTuple):
    """A run that must be solved. Asterisks in the same place are the same card."""

    judge: Judge
    cards: Sequence[str]
    places: Sequence[int]


class _Guess(NamedTuple):
    card: str
    value_read: bool
    colour_read: bool


_UNREAD = _Guess(ANY_CARD, False, False)


def solves(judge: Judge, run: tuple[str, ...]) -> bool:
    """Whether a run solves a card, for some identity of each Asterisk. Raises ``TooComplex``."""
    if ASTERISK not in run:
        node = judge.tree(len(run))
        while type(node) is list:
            node = node[node[1][run[node[0]]]] or judge.grow(node, run)
        return bool(node > 0)
    solved = judge.with_asterisks.get(run)
    if solved is None:
        solved = identities([Demand(judge, run, range(len(run)))]) is not None
        judge.with_asterisks[run] = solved
        Judge.remember(len(run))
    return solved


def identities(demands: Sequence[Demand]) -> dict[int, str] | None:
    """A Number Card for the Asterisk in each place that suits every run, or None if none does."""
    last_use = {
        place: number
        for number, demand in enumerate(demands)
        for place, card in zip(demand.places, demand.cards, strict=True)
        if card == ASTERISK
    }
    tried: set[object] = set()
    spent = 0
    stack: list[tuple[int, Node, dict[int, _Guess]]] = [(-1, 1, {})]
    while stack:
        number, node, known = stack.pop()
        node = _follow(demands[number], node, known)
        if type(node) is list:
            place = demands[number].places[node[0]]
            stack += [(number, node, known | {place: guess}) for guess in _next(node, known, place)]
            continue
        spent += abs(node)
        if spent > SEARCH_BUDGET:
            raise TooComplex("too_complex")
        if node < 0:
            continue
        number += 1
        if number == len(demands):
            return {place: known.get(place, _UNREAD).card for place in last_use}
        # Guesses that differ only in Asterisks which no later run holds would fail alike.
        ahead = (number, frozenset(item for item in known.items() if last_use[item[0]] >= number))
        if ahead not in tried:
            tried.add(ahead)
            stack.append((number, demands[number].judge.tree(len(demands[number].cards)), known))
    return None


def _follow(demand: Demand, node: Node, known: dict[int, _Guess]) -> Node:
    """Walk down to a verdict, or to a question about an Asterisk that no guess answers yet."""
    judge, cards, places = demand
    while type(node) is list:
        card = cards[node[0]]
        if card == ASTERISK:
            card, value_read, colour_read = known.get(places[node[0]], _UNREAD)
            if not (value_read if node[1] is BY_VALUE else colour_read):
                break
        node = node[node[1][card]] or judge.grow(
            node,
            [
                known.get(place, _UNREAD).card if card == ASTERISK else card
                for place, card in zip(places, cards, strict=True)
            ],
        )
    return node


def _next(question: Node, known: dict[int, _Guess], place: int) -> list[_Guess]:
    card, value_read, colour_read = known.get(place, _UNREAD)
    read = (True, colour_read) if question[1] is BY_VALUE else (value_read, True)
    return [_Guess(guess, *read) for guess in reversed(guesses(question, card))]
