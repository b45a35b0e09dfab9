"""The ``best-play`` puzzle: find the play that scores most on a Cobble table."""

import random
from collections.abc import Iterator

from cobblekey.cards.hands import FULL_HAND
from cobblekey.cards.numbers import ASTERISK, FACES
from cobblekey.core.messages import say
from cobblekey.games.cobble.notation import places_of
from cobblekey.learning.puzzles import card_display
from cobblekey.learning.puzzles.card_kind import CardPuzzle, CardPuzzleContent, CardPuzzleKind
from cobblekey.learning.puzzles.cobble_positions import (
    correct_plays,
    position_json,
    random_layout,
)
from cobblekey.learning.puzzles.model import PuzzleContent
from cobblekey.learning.puzzles.runs import solving_lengths, solving_run
from cobblekey.learning.puzzles.worksheet import (
    MAX_ANSWERS_SHOWN,
    CardGrid,
    CardRow,
    Figure,
    WorksheetQuestion,
    answer_count_line,
)

MIN_PLAYS_PER_BEST = {1: 3, 2: 6, 3: 10}
"""By level, so that a play made at random is seldom the best."""
ASTERISK_ODDS = 0.3
MIN_MARGIN = 2


class BestPlay(CardPuzzleKind):
    answer_mode = "play"
    on_board = True
    icon = "card-y7"
    is_daily = True
    class_slots = (3,)
    worksheet_games = ("cobble",)

    def attempt(self, card: str, level: int, rng: random.Random) -> CardPuzzleContent | None:
        """Every best play lays ``card``, and there are several worse plays."""
        tree, companions = self.deck.trees[card], self.companions(card, level)
        if len(companions) <= level:
            return None
        others = rng.sample(companions, level + 1)
        spare = [others.pop()] if level == 3 else []
        layout = random_layout(self.deck, others, rng)
        hand = [card, *spare, *solving_run(tree, rng, rng.choice(solving_lengths(tree, 3)))]
        if level == 3 and len(hand) < FULL_HAND and rng.random() < ASTERISK_ODDS:
            hand.append(ASTERISK)
        hand += rng.sample(list(FACES), max(level + 3 - len(hand), 0))
        plays = correct_plays(self.deck, layout, hand)
        points = max((move.points for move in plays), default=0)
        best = [move for move in plays if move.points == points]
        if not best or len(plays) < MIN_PLAYS_PER_BEST[level] * len(best):
            return None
        if not all(card in places_of(move).values() for move in best):
            return None
        return PuzzleContent(
            position_json(layout.table, hand, self.deck), tuple(map(str, best)), points=points
        )

    def text(self, puzzle: CardPuzzle) -> Iterator[str]:
        yield from card_display.code_text(puzzle)
        yield from card_display.table_and_hand_text(puzzle)

    def worksheet(self, puzzle: CardPuzzle, language: str) -> WorksheetQuestion:
        table = CardGrid(card_display.table_cards(puzzle), margin=_margin(puzzle))
        hand = CardRow(puzzle.position["hands"][0])
        return WorksheetQuestion(
            instructions=say("sheet.how.best-play", language=language),
            actions=puzzle.position["actions"],
            figures=[
                Figure(table, 10),
                Figure(hand, 10, say("sheet.work.hand", language=language)),
            ],
            blanks=[say("sheet.work.points", language=language)],
            answer=[
                say("puzzle.best-play.found", {"count": puzzle.points}, language),
                answer_count_line(len(puzzle.answers), language),
            ],
            answer_figures=[
                Figure(card_display.table_after(puzzle, play), 7.5)
                for play in puzzle.answers[:MAX_ANSWERS_SHOWN]
            ],
        )


def _margin(puzzle: CardPuzzle) -> int:
    """Enough empty cells for one best play. All sides get as many, so as not to give it away."""
    table = card_display.table_cards(puzzle)
    xs = [x for x, _ in table]
    ys = [y for _, y in table]

    def overhang(play: str) -> int:
        return max(
            max(min(xs) - x, x - max(xs), min(ys) - y, y - max(ys))
            for x, y in card_display.laid_cards(play)
        )

    return max(MIN_MARGIN, min(map(overhang, puzzle.answers)))
