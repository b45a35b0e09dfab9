"""Anchors: the empty cells beside the table's cards, and what may be laid in each.

As in a crossword engine, each anchor is cross-checked once for the cards that its runs allow.
The answer depends only on the four arms of cards that meet there, so most are cached across turns.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from cobblekey.cards.asterisks import solves
from cobblekey.cards.budget import Budget
from cobblekey.cards.completions import Pattern, fitting
from cobblekey.cards.deck import Deck
from cobblekey.cards.hands import Cards
from cobblekey.cards.numbers import ASTERISK, NUMBER_PILE_CARDS
from cobblekey.core.errors import TooComplex
from cobblekey.games.cobble import grid
from cobblekey.games.cobble.grid import STEPS, Table

Arm = tuple[Cards, str | None]
"""The Number Cards in line from beside a cell, and the Action Card that ends them, if any."""
Arms = tuple[Arm, ...]
"""One for each of ``STEPS``. A way, or direction, indexes both, and ``way ^ 2`` is its opposite."""

NO_ARM: Arm = ((), None)
WAYS = range(len(STEPS))
ALONE = len(STEPS)
"""In place of a way, for an Action Card that is laid with no Number Cards."""

_MAX_CACHED = 4000
_INCREMENTAL_LIMIT = 8
"""With fewer new cards than this, it is quicker to update the last table's anchors."""


class CrossCheck(NamedTuple):
    """The runs that cross a line at an empty cell. ``points`` leaves out the card laid there."""

    allowed: frozenset[str]
    runs: int
    points: int
    has_asterisk: bool


class Anchor:
    """An empty cell's surroundings. ``cross_checks`` has what crosses a line that goes each way."""

    def __init__(self, arms: Arms, is_cached: bool) -> None:
        self.arms = arms
        self.is_cached = is_cached
        self.has_asterisk = any(ASTERISK in cards for cards, _ in arms)
        self.takes_action = not any(end and not cards for cards, end in arms)
        """Whether an Action Card here would touch no other."""
        self.cross_checks: tuple[CrossCheck | None, ...] = ()
        self.extendable: tuple[int, ...] = ()
        """The ways in which an Action Card on the table might have its run lengthened here."""
        self.open_behind: tuple[int, ...] = ()
        """The ways in which a line might arrive here from the open."""
        self.headings: dict[str, tuple[tuple[int, int], ...]] = {}
        """A cache of ``AnchorIndex.headings``, by Action Card."""


Anchors = dict[int, Anchor]


class _AnchorCache:
    """One deck's cached anchors: by their arms, and for the last table seen."""

    def __init__(self) -> None:
        self.by_arms: dict[Arms, Anchor] = {}
        self.last: tuple[Table, Anchors] = {}, {}


_caches: WeakKeyDictionary[Deck, _AnchorCache] = WeakKeyDictionary()


