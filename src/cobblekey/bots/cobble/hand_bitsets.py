"""Bit-parallel scoring: the best score that each of many sampled hands can make at an anchor.

Scores are one large number, with a row of bits for each point and a bit in each row for each
hand. The better of two plays is then ``|`` for all hands at once, and the mean is a bit count.
"""

from collections.abc import Iterable, Sequence

from cobblekey.cards import hands
from cobblekey.cards.budget import Budget
from cobblekey.cards.completions import solving_runs
from cobblekey.cards.deck import Deck
from cobblekey.cards.hands import Cards
from cobblekey.cards.numbers import NUMBER_PILE_CARDS
from cobblekey.games.cobble.anchors import NO_ARM, Anchor, AnchorIndex

Scores = int

_USUAL_POINTS = 8
_MAX_FRESH_RUN = 4


class PlayCache:
    """Caches of what can be laid, shared by all hands. It ignores ties between Asterisks."""

    def __init__(self, deck: Deck, actions: Iterable[str], budget: Budget) -> None:
        self.deck = deck
        self._actions = sorted(set(actions))
        self._budget = budget
        self.anchor_index = AnchorIndex(deck, sorted(NUMBER_PILE_CARDS), True, budget)
        self.unit = max(1, max(deck.points.values()) // _USUAL_POINTS)
        """The points that one row of bits stands for, so that large scores need no more rows."""
        self._solved: dict[Cards, frozenset[str]] = {}
        self._fresh: dict[tuple[str, Cards], dict[str, int]] = {}

    def solved_by(self, run: Cards) -> frozenset[str]:
        if run not in self._solved:
            fits = self.anchor_index.fits
            self._solved[run] = frozenset([card for card in self._actions if fits(card, run)])
        return self._solved[run]

    def fresh(self, action: str, numbers: Cards) -> dict[str, int]:
        """For each card, the most that it scores in a new run of this Action Card."""
        best = self._fresh.get((action, numbers))
        if best is None:
            best = self._fresh[action, numbers] = {}
            tree, points = self.deck.trees[action], self.deck.points
            for run in solving_runs(tree, numbers, self._budget, _MAX_FRESH_RUN):
                score = sum(map(points.__getitem__, run), points[action])
                for card in (action, *run):
                    if score > best.get(card, 0):
                        best[card] = score
        return best


class HandBitsets:
    """Scores for sampled hands. It counts one card at an anchor, alone or starting a new run."""

    def __init__(self, cache: PlayCache, sampled: Sequence[Cards]) -> None:
        self._cache = cache
        self._size = len(sampled)
        self._unit = cache.unit
        self._everyone = (1 << self._size) - 1
        self._columns = [0]
        self._holding: dict[str, int] = {}
        self._fresh: dict[str, Scores] = {}
        self._groups: dict[frozenset[str], tuple[int, Scores]] = {}
        self._action_scores: dict[tuple[frozenset[str], int, int, bool], Scores] = {}
        self._anchors: dict[Anchor, Scores] = {}
        for index, hand in enumerate(sampled):
            numbers, actions = hands.split(hand)
            for card in hand:
                self._holding[card] = self._holding.get(card, 0) | (1 << index)
            for action in actions:
                for card, score in cache.fresh(action, numbers).items():
                    self._fresh[card] = self._fresh.get(card, 0) | (self._column(score) << index)

    def mean(self, scores: Scores) -> float:
        return scores.bit_count() * self._unit / self._size

    def above(self, scores: Scores, points: float) -> int:
        """The hands that score more than this, a bit for each."""
        rows = int(points / self._unit)
        return (scores >> (rows * self._size)) & self._everyone

    def without(self, scores: Scores, those: int) -> Scores:
        """The scores, with zero for each hand whose bit is set in ``those``."""
        rows = scores.bit_length() // self._size + 1
        return scores & ~((those & self._everyone) * self._column(rows * self._unit))

    def at(self, anchor: Anchor) -> Scores:
        scores = self._anchors.get(anchor)
        if scores is None:
            scores = self._anchors[anchor] = self._numbers_at(anchor) | self._actions_at(anchor)
        return scores

    def _numbers_at(self, anchor: Anchor) -> Scores:
        one, other = anchor.cross_checks[:2]
        each = self._cache.deck.points["b0"]
        if one and other:
            holding, _ = self._group(one.allowed & other.allowed)
            return holding * self._column(
                one.points + other.points + each * (one.runs + other.runs)
            )
        scores = 0
        for way, crossing in enumerate((one, other)):
            is_open = anchor.arms[way] == anchor.arms[way ^ 2] == NO_ARM
            if crossing and crossing.allowed:
                holding, fresh = self._group(crossing.allowed)
                points = crossing.points + each * crossing.runs
                scores |= self._add_points(holding, fresh if is_open else 0, points)
            elif is_open and not crossing:
                scores |= self._group(NUMBER_PILE_CARDS)[1]
        return scores

    def _actions_at(self, anchor: Anchor) -> Scores:
        if not anchor.takes_action:
            return 0
        points = self._cache.deck.points
        runs = [cards for cards, _ in anchor.arms if cards]
        actions = frozenset.intersection(*map(self._cache.solved_by, runs))
        if not actions:
            return 0
        old = sum([points[card] for run in runs for card in run])
        is_open = NO_ARM in anchor.arms
        key = (actions, len(runs), old, is_open)
        scores = self._action_scores.get(key)
        if scores is None:
            scores = 0
            for action in actions & self._holding.keys():
                fresh = self._fresh.get(action, 0) if is_open else 0
                scores |= self._add_points(
                    self._holding[action], fresh, old + points[action] * len(runs)
                )
            self._action_scores[key] = scores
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

    def _add_points(self, holding: int, scores: Scores, points: int) -> Scores:
        """The scores of these hands, with more points for each."""
        rows = points // self._unit
        return (scores << (rows * self._size)) | (holding * self._column(points))

    def _column(self, points: int) -> Scores:
        """``Scores`` in which the first hand has these points, and the others none."""
        columns = self._columns
        rows = points // self._unit
        while len(columns) <= rows:
            columns.append((columns[-1] << self._size) | 1)
        return columns[rows]
