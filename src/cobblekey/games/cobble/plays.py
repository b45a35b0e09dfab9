"""Every lay and replace open to a hand, with its points."""

from collections.abc import Iterator

from cobblekey.cards import hands
from cobblekey.cards.budget import Budget
from cobblekey.cards.deck import Deck
from cobblekey.cards.hands import Cards
from cobblekey.cards.numbers import ASTERISK
from cobblekey.core.errors import TooComplex
from cobblekey.core.move import Move
from cobblekey.games.cobble import grid, notation, referee
from cobblekey.games.cobble.grid import Layout, cell_name
from cobblekey.games.cobble.lines import Line, Lines


class Plays:
    """The correct plays, or all of the right shape. They are generated lazily.

    A play that the budget cannot judge is left out, and the search goes on with the others.
    """

    def __init__(
        self, deck: Deck, layout: Layout, hand: Cards, correct: bool, budget: Budget | None = None
    ) -> None:
        self._deck = deck
        self._layout = layout
        self._correct = correct
        self._numbers, _ = hands.split(hand)
        self._budget = budget or Budget()
        self._lines = Lines(deck, layout.table, hand, correct, self._budget)
        self._fits = self._lines.anchor_index.fits
        # One scratch copy for trying plays, since a copy for each costs more as the table grows.
        self._trial = dict(layout.table)

    def __iter__(self) -> Iterator[Move]:
        # Deduplicate: Number Cards laid alone may lie in the runs of several Action Cards.
        listed: set[tuple[str, ...]] = set()
        for line in self._lines:
            if line.home not in self._layout.table:
                yield from self._lays(line, is_new=True)
                continue
            for move in self._lays(line, is_new=False):
                if move.parts not in listed:
                    listed.add(move.parts)
                    yield move
        yield from self.replacements()

    def _lays(self, line: Line, is_new: bool) -> Iterator[Move]:
        home, actions, pattern, gaps, far, beside_asterisk = line
        points = self._deck.points
        for action, other_runs in actions:
            head = {home: action} if is_new else {}
            if not gaps:
                if not beside_asterisk or self._asterisks_agree(head):
                    yield Move("lay", (f"{cell_name(home)}={action}",), other_runs)
                continue
            for run in self._lines.runs(action, pattern):
                score = other_runs
                shares_asterisk = beside_asterisk
                for at, _, cross_check in gaps:
                    if cross_check:
                        card = run[at]
                        if card not in cross_check.allowed:
                            break
                        score += cross_check.points + cross_check.runs * points[card]
                        shares_asterisk = (
                            shares_asterisk or cross_check.has_asterisk or card == ASTERISK
                        )
                else:
                    cards = sum(map(points.__getitem__, run))
                    score += points[action] + cards
                    if far:
                        if not self._fits(far, run[::-1]):
                            continue
                        score += points[far] + cards
                    if shares_asterisk or ASTERISK in (run if far else pattern):
                        places = head | {cell: run[at] for at, cell, _ in gaps}
                        if not self._asterisks_agree(places):
                            continue
                    parts = [f"{cell_name(home)}={action}"] if is_new else []
                    for at, cell, _ in gaps:
                        parts.append(f"{cell_name(cell)}={run[at]}")
                    if home > gaps[0][1]:
                        parts.reverse()  # The notation lists cells in ascending order.
                    yield Move("lay", tuple(parts), score)

    def _asterisks_agree(self, places: dict[int, str]) -> bool:
        if not self._correct:
            return True
        trial = self._trial
        layout = self._layout
        trial.update(places)
        try:
            if not layout.ignored:
                agree = referee.lone_asterisks_agree(self._deck, trial, places)
                if agree is not None:
                    return agree
            changed = grid.runs_changed_by(trial, places)
            return referee.asterisks_agree(self._deck, trial, changed, layout.ignored, self._budget)
        except TooComplex:
            return False
        finally:
            for cell in places:
                if cell in layout.table:
                    trial[cell] = layout.table[cell]
                else:
                    del trial[cell]

    def replacements(self) -> Iterator[Move]:
        table = self._layout.table
        points = self._deck.points
        cards = [card for card in dict.fromkeys(self._numbers) if card != ASTERISK]
        if not cards:
            return
        for cell in sorted([cell for cell, card in table.items() if card == ASTERISK]):
            through = [(run, run.places.index(cell)) for run in grid.runs_at(table, cell)]
            for card in cards:
                score = 0
                for (action, old, _, _), at in through:
                    run = (*old[:at], card, *old[at + 1 :])
                    if not self._fits(action, run):
                        break
                    score += sum(map(points.__getitem__, run), points[action])
                else:
                    if self._asterisks_agree({cell: card}):
                        yield notation.placing("replace", {cell: card}, score)
