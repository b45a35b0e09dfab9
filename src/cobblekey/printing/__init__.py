"""PDFs to print: each game's cards, rules sheet and score pad, and puzzle worksheets."""

from cobblekey.printing.box import game_pdf
from cobblekey.printing.style import PAPERS, Style
from cobblekey.printing.worksheets import MOST_PUZZLES, PUZZLES, Worksheets

__all__ = ["MOST_PUZZLES", "PAPERS", "PUZZLES", "Style", "Worksheets", "game_pdf"]
