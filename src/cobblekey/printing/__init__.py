"""PDFs to print: each game's cards, rules sheet and score pad, and puzzle worksheets."""

from cobblekey.printing.deck_cards import authored_cards_pdf
from cobblekey.printing.games import game_pdf, printable_games
from cobblekey.printing.style import PAPERS, Style
from cobblekey.printing.worksheets import MAX_PUZZLES, PUZZLES, Worksheets

__all__ = [
    "MAX_PUZZLES",
    "PAPERS",
    "PUZZLES",
    "Style",
    "Worksheets",
    "authored_cards_pdf",
    "game_pdf",
    "printable_games",
]
