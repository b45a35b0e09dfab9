"""The empty cells beside the table's cards, and what the cards around each one allow there.

As in a crossword engine, such a cell is checked once for the cards that its crossing runs allow.
The answer depends only on the four arms of cards that meet there, so most are kept for later turns.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from cobblekey.cards.asterisks import solves
from cobblekey.cards.budget import Budget
from cobblekey.cards.completions import Pattern, fitting
from cobblekey.cards.deck import Deck
from cobblekey.cards.hands import Cards
from cobblekey.cards.numbers import ASTERISK, NUMBER_PILE_CARDS
from cobblekey.cards.standard import STANDARD_ASTERISKS
from cobblekey.games.cobble import grid
from cobblekey.games.cobble.grid import STEPS, Table

Arm = tuple[Cards, str | None]
"""The Number Cards in line from beside a cell, and the Action Card that ends them, if any."""
Arms = tuple[Arm, ...]
"""One for each of ``STEPS``. A way is an index of both, and ``way ^ 2`` is its opposite."""

NO_ARM: Arm = ((), None)
WAYS = range(len(STEPS))
ALONE = len(STEPS)
"""In place of a way, for an Action Card that is laid with no Number Cards."""

_MAX_KEPT = 4000
_NEAR = 8
"""With fewer new cards than this, it is quicker to mend the last table's spots."""


class CrossCheck(NamedTuple):
    """The runs that cross a line at an empty cell. ``points`` leaves out the card laid there."""

    allowed: frozenset[str]
    runs: int
    points: int
    has_asterisk: bool


class Anchor:
    """An empty cell's surroundings. ``crossings`` has what crosses a line that goes each way."""

    def __init__(self, arms: Arms, is_kept: bool) -> None:
        self.arms = arms
        self.is_kept = is_kept
        self.has_asterisk = any(ASTERISK in cards for cards, _ in arms)
        self.roomy = not any(end and not cards for cards, end in arms)
        """Whether an Action Card here would touch no other."""
        self.crossings: tuple[CrossCheck | None, ...] = ()
        self.read_along: tuple[int, ...] = ()
        """The ways in which an Action Card on the table might have its run lengthened here."""
        self.open_behind: tuple[int, ...] = ()
        """The ways in which a line might arrive here from the open."""
        self.headings: dict[str, tuple[tuple[int, int], ...]] = {}


Spots = dict[int, Anchor]


class _Kept:
    """What earlier surveys with one deck have found."""

    def __init__(self) -> None:
        self.by_arms: dict[Arms, Anchor] = {}
        self.last: tuple[Table, Spots] = {}, {}


_kept: WeakKeyDictionary[Deck, _Kept] = WeakKeyDictionary()


