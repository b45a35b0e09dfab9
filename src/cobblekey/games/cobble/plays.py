"""Every lay and replace open to a hand, with its points."""

from collections.abc import Iterable, Iterator

from cobblekey.cards import hands
from cobblekey.cards.deck import Deck
from cobblekey.cards.filling import Pattern, any_fillings, solving_fillings
from cobblekey.cards.hands import Cards
from cobblekey.cards.numbers import ASTERISK
from cobblekey.core.move import Move
from cobblekey.games.cobble import grid, notation, referee
from cobblekey.games.cobble.grid import Layout, cell_name
from cobblekey.games.cobble.lines import Line, Lines


class Plays:
    """The correct plays, or all of the right shape. They are found as they are read."""

    def __init__(self, deck: Deck, layout: Layout, hand: Cards, correct: bool) -> None:
        self._deck, self._layout, self._correct = deck, layout, correct
        self._numbers, _ = hands.split(hand)
        self._lines = Lines(deck, layout.table, hand, correct)
        self._solutions: dict[tuple[str, Pattern], list[Cards]] = {}

    def __iter__(self) -> Iterator[Move]:
        # Number Cards laid alone may lie in the runs of several Action Cards.
        listed: set[tuple[str, ...]] = set()
        for line in self._lines:
            is_new = line.home not in self._layout.table
            for action, points in line.actions:
                for move in self._lays(line, action, points, is_new):
                    if is_new:
                        yield move
                    elif move.parts not in listed:
                        listed.add(move.parts)
                        yield move
        yield from self.replacements()

    def _lays(self, line: Line, action: str, other_runs: int, is_new: bool) -> Iterator[Move]:
        points, far, gaps = self._deck.points, line.far, line.gaps
        head = {line.home: action} if is_new else {}
        if not gaps:
            if not line.beside_asterisk or self._asterisks_agree(head):
                yield notation.placing("lay", head, other_runs)
            return
        crossed = [(gap.at, gap.crossing) for gap in gaps if gap.crossing]
        for run in self._runs(action, line.pattern):
            score, tied = other_runs, line.beside_asterisk
            for at, crossing in crossed:
                card = run[at]
                if card not in crossing.allowed:
                    break
                score += crossing.points + crossing.runs * points[card]
                tied = tied or crossing.has_asterisk or card == ASTERISK
            else:
                cards = sum(map(points.__getitem__, run))
                score += points[action] + cards
                if far:
                    if not self._lines.fits(far, run[::-1]):
                        continue
                    score += points[far] + cards
                if tied or ASTERISK in (run if far else line.pattern):
                    places = head | {gap.cell: run[gap.at] for gap in gaps}
                    if not self._asterisks_agree(places):
                        continue
                parts = [f"{cell_name(line.home)}={action}"] if is_new else []
                parts += [f"{cell_name(gap.cell)}={run[gap.at]}" for gap in gaps]
                yield Move("lay", tuple(parts if line.home < gaps[0].cell else parts[::-1]), score)

    def _runs(self, action: str, pattern: Pattern) -> Iterable[Cards]:
        if not self._correct:
            return any_fillings(pattern, self._numbers)
        runs = self._solutions.get((action, pattern))
        if runs is None:
            runs = solving_fillings(self._deck.judges[action], pattern, self._numbers)
            self._solutions[action, pattern] = runs
        return runs

    def _asterisks_agree(self, places: dict[int, str]) -> bool:
        if not self._correct:
            return True
        table = {**self._layout.table, **places}
        changed = grid.runs_changed_by(table, places)
        return referee.asterisks_agree(self._deck, table, changed, self._layout.ignored)

    def replacements(self) -> Iterator[Move]:
        table, points = self._layout.table, self._deck.points
        cards = [card for card in dict.fromkeys(self._numbers) if card != ASTERISK]
        for cell in sorted(cell for cell, card in table.items() if card == ASTERISK):
            for card in cards:
                runs = grid.runs_at({**table, cell: card}, cell)
                fit = all(self._lines.fits(run.action, run.cards) for run in runs)
                if fit and self._asterisks_agree({cell: card}):
                    score = sum(points[each] for run in runs for each in (run.action, *run.cards))
                    yield notation.placing("replace", {cell: card}, score)
