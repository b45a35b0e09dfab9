"""The ``wrong-play`` puzzle: one of several plays on a Cobble table is wrong. Which?"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence

from cobblekey.cards.decision_tree import DecisionTree
from cobblekey.cards.deck import Deck
from cobblekey.cards.hands import FULL_HAND, Cards
from cobblekey.core.messages import say
from cobblekey.core.move import Move
from cobblekey.core.state import State
from cobblekey.games import from_position
from cobblekey.games.cobble.grid import Layout
from cobblekey.games.cobble.notation import places_of, placing
from cobblekey.learning.puzzles import card_display
from cobblekey.learning.puzzles.card_kind import CardPuzzle, CardPuzzleContent, CardPuzzleKind
from cobblekey.learning.puzzles.cobble_positions import (
    correct_plays,
    position_json,
    puzzle_rules,
    random_layout,
)
from cobblekey.learning.puzzles.model import PuzzleContent
from cobblekey.learning.puzzles.runs import (
    is_solved,
    near_miss,
    neighbours,
    solving_lengths,
    solving_run,
)
from cobblekey.learning.puzzles.worksheet import Figure, WorksheetQuestion

PLAYS_BY_LEVEL = {1: 3, 2: 3, 3: 4}


class WrongPlay(CardPuzzleKind):
    answer_mode = "challenge"
    on_board = True
    icon = "card-r5"
    is_daily = True
    worksheet_games = ("cobble",)

    def attempt(self, card: str, level: int, rng: random.Random) -> CardPuzzleContent | None:
        """Plays that each lay ``card`` with a different run. One of the runs does not solve it."""
        count = PLAYS_BY_LEVEL[level]
        layout = random_layout(
            self.deck, rng.sample(self.companions(card, level), min(level, 2)), rng
        )
        numbers = _hand_of_variants(self.deck.trees[card], rng)
        lays = [
            move
            for move in correct_plays(self.deck, layout, (card, *numbers))
            if len(move.parts) > 1 and card in places_of(move).values()
        ]
        rng.shuffle(lays)
        right = _with_distinct_runs(self.deck, card, layout, lays, count - 1)
        if len(right) < count - 1:
            return None
        # Reversed, since ``right`` came from the front, and a near copy of one would stand out.
        wrong = next(_spoiled_plays(self.deck, card, layout, lays[::-1], numbers), None)
        if wrong is None:
            return None
        choices = rng.sample([str(move) for move in (*right, wrong)], count)
        position = position_json(layout.table, (card, *numbers), self.deck)
        return PuzzleContent(position, (str(wrong),), choices=tuple(choices))

    def states(self, puzzle: CardPuzzle) -> list[State]:
        """One game for each play, with that play open to challenge."""
        start = from_position(puzzle.position, referee="challenge")
        return [start.play(play) for play in puzzle.choices]

    def text(self, puzzle: CardPuzzle) -> Iterator[str]:
        yield from card_display.code_text(puzzle)
        yield from card_display.table_and_hand_text(puzzle)
        yield card_display.choices_text(puzzle, separator="\n    ")

    def worksheet(self, puzzle: CardPuzzle, language: str) -> WorksheetQuestion:
        figures = []
        for number, play in enumerate(puzzle.choices, 1):
            label = say("puzzle.wrong-play.play", {"number": number}, language)
            figures.append(Figure(card_display.table_after(puzzle, play), 10, label, tick_box=True))
        wrong_number = puzzle.choices.index(puzzle.answers[0]) + 1
        return WorksheetQuestion(
            instructions=say("sheet.how.wrong-play", language=language),
            actions=puzzle.position["actions"],
            figures=figures,
            answer=[say("puzzle.wrong-play.caught", {"number": wrong_number}, language)],
        )


def _hand_of_variants(tree: DecisionTree, rng: random.Random) -> list[str]:
    """The Number Cards for a solving run, a near miss of it, and two other solving runs."""
    run = solving_run(tree, rng, rng.choice(solving_lengths(tree, 3)))
    variants = [near for near in neighbours(run, rng) if is_solved(tree, near)]
    rng.shuffle(variants)
    hand = Counter(run)
    if miss := near_miss(tree, run, rng):
        hand |= Counter(miss)
    for variant in variants[:2]:
        hand |= Counter(variant)
    return list(hand.elements())[: FULL_HAND - 1]


def _with_distinct_runs(
    deck: Deck, card: str, layout: Layout, lays: Sequence[Move], limit: int
) -> list[Move]:
    """The first plays, up to ``limit``, of which no two give ``card`` the same runs."""
    by_runs: dict[tuple[Cards, ...], Move] = {}
    for move in lays:
        runs = puzzle_rules(deck).shape(layout, 0, move).runs
        by_runs.setdefault(tuple(sorted(run.cards for run in runs if run.action == card)), move)
        if len(by_runs) == limit:
            break
    return list(by_runs.values())


def _spoiled_plays(
    deck: Deck, card: str, layout: Layout, lays: Sequence[Move], numbers: list[str]
) -> Iterator[Move]:
    """Right plays with one Number Card changed, so that ``card``, and no other, is not solved."""
    rules = puzzle_rules(deck)
    for move in lays:
        places = places_of(move)
        number_cells = [cell for cell in places if places[cell] != card]
        unused = Counter(numbers) - Counter(places.values())
        for face in unused:
            for cell in number_cells:
                spoiled = placing("lay", places | {cell: face})
                fault = rules.fault(layout, rules.shape(layout, 0, spoiled))
                if fault and all(run.action == card for run in fault.runs):
                    yield spoiled
