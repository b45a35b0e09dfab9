"""Reads a PDF back with PDFium. Lengths are millimetres from a page's top left corner."""

import math
from functools import cache
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from cobblekey.printing import Style, game_pdf

MM = 25.4 / 72
FIRST_SHEET = 2


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, other, margin=0):
        return (
            self.left + margin <= other.left
            and self.top + margin <= other.top
            and other.right <= self.right - margin
            and other.bottom <= self.bottom - margin
        )


class Letter(NamedTuple):
    text: str
    box: Box
    points: float


class Page:
    def __init__(self, page):
        self._page = page
        self.width, self.height = (side * MM for side in page.get_size())
        self._text = page.get_textpage()
        self.text = self._text.get_text_range()

    def _box(self, left, bottom, right, top):
        return Box(left * MM, self.height - top * MM, right * MM, self.height - bottom * MM)

    def letters(self):
        """Every letter but spaces, in the order that it was drawn."""
        found = []
        for at in range(self._text.count_chars()):
            if not (letter := chr(raw.FPDFText_GetUnicode(self._text, at))).isspace():
                matrix = raw.FS_MATRIX()
                raw.FPDFText_GetMatrix(self._text, at, matrix)
                points = raw.FPDFText_GetFontSize(self._text, at) * math.hypot(matrix.a, matrix.b)
                # PDFium reports a hyphen that ends a line as this control character.
                letter = letter.replace("\x02", "-")
                found.append(Letter(letter, self._box(*self._text.get_charbox(at)), points))
        return found

    def objects(self, kind):
        return list(self._page.get_objects([kind]))

    def cuts(self):
        """Where the cut marks lie, across and down."""
        boxes = [self._box(*path.get_bounds()) for path in self.objects(raw.FPDF_PAGEOBJ_PATH)]
        marks = [box for box in boxes if 2.9 < max(_sides(box)) < 7 and min(_sides(box)) < 0.3]
        across = {round((b.left + b.right) / 2, 2) for b in marks if _sides(b)[0] < 0.3}
        down = {round((b.top + b.bottom) / 2, 2) for b in marks if _sides(b)[1] < 0.3}
        return sorted(across), sorted(down)

    def slots(self):
        """The pieces that cutting along the marks gives."""
        xs, ys = self.cuts()
        return [
            Box(xs[column], ys[row], xs[column + 1], ys[row + 1])
            for row in range(len(ys) - 1)
            for column in range(len(xs) - 1)
        ]

    def behind(self, box):
        """Where a box on the front lies on this page, once the sheet is turned on its long edge."""
        return Box(self.width - box.right, box.top, self.width - box.left, box.bottom)

    def ink(self):
        """The share of the page that a black-and-white printer would cover."""
        return 1 - self._page.render(0.5, grayscale=True).to_numpy().mean() / 255


def _sides(box):
    return box.right - box.left, box.bottom - box.top


def pages(pdf):
    return [Page(page) for page in pdfium.PdfDocument(pdf)]


_game_pdf = cache(game_pdf)


def standard(game, paper="a4", low_ink=False, language="en"):
    return pages(_game_pdf(game, Style(paper, low_ink, language)))


def squeezed(text):
    return "".join(text.split())


def spelled(letters):
    return "".join(letter.text for letter in letters)


def cut_out(sheets):
    """The letters on the front and the back of each piece. One that a cut touches is lost."""
    pieces = []
    for front, back in zip(sheets[::2], sheets[1::2], strict=True):
        over, under = front.letters(), back.letters()
        for slot in front.slots():
            face = [letter for letter in over if slot.holds(letter.box, 2.5)]
            rear = [letter for letter in under if back.behind(slot).holds(letter.box, 2.5)]
            if face or rear:
                pieces.append((face, rear))
    return pieces
