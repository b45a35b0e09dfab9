"""Where a hand could be laid: lines that grow from the anchors beside the table's cards."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cobblekey.cards import hands
from cobblekey.cards.budget import Budget
from cobblekey.cards.completions import Pattern, all_completions, might_solve, solving_completions
from cobblekey.cards.deck import Deck
from cobblekey.cards.hands import Cards
from cobblekey.core.errors import TooComplex
from cobblekey.games.cobble.anchors import ALONE, WAYS, Anchor, AnchorIndex, CrossCheck
from cobblekey.games.cobble.grid import ORIGIN, STEPS, Table

Heads = tuple[tuple[str, int], ...]
"""Action Cards that could head a line, each with what its other runs would score."""
Tail = tuple[Pattern, int, str | None]
"""A run's end from an empty cell on: its pattern, its gaps, and any Action Card that it meets."""


Gap = tuple[int, int, CrossCheck | None]
"""An empty cell of a line: its index in the run, the cell, and what crosses the line there."""


class Line(NamedTuple):
    """One run to complete, read from ``home``, which is empty if the Action Card is to be laid.

    ``far`` is the Action Card that reads the same run from its other end.
    """

    home: int
    actions: Heads
    pattern: Pattern
    gaps: tuple[Gap, ...]
    far: str | None
    beside_asterisk: bool = False


