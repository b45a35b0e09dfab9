"""PDFs to print: each game's cards, rules sheet and score pad, and puzzle worksheets."""

from cobblekey.printing.box import game_pdf
from cobblekey.printing.style import PAPERS, Style
from cobblekey.printing.worksheets import MAX_PUZZLES, PUZZLES, Worksheets

__all__ = ["MAX_PUZZLES", "PAPERS", "PUZZLES", "Style", "Worksheets", "game_pdf"]
