"""PDFs to print: each game's cards, rules sheet and score pad, and worksheets."""

from cobblekey.printing.deck_cards import authored_cards_pdf
from cobblekey.printing.games import game_pdf, printable_games
from cobblekey.printing.lesson_plan import lesson_plan_pdf
from cobblekey.printing.style import PAPERS, Style
from cobblekey.printing.worksheets import MAX_PUZZLES, PUZZLES, Worksheets
from cobblekey.printing.writing_sheets import EXERCISES, MAX_EXERCISES, WritingSheets

__all__ = [
    "EXERCISES",
    "MAX_EXERCISES",
    "MAX_PUZZLES",
    "PAPERS",
    "PUZZLES",
    "Style",
    "Worksheets",
    "WritingSheets",
    "authored_cards_pdf",
    "game_pdf",
    "lesson_plan_pdf",
    "printable_games",
]