class AnchorIndex:
    """Builds anchors for these Number Cards: by the code if ``correct``, or by shape alone."""

    def __init__(self, deck: Deck, cards: Collection[str], correct: bool, budget: Budget) -> None:
        self._deck = deck
        self._cards = cards
        self._correct = correct
        self._budget = budget
        self._cache = _caches.setdefault(deck, _AnchorCache()) if correct else _AnchorCache()
        if len(self._cache.by_arms) > _MAX_CACHED:
            self._cache.by_arms.clear()
        self._local: dict[Arms, Anchor] = {}
        self._verdicts: dict[tuple[str, Cards], bool] = {}

    def anchors(self, table: Table) -> Anchors:
        """Every empty cell that touches a card, in order."""
        before, anchors = self._cache.last
        if before is table:
            return anchors
        if len(before) > len(table) - _INCREMENTAL_LIMIT and before.items() <= table.items():
            laid = table.keys() - before.keys()
            changed = anchors | self.changed_by(table, laid)
            anchors = {cell: changed[cell] for cell in sorted(changed) if cell not in laid}
        else:
            anchors = {cell: self.anchor(arms) for cell, arms in _arms_around(table)}
        if all(anchor.is_cached for anchor in anchors.values()):
            self._cache.last = table, anchors
        return anchors

    def changed_by(self, table: Table, cells: Iterable[int]) -> Anchors:
        """The anchors that are new or different since the table got its cards in these cells."""
        reached = set()
        for start in cells:
            for step in STEPS:
                cell = start + step
                while (card := table.get(cell)) in NUMBER_PILE_CARDS:
                    cell += step
                if card is None:
                    reached.add(cell)
        # In the order of a full pass, so that a budget runs out at the same anchor in both.
        arm = grid.arm
        return {
            cell: self.anchor(tuple([arm(table, cell, step) for step in STEPS]))
            for cell in sorted(reached)
        }

    def anchor(self, arms: Arms) -> Anchor:
        if copy_of := self._deck.copy_of:
            arms = tuple([(cards, copy_of.get(end, end)) for cards, end in arms])
        if anchor := self._cache.by_arms.get(arms):
            return anchor
        if anchor := self._local.get(arms):
            return anchor
        # Cache only anchors that cost no budget, so that TooComplex never depends on the cache.
        trees = self._deck.trees
        lengths = [len(arms[way][0]) + 1 + len(arms[way ^ 2][0]) for way in WAYS]
        is_free = self._correct and all(
            trees[end].automata[length] is not None
            for (_, end), length in zip(arms, lengths, strict=True)
            if end
        )
        anchor = Anchor(arms, is_cached=is_free)
        # Opposite ways lie on one axis, so they share a cross-check.
        cross_checks = (self._cross_check(anchor, 1), self._cross_check(anchor, 0)) * 2
        anchor.cross_checks = cross_checks
        for way, cross_check in enumerate(cross_checks):
            cards, end = arms[way ^ 2]
            far = arms[way][1]
            if cross_check and not cross_check.allowed:
                continue
            if not cards and not end:
                anchor.open_behind += (way,)
            elif end:
                # A run that ends at another Action Card, or takes one card, has room for only
                # this cell, so the cross-check along it must allow some card.
                along = cross_checks[way ^ 1]
                if (along and along.allowed) or not (far or trees[end].takes_one):
                    anchor.extendable += (way,)
        if anchor.is_cached:
            self._cache.by_arms[arms] = anchor
        else:
            self._local[arms] = anchor
        return anchor

    def fits(self, action: str, run: Cards) -> bool:
        """Whether a run solves a card. One that is too complex to judge does not."""
        tree = self._deck.trees[action]
        if tree.takes_one and len(run) > 1:
            return False
        if not self._correct:
            return True
        if tree.automata[len(run)] is not None:
            return solves(tree, run)
        if (action, run) not in self._verdicts:
            try:
                self._verdicts[action, run] = solves(tree, run, self._budget)
            except TooComplex:
                return False
        return self._verdicts[action, run]

    def headings(self, anchor: Anchor, action: str) -> tuple[tuple[int, int], ...]:
        """The ways that an Action Card laid here could be given cards, or ``ALONE``.

        Each comes with the points of the card's other runs.
        """
        points = self._deck.points
        scores = [0] * (ALONE + 1)
        failing = []
        for way, (cards, _) in enumerate(anchor.arms):
            if cards and self.fits(action, cards):
                scores[way] = sum(map(points.__getitem__, cards), points[action])
            elif cards:
                failing.append(way)
        ways: Sequence[int] = ()
        if not failing:
            ways = (ALONE, *WAYS)
        elif len(failing) == 1:
            # One failing run can still be solved by laying more cards in it.
            ways = failing
        tree = self._deck.trees[action]
        total = sum(scores)
        found = tuple(
            (way, total - scores[way])
            for way in ways
            if way == ALONE or not (anchor.arms[way][1] or (tree.takes_one and anchor.arms[way][0]))
        )
        if not anchor.is_cached or all(
            tree.automata[len(cards)] is not None for cards, _ in anchor.arms if cards
        ):
            anchor.headings[action] = found
        return found

    def _cross_check(self, anchor: Anchor, way: int) -> CrossCheck | None:
        before, first = anchor.arms[way ^ 2]
        after, last = anchor.arms[way]
        if not first and not last:
            return None
        points = self._deck.points
        old = sum(map(points.__getitem__, before + after))
        allowed = NUMBER_PILE_CARDS
        runs = score = 0
        for action, near, far in ((first, before[::-1], after), (last, after[::-1], before)):
            if not action:
                continue
            tree = self._deck.trees[action]
            if not self._correct or tree.automata[len(near) + 1 + len(far)] is None:
                cards = [card for card in self._cards if card in allowed]
                allowed = frozenset(c for c in cards if self.fits(action, (*near, c, *far)))
            elif allowed:
                pattern: Pattern = (*near, None, *far)
                fit = fitting(tree, pattern)
                allowed = allowed & fit if runs else fit
            runs += 1
            score += points[action] + old
        return CrossCheck(allowed, runs, score, ASTERISK in before + after)


def _arms_around(table: Table) -> Iterator[tuple[int, Arms]]:
    for cell in sorted({cell + step for cell in table for step in STEPS} - table.keys()):
        arms = [grid.arm(table, cell, step) if cell + step in table else NO_ARM for step in STEPS]
        yield cell, tuple(arms)
