"""The ``asterisk`` puzzle: which of these cards could the Asterisk be?"""

import random
from collections.abc import Iterator, Sequence

from cobblekey.cards.decision_tree import DecisionTree
from cobblekey.cards.deck import read_deck
from cobblekey.cards.hands import Cards
from cobblekey.cards.numbers import ASTERISK, FACES
from cobblekey.core.messages import say
from cobblekey.games.cobble.grid import DOWN, ORIGIN, RIGHT
from cobblekey.learning.puzzles import card_display
from cobblekey.learning.puzzles.card_kind import (
    CardPuzzle,
    CardPuzzleContent,
    CardPuzzleKind,
    JudgedRun,
)
from cobblekey.learning.puzzles.cobble_positions import position_json
from cobblekey.learning.puzzles.model import PuzzleContent, not_an_answer
from cobblekey.learning.puzzles.runs import card_distance, is_solved, run_for_level, with_card
from cobblekey.learning.puzzles.worksheet import CardRow, Figure, WorksheetQuestion

CHOICES_BY_LEVEL = {1: 4, 2: 8, 3: 8}


class Asterisk(CardPuzzleKind):
    answer_mode = "cards"
    on_board = False
    icon = "card-asterisk"
    is_daily = True
    class_slots = (1,)
    worksheet_games = ("cobble", "league")

    def attempt(self, card: str, level: int, rng: random.Random) -> CardPuzzleContent | None:
        """At level 3 the Asterisk lies where two runs cross, and each rules out some cards."""
        trees = self.deck.trees
        run, across = _run_with_asterisk(trees[card], level, rng)
        runs = {card: run}
        table = _line(ORIGIN, RIGHT, card, run)
        fitting = _fitting_cards(trees[card], run)
        fit_one_run: set[str] = set()
        if level == 3 and self.companions(card, 2):
            other = rng.choice(self.companions(card, 2))
            runs[other], down = _run_with_asterisk(trees[other], 2, rng)
            asterisk_cell = ORIGIN + RIGHT * (across + 1)
            table |= _line(asterisk_cell - DOWN * (down + 1), DOWN, other, runs[other])
            fit_other = _fitting_cards(trees[other], runs[other])
            if fitting <= fit_other or fit_other <= fitting:
                return None
            fit_one_run = fitting ^ fit_other
            fitting &= fit_other

        count = CHOICES_BY_LEVEL[level]
        misfits = sorted(FACES.keys() - fitting)
        if not fitting or len(misfits) < count:
            return None
        right_count = min(len(fitting), rng.randint(count // 4, count // 2 + 1))
        right = rng.sample(sorted(fitting), right_count)

        def most_tempting_first(face: str) -> tuple[bool, int]:
            return face not in fit_one_run, min(card_distance(face, each) for each in right)

        wrong = sorted(rng.sample(misfits, len(misfits)), key=most_tempting_first)
        choices = tuple(sorted([*right, *wrong[: count - right_count]]))
        return PuzzleContent(
            position=position_json(table, choices, self.deck),
            answers=(" ".join(sorted(right)),),
            runs=tuple({"action": action, "cards": cards} for action, cards in runs.items()),
            choices=choices,
        )

    def is_right(self, puzzle: CardPuzzle, answer: str) -> bool:
        cards = _picked(answer)
        if not cards <= FACES.keys():
            raise not_an_answer(puzzle, answer)
        return " ".join(sorted(cards)) in puzzle.answers

    def judged_runs(self, puzzle: CardPuzzle, answer: str) -> list[JudgedRun]:
        """Each card in the Asterisk's place. One that is left out may still fit one run of two."""
        actions = [{"id": name, **card} for name, card in puzzle.position["actions"].items()]
        trees, picked = read_deck({"actions": actions}).trees, _picked(answer)
        judged = []
        for face in dict.fromkeys([*puzzle.choices, *sorted(picked)]):
            took, fits = face in picked, face in puzzle.answers[0].split()
            for run in puzzle.runs:
                cards = with_card(run["cards"], run["cards"].index(ASTERISK), face)
                solves = is_solved(trees[run["action"]], cards)
                if took or fits or not solves:
                    judged.append(JudgedRun(run["action"], cards, took, solves))
        return judged

    def text(self, puzzle: CardPuzzle) -> Iterator[str]:
        yield from card_display.code_text(puzzle)
        yield from card_display.runs_text(puzzle)
        yield card_display.choices_text(puzzle)

    def worksheet(self, puzzle: CardPuzzle, language: str) -> WorksheetQuestion:
        fitting = puzzle.answers[0].split()
        instructions = "sheet.how.crossing" if len(puzzle.runs) > 1 else "sheet.how.asterisk"
        choices = Figure(
            CardRow(puzzle.choices), 10.5, say("sheet.work.choices", language=language)
        )
        return WorksheetQuestion(
            instructions=say(instructions, language=language),
            actions=puzzle.position["actions"],
            figures=[*card_display.run_figures(puzzle), choices],
            figures_beside_code=True,
            answer=[", ".join(say(f"card.{card}", language=language) for card in fitting)],
            answer_figures=[Figure(CardRow(fitting), 7.5)],
        )


def _picked(answer: str) -> set[str]:
    return set(answer.lower().replace(",", " ").split())


def _run_with_asterisk(tree: DecisionTree, level: int, rng: random.Random) -> tuple[Cards, int]:
    """A solving run with one card turned into an Asterisk, and that card's index."""
    run = run_for_level(tree, level, rng)
    at = rng.randrange(len(run))
    return with_card(run, at, ASTERISK), at


def _fitting_cards(tree: DecisionTree, run: Cards) -> set[str]:
    return {face for face in FACES if is_solved(tree, with_card(run, run.index(ASTERISK), face))}


def _line(home: int, step: int, action: str, run: Sequence[str]) -> dict[int, str]:
    """An Action Card at the cell ``home``, with its run laid out from it."""
    return {home + step * distance: card for distance, card in enumerate((action, *run))}
