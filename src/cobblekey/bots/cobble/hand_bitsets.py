"""Many sampled hands at once, and the best score that each could make at a spot.

Scores are one large number, with a row of bits for each point and a bit in each row for each
hand. The better of two plays is then ``|`` for all hands at once, and the mean is a bit count.
"""

from collections.abc import Iterable, Sequence

from cobblekey.cards import hands
from cobblekey.cards.budget import Budget
from cobblekey.cards.completions import solving_fillings
from cobblekey.cards.deck import Deck
from cobblekey.cards.hands import Cards
from cobblekey.cards.numbers import NUMBER_PILE_CARDS
from cobblekey.games.cobble.anchors import NO_ARM, Anchor, AnchorIndex

Scores = int

_USUAL_POINTS = 8
_MAX_FRESH_RUN = 4


class Openings:
    """What could be laid at spots, whoever holds it. It overlooks ties between Asterisks."""

    def __init__(self, deck: Deck, actions: Iterable[str], budget: Budget) -> None:
        self.deck, self._actions, self._budget = deck, sorted(set(actions)), budget
        self.survey = AnchorIndex(deck, sorted(NUMBER_PILE_CARDS), True, budget)
        self.unit = max(1, max(deck.points.values()) // _USUAL_POINTS)
        """The points in a row, so that a deck with large scores needs no more rows."""
        self._solved: dict[Cards, frozenset[str]] = {}
        self._fresh: dict[tuple[str, Cards], dict[str, int]] = {}

    def solved_by(self, run: Cards) -> frozenset[str]:
        if run not in self._solved:
            fits = self.survey.fits
            self._solved[run] = frozenset([card for card in self._actions if fits(card, run)])
        return self._solved[run]

    def fresh(self, action: str, numbers: Cards) -> dict[str, int]:
        """For each card, the most that it scores in a new run of this Action Card."""
        best = self._fresh.get((action, numbers))
        if best is None:
            best = self._fresh[action, numbers] = {}
            judge, points = self.deck.judges[action], self.deck.points
            longest = min(len(numbers), 1 if judge.takes_one else _MAX_FRESH_RUN)
            for length in range(1, longest + 1):
                for run in solving_fillings(judge, (None,) * length, numbers, self._budget):
                    score = sum(map(points.__getitem__, run), points[action])
                    for card in (action, *run):
                        if score > best.get(card, 0):
                            best[card] = score
        return best


class Crowd:
    """The plays counted are one card at a spot, alone or with a new run that leads away."""

    def __init__(self, openings: Openings, sampled: Sequence[Cards]) -> None:
        self._openings, self._size, self._unit = openings, len(sampled), openings.unit
        self._everyone = (1 << self._size) - 1
        self._columns = [0]
        self._holding: dict[str, int] = {}
        self._fresh: dict[str, Scores] = {}
        self._groups: dict[frozenset[str], tuple[int, Scores]] = {}
        self._headed: dict[tuple[frozenset[str], int, int, bool], Scores] = {}
        self._spots: dict[Anchor, Scores] = {}
        for index, hand in enumerate(sampled):
            numbers, actions = hands.split(hand)
            for card in hand:
                self._holding[card] = self._holding.get(card, 0) | 1 << index
            for action in actions:
                for card, score in openings.fresh(action, numbers).items():
                    self._fresh[card] = self._fresh.get(card, 0) | self._column(score) << index

    def mean(self, scores: Scores) -> float:
        return scores.bit_count() * self._unit / self._size

    def above(self, scores: Scores, points: float) -> int:
        """The hands that score more than this, a bit for each."""
        return scores >> int(points / self._unit) * self._size & self._everyone

    def without(self, scores: Scores, those: int) -> Scores:
        rows = scores.bit_length() // self._size + 1
        return scores & ~((those & self._everyone) * self._column(rows * self._unit))

    def at(self, spot: Anchor) -> Scores:
        scores = self._spots.get(spot)
        if scores is None:
            scores = self._spots[spot] = self._numbers_at(spot) | self._actions_at(spot)
        return scores

    def _numbers_at(self, spot: Anchor) -> Scores:
        one, other = spot.crossings[:2]
        each = self._openings.deck.points["b0"]
        if one and other:
            holding, _ = self._group(one.allowed & other.allowed)
            return holding * self._column(
                one.points + other.points + each * (one.runs + other.runs)
            )
        scores = 0
        for way, crossing in enumerate((one, other)):
            is_open = spot.arms[way] == spot.arms[way ^ 2] == NO_ARM
            if crossing and crossing.allowed:
                holding, fresh = self._group(crossing.allowed)
                points = crossing.points + each * crossing.runs
                scores |= self._lift(holding, fresh if is_open else 0, points)
            elif is_open and not crossing:
                scores |= self._group(NUMBER_PILE_CARDS)[1]
        return scores

    def _actions_at(self, spot: Anchor) -> Scores:
        if not spot.roomy:
            return 0
        runs, points = [cards for cards, _ in spot.arms if cards], self._openings.deck.points
        actions = frozenset.intersection(*map(self._openings.solved_by, runs))
        if not actions:
            return 0
        old, is_open = sum([points[card] for run in runs for card in run]), NO_ARM in spot.arms
        scores = self._headed.get(key := (actions, len(runs), old, is_open))
        if scores is None:
            scores = 0
            for action in actions & self._holding.keys():
                fresh = self._fresh.get(action, 0) if is_open else 0
                scores |= self._lift(self._holding[action], fresh, old + points[action] * len(runs))
            self._headed[key] = scores
        return scores

    def _group(self, cards: frozenset[str]) -> tuple[int, Scores]:
        """The hands with one of these cards, and their best new runs through one."""
        found = self._groups.get(cards)
        if found is None:
            holding = fresh = 0
            for card in cards & self._holding.keys():
                holding |= self._holding[card]
                fresh |= self._fresh.get(card, 0)
            found = self._groups[cards] = holding, fresh
        return found

    def _lift(self, holding: int, scores: Scores, points: int) -> Scores:
        """The scores of these hands, with more points for each."""
        return scores << points // self._unit * self._size | holding * self._column(points)

    def _column(self, points: int) -> Scores:
        """These points for the first hand."""
        columns, rows = self._columns, points // self._unit
        while len(columns) <= rows:
            columns.append(columns[-1] << self._size | 1)
        return columns[rows]
