"""Where a hand could be laid: lines that grow from the cells beside the table's cards.

As in a crossword engine, each such cell is checked once for the cards that its crossing runs
allow, and a line stops at a cell that allows none.
"""

from collections.abc import Iterator
from typing import NamedTuple

from cobblekey.cards import hands
from cobblekey.cards.asterisks import solves
from cobblekey.cards.deck import Deck
from cobblekey.cards.filling import Pattern
from cobblekey.cards.hands import Cards
from cobblekey.cards.numbers import ASTERISK, NUMBER_PILE_CARDS
from cobblekey.games.cobble import grid
from cobblekey.games.cobble.grid import ORIGIN, STEPS, Table


class Crossing(NamedTuple):
    """The runs that cross a line at an empty cell. ``points`` leaves out the card laid there."""

    allowed: frozenset[str]
    runs: int
    points: int
    has_asterisk: bool


class Gap(NamedTuple):
    """An empty cell of a line. ``at`` is its index in the run."""

    at: int
    cell: int
    crossing: Crossing | None


class Line(NamedTuple):
    """One run to complete, read from ``home``, which is empty if the Action Card is to be laid.

    ``actions`` are the cards that could head it, each with what its other runs would score.
    ``far`` is the Action Card that reads the same run from its other end.
    """

    home: int
    actions: tuple[tuple[str, int], ...]
    pattern: Pattern
    gaps: tuple[Gap, ...]
    far: str | None
    beside_asterisk: bool = False


class Lines:
    """The lines open to one hand: those that its cards could solve, or all of the right shape."""

    def __init__(self, deck: Deck, table: Table, hand: Cards, correct: bool) -> None:
        self._deck, self._table, self._correct = deck, table, correct
        self._numbers, self._actions = hands.split(hand)
        self._arms = {
            cell: {step: grid.arm(table, cell, step) for step in STEPS}
            for cell in grid.anchors(table)
        }
        self._crossings: dict[tuple[int, int], Crossing | None] = {}

    def fits(self, action: str, run: Cards) -> bool:
        judge = self._deck.judges[action]
        if judge.takes_one and len(run) > 1:
            return False
        return not self._correct or solves(judge, run)

    def __iter__(self) -> Iterator[Line]:
        """Lines with no gaps lay an Action Card alone."""
        if not self._table:
            actions = tuple((action, 0) for action in self._actions)
            for step in STEPS:
                yield from self._grow(ORIGIN, step, actions)
        for home in sorted(self._table):
            if self._table[home] not in NUMBER_PILE_CARDS:
                for step in STEPS:
                    yield from self._grow(home, step, ((self._table[home], 0),))
        if self._actions:
            for anchor in self._arms:
                yield from self._headed_at(anchor)
                yield from self._headed_short_of(anchor)

    def _headed_at(self, home: int) -> Iterator[Line]:
        arms, points = self._arms[home], self._deck.points
        if any(ends and not cards for cards, ends in arms.values()):
            return
        runs = {step: cards for step, (cards, _) in arms.items() if cards}
        starred = any(ASTERISK in cards for cards in runs.values())
        heads: dict[int | None, list[tuple[str, int]]] = {}
        for action in self._actions:
            scores = {
                step: sum(map(points.__getitem__, cards), points[action])
                for step, cards in runs.items()
                if self.fits(action, cards)
            }
            failing, total = [step for step in runs if step not in scores], sum(scores.values())
            # One failing run can still be mended by laying more cards in it.
            for step in (None, *STEPS) if not failing else failing if len(failing) == 1 else ():
                heads.setdefault(step, []).append((action, total - scores.get(step or 0, 0)))
        for step, actions in heads.items():
            if step is None:
                yield Line(home, tuple(actions), (), (), None, starred)
            else:
                yield from self._grow(home, step, tuple(actions), beside_asterisk=starred)

    def _headed_short_of(self, anchor: int) -> Iterator[Line]:
        """Lines that begin in the open, and first touch the table at this cell."""
        actions = tuple((action, 0) for action in self._actions)
        for step in STEPS:
            for distance in range(1, len(self._numbers) + 1):
                home = anchor - step * distance
                if home in self._arms or home in self._table:
                    break
                yield from self._grow(home, step, actions, fewest=distance)

    def _grow(
        self,
        home: int,
        step: int,
        actions: tuple[tuple[str, int], ...],
        fewest: int = 1,
        beside_asterisk: bool = False,
    ) -> Iterator[Line]:
        gaps: tuple[Gap, ...] = ()
        pattern: Pattern
        beyond: Cards
        pattern, far = grid.arm(self._table, home, step)
        while far is None and len(gaps) < len(self._numbers):
            cell = home + step * (len(pattern) + 1)
            crossing, beyond = None, ()
            if cell in self._arms:
                crossing = self._crossing(cell, grid.across(step))
                if crossing and not crossing.allowed:
                    return
                beyond, far = self._arms[cell][step]
            gaps += (Gap(len(pattern), cell, crossing),)
            pattern += (None, *beyond)
            if len(pattern) > 1:
                judges = self._deck.judges
                actions = tuple(head for head in actions if not judges[head[0]].takes_one)
                if not actions or (far and judges[far].takes_one):
                    return
            if len(gaps) >= fewest:
                yield Line(home, actions, pattern, gaps, far, beside_asterisk)

    def _crossing(self, cell: int, step: int) -> Crossing | None:
        if (cell, step) not in self._crossings:
            self._crossings[cell, step] = self._check_crossing(cell, step)
        return self._crossings[cell, step]

    def _check_crossing(self, cell: int, step: int) -> Crossing | None:
        (before, first), (after, last) = self._arms[cell][-step], self._arms[cell][step]
        ends = ((first, before[::-1], after), (last, after[::-1], before))
        runs = [(action, near, far) for action, near, far in ends if action]
        if not runs:
            return None
        allowed = frozenset(
            card
            for card in self._numbers
            if all(self.fits(action, (*near, card, *far)) for action, near, far in runs)
        )
        points = self._deck.points
        old = sum(map(points.__getitem__, before + after))
        score = sum(points[action] + old for action, _, _ in runs)
        return Crossing(allowed, len(runs), score, ASTERISK in before + after)
