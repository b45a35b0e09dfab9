"""The ``solves`` puzzle: does this run solve the card?"""

import random
from collections.abc import Iterator

from cobblekey.core.messages import say
from cobblekey.learning.puzzles import card_display
from cobblekey.learning.puzzles.card_kind import (
    CardPuzzle,
    CardPuzzleContent,
    CardPuzzleKind,
    JudgedRun,
)
from cobblekey.learning.puzzles.cobble_positions import position_json
from cobblekey.learning.puzzles.model import PuzzleContent, not_an_answer
from cobblekey.learning.puzzles.runs import is_solved, near_miss, run_for_level, solving_lengths
from cobblekey.learning.puzzles.worksheet import WorksheetQuestion

YES = "yes"
NO = "no"
WRONG_RUN_ODDS = 0.5
TOO_SHORT_ODDS = 0.15


class Solves(CardPuzzleKind):
    answer_mode = "choice"
    on_board = False
    icon = "card-g3"
    # A yes or a no is too slight to be the puzzle of the day.
    is_daily = False
    class_slots = (0, 2)
    worksheet_games = ("cobble", "league")

    def attempt(self, card: str, level: int, rng: random.Random) -> CardPuzzleContent:
        tree = self.deck.trees[card]
        run = run_for_level(tree, level, rng)
        if rng.random() < WRONG_RUN_ODDS:
            shorter_fails = len(run) > 1 and len(run) - 1 not in solving_lengths(tree)
            if shorter_fails and rng.random() < TOO_SHORT_ODDS:
                run = run[:-1]
            elif miss := near_miss(tree, run, rng):
                run = miss
        return PuzzleContent(
            position=position_json({}, (card, *run), self.deck),
            answers=(YES if is_solved(tree, run) else NO,),
            runs=({"action": card, "cards": run},),
            choices=(YES, NO),
        )

    def is_right(self, puzzle: CardPuzzle, answer: str) -> bool:
        word = answer.strip().lower()
        if word not in puzzle.choices:
            raise not_an_answer(puzzle, answer)
        return word in puzzle.answers

    def judged_runs(self, puzzle: CardPuzzle, answer: str) -> list[JudgedRun]:
        [run] = puzzle.runs
        took = answer.strip().lower() == YES
        return [JudgedRun(run["action"], run["cards"], took, YES in puzzle.answers)]

    def text(self, puzzle: CardPuzzle) -> Iterator[str]:
        yield from card_display.code_text(puzzle)
        yield from card_display.runs_text(puzzle)
        yield card_display.choices_text(puzzle)

    def worksheet(self, puzzle: CardPuzzle, language: str) -> WorksheetQuestion:
        words = {word: say(f"puzzle.solves.{word}", language=language) for word in puzzle.choices}
        return WorksheetQuestion(
            instructions=say("sheet.how.solves", language=language),
            actions=puzzle.position["actions"],
            figures=card_display.run_figures(puzzle),
            figures_beside_code=True,
            tick_boxes=list(words.values()),
            answer=[words[puzzle.answers[0]]],
        )