class Lines:
    """The lines open to one hand: those that its cards could solve, or all of the right shape."""

    def __init__(
        self, deck: Deck, table: Table, hand: Cards, correct: bool, budget: Budget | None = None
    ) -> None:
        self._trees = deck.trees
        self._table = table
        self._correct = correct
        self._numbers, self._actions = hands.split(hand)
        self._in_hand: Heads = tuple((action, 0) for action in self._actions)
        self._budget = budget or Budget()
        self.anchor_index = AnchorIndex(deck, dict.fromkeys(self._numbers), correct, self._budget)
        self._anchors: dict[int, Anchor] = {}
        self._solutions: dict[tuple[str, Pattern], list[Cards]] = {}
        self._openings: dict[tuple[Pattern, int], list[tuple[int, Heads]]] = {}

    def runs(self, action: str, pattern: Pattern) -> Iterable[Cards]:
        """What the hand can make of the pattern of one of these lines."""
        if not self._correct:
            return all_completions(pattern, self._numbers)
        return self._solutions[action, pattern]

    def __iter__(self) -> Iterator[Line]:
        """Lines with no gaps lay an Action Card alone."""
        anchors = self._anchors = self.anchor_index.anchors(self._table)
        if not self._table:
            for way in WAYS:
                yield from self._grow(ORIGIN, way, self._in_hand, ())
        if self._numbers:
            yield from self._lengthened()
        if not self._in_hand:
            return
        for cell, anchor in anchors.items():
            if anchor.takes_action:
                yield from self._headed_at(cell, anchor)
            if self._numbers and anchor.open_behind:
                yield from self._headed_short_of(cell, anchor)

    def _lengthened(self) -> list[Line]:
        """Lines that lengthen the run of an Action Card on the table."""
        starts = []
        numbers = self._numbers
        for cell, anchor in self._anchors.items():
            for way in anchor.extendable:
                cross_check = anchor.cross_checks[way]
                if cross_check and cross_check.allowed.isdisjoint(numbers):
                    continue
                cards, action = anchor.arms[way ^ 2]
                starts.append((cell - STEPS[way] * (len(cards) + 1), way, action, cards[::-1]))
        lines = []
        for home, way, action, cards in sorted(starts):
            lines += self._grow(home, way, ((str(action), 0),), cards)
        return lines

    def _headed_at(self, home: int, anchor: Anchor) -> list[Line]:
        """Lines whose Action Card is laid on this anchor."""
        heads: dict[int, Heads] = {}
        for action in self._actions:
            headings = anchor.headings.get(action)
            if headings is None:
                headings = self.anchor_index.headings(anchor, action)
            for way, points in headings:
                heads[way] = (*heads.get(way, ()), (action, points))
        lines = []
        for way, actions in heads.items():
            if way == ALONE:
                lines.append(Line(home, actions, (), (), None, anchor.has_asterisk))
            elif self._numbers:
                lines += self._grow(home, way, actions, anchor.arms[way][0], anchor.has_asterisk)
        return lines

    def _headed_short_of(self, cell: int, anchor: Anchor) -> list[Line]:
        """Lines that begin in the open, and first touch the table at this cell."""
        lines = []
        held = len(self._numbers)
        for way in anchor.open_behind:
            cross_check = anchor.cross_checks[way]
            if cross_check and cross_check.allowed.isdisjoint(self._numbers):
                continue
            step = STEPS[way]
            room = 0
            while room < held and cell - step * (room + 1) not in self._anchors:
                room += 1
            if not room:
                continue
            for tail, gaps, far in self._tails(cell, way):
                key = tail, min(room, held - gaps + 1)
                openings = self._openings.get(key)
                if openings is None:
                    openings = self._openings[key] = self._open(*key)
                for between, able in openings:
                    pattern = (None,) * between + tail
                    if not far or self._may_read(far, pattern):
                        home = cell - step * (between + 1)
                        lines.append(Line(home, able, pattern, self._gaps(home, way, pattern), far))
        return lines

    def _open(self, tail: Pattern, room: int) -> list[tuple[int, Heads]]:
        """Each number of gaps below ``room`` that can go before a tail, with the heads for it."""
        return [
            (between, able)
            for between in range(room)
            if (able := self._able_to_head(self._in_hand, (None,) * between + tail))
        ]

    def _grow(
        self, home: int, way: int, actions: Heads, cards: Cards, beside_asterisk: bool = False
    ) -> list[Line]:
        """The lines that go on from the cards that already start a run."""
        lines = []
        for tail, _, far in self._tails(home + STEPS[way] * (len(cards) + 1), way):
            pattern = cards + tail
            if far and not self._may_read(far, pattern):
                break
            if able := self._able_to_head(actions, pattern):
                gaps = self._gaps(home, way, pattern)
                lines.append(Line(home, able, pattern, gaps, far, beside_asterisk))
        return lines

    def _tails(self, cell: int, way: int) -> list[Tail]:
        """Each way that a run could end, from an empty cell on, if the hand fills its gaps."""
        tails: list[Tail] = []
        numbers = self._numbers
        step = STEPS[way]
        tail: Pattern = ()
        for gaps in range(1, len(numbers) + 1):
            anchor = self._anchors.get(cell + step * len(tail))
            if anchor is None:
                tail += (None,)
                tails.append((tail, gaps, None))
                continue
            cross_check = anchor.cross_checks[way]
            if cross_check and cross_check.allowed.isdisjoint(numbers):
                break
            beyond, far = anchor.arms[way]
            tail += (None, *beyond)
            tails.append((tail, gaps, far))
            if far:
                break
        return tails

    def _gaps(self, home: int, way: int, pattern: Pattern) -> tuple[Gap, ...]:
        gaps = []
        for at, card in enumerate(pattern):
            if card is None:
                cell = home + STEPS[way] * (at + 1)
                anchor = self._anchors.get(cell)
                gaps.append((at, cell, anchor.cross_checks[way] if anchor else None))
        return tuple(gaps)

    def _may_read(self, far: str, pattern: Pattern) -> bool:
        """A quick check from the other end, which prunes most lines between two Action Cards."""
        tree = self._trees[far]
        if tree.takes_one and len(pattern) > 1:
            return False
        return not self._correct or might_solve(tree, pattern[::-1])

    def _able_to_head(self, actions: Heads, pattern: Pattern) -> Heads:
        """The Action Cards that the hand can solve with this pattern."""
        able: Heads = ()
        for head in actions:
            tree = self._trees[head[0]]
            if not self._correct:
                if len(pattern) == 1 or not tree.takes_one:
                    able += (head,)
            elif might_solve(tree, pattern) and self._solve(head[0], pattern):
                able += (head,)
        return able

    def _solve(self, action: str, pattern: Pattern) -> list[Cards]:
        runs = self._solutions.get((action, pattern))
        if runs is None:
            try:
                runs = solving_completions(
                    self._trees[action], pattern, self._numbers, self._budget
                )
            except TooComplex:
                runs = []
            self._solutions[action, pattern] = runs
        return runs