class AnchorIndex:
    """Works out spots for these Number Cards: by the code, or by shape alone."""

    def __init__(self, deck: Deck, cards: Collection[str], correct: bool, budget: Budget) -> None:
        self._deck, self._cards, self._correct, self._budget = deck, cards, correct, budget
        self._kept = _kept.setdefault(deck, _Kept()) if correct else _Kept()
        if len(self._kept.by_arms) > _MAX_KEPT:
            self._kept.by_arms.clear()
        self._passing: dict[Arms, Anchor] = {}
        self._verdicts: dict[tuple[str, Cards], bool] = {}

    def spots(self, table: Table) -> Spots:
        """Every empty cell that touches a card, in order."""
        before, spots = self._kept.last
        if before is table:
            return spots
        if len(before) > len(table) - _NEAR and before.items() <= table.items():
            laid = table.keys() - before.keys()
            changed = spots | self.changed_by(table, laid)
            spots = {cell: changed[cell] for cell in sorted(changed) if cell not in laid}
        else:
            spots = {cell: self.spot(arms) for cell, arms in _arms_around(table)}
        if all(spot.is_kept for spot in spots.values()):
            self._kept.last = table, spots
        return spots

    def changed_by(self, table: Table, cells: Iterable[int]) -> Spots:
        """The spots that are new or different since the table got its cards in these cells."""
        reached: dict[int, None] = {}
        for start in cells:
            for step in STEPS:
                cell = start + step
                while (card := table.get(cell)) in NUMBER_PILE_CARDS:
                    cell += step
                if card is None:
                    reached[cell] = None
        arm = grid.arm
        return {
            cell: self.spot(tuple([arm(table, cell, step) for step in STEPS])) for cell in reached
        }

    def spot(self, arms: Arms) -> Anchor:
        if copy_of := self._deck.copy_of:
            arms = tuple([(cards, copy_of.get(end, end)) for cards, end in arms])
        if spot := self._kept.by_arms.get(arms) or self._passing.get(arms):
            return spot
        # A spot that is kept must cost no budget, or a later list would pay less than this one.
        judges = self._deck.judges
        spot = Anchor(
            arms,
            is_kept=self._correct
            and sum([cards.count(ASTERISK) for cards, _ in arms]) < STANDARD_ASTERISKS
            and all(judges[end].is_standard for _, end in arms if end),
        )
        spot.crossings = crossings = (self._crossing(spot, 1), self._crossing(spot, 0)) * 2
        for way, crossing in enumerate(crossings):
            (cards, end), far = arms[way ^ 2], arms[way][1]
            if crossing and not crossing.allowed:
                continue
            if not cards and not end:
                spot.open_behind += (way,)
            elif end:
                # A run that is closed, or full, has room for one card at most.
                along = crossings[way ^ 1]
                if (along and along.allowed) or not (far or judges[end].takes_one):
                    spot.read_along += (way,)
        (self._kept.by_arms if spot.is_kept else self._passing)[arms] = spot
        return spot

    def fits(self, action: str, run: Cards) -> bool:
        judge = self._deck.judges[action]
        if judge.takes_one and len(run) > 1:
            return False
        if not self._correct:
            return True
        if judge.is_standard:
            return solves(judge, run, self._budget)
        if (action, run) not in self._verdicts:
            self._verdicts[action, run] = solves(judge, run, self._budget)
        return self._verdicts[action, run]

    def headings(self, spot: Anchor, action: str) -> tuple[tuple[int, int], ...]:
        """The ways that an Action Card laid here could be given cards, or ``ALONE``.

        Each comes with the points of the card's other runs.
        """
        points = self._deck.points
        scores, failing = [0] * (ALONE + 1), []
        for way, (cards, _) in enumerate(spot.arms):
            if cards and self.fits(action, cards):
                scores[way] = sum(map(points.__getitem__, cards), points[action])
            elif cards:
                failing.append(way)
        # One failing run can still be mended by laying more cards in it.
        ways = (ALONE, *WAYS) if not failing else failing if len(failing) == 1 else ()
        judge, total = self._deck.judges[action], sum(scores)
        found = tuple(
            (way, total - scores[way])
            for way in ways
            if way == ALONE or not (spot.arms[way][1] or (judge.takes_one and spot.arms[way][0]))
        )
        if judge.is_standard or not spot.is_kept:
            spot.headings[action] = found
        return found

    def _crossing(self, spot: Anchor, way: int) -> CrossCheck | None:
        (before, first), (after, last) = spot.arms[way ^ 2], spot.arms[way]
        if not first and not last:
            return None
        points = self._deck.points
        old = sum(map(points.__getitem__, before + after))
        allowed, runs, score = NUMBER_PILE_CARDS, 0, 0
        for action, near, far in ((first, before[::-1], after), (last, after[::-1], before)):
            if not action:
                continue
            if not spot.is_kept:
                cards = [card for card in self._cards if card in allowed]
                allowed = frozenset(c for c in cards if self.fits(action, (*near, c, *far)))
            elif allowed:
                pattern: Pattern = (*near, None, *far)
                fit = fitting(self._deck.judges[action], pattern)
                allowed = allowed & fit if runs else fit
            runs, score = runs + 1, score + points[action] + old
        return CrossCheck(allowed, runs, score, ASTERISK in before + after)


def _arms_around(table: Table) -> Iterator[tuple[int, Arms]]:
    for cell in sorted({cell + step for cell in table for step in STEPS} - table.keys()):
        arms = [grid.arm(table, cell, step) if cell + step in table else NO_ARM for step in STEPS]
        yield cell, tuple(arms)
