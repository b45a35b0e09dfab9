"""A small deck, and files of it."""

import csv
import io
import zipfile

from openpyxl import Workbook

from cobblekey.decks.reader import read_bytes

HEADER = ["id", "kind", "points", "copies", "title", "code"]
BLUE = 'return card.colour in ("blue", "green")'
RISING = "for card in cards:\n    if card.value - 1 < 3:\n        return False\nreturn True"
ROWS = [["C1", "condition", 2, 6, "Pequeño", BLUE], ["F1", "for", 3, 1, "Más", RISING]]


def csv_text(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(change=None, **sheets):
    """As another program would write it. ``change`` is given the first sheet."""
    book = Workbook()
    book.remove(book.active)
    for title, rows in (sheets or {"Cards": [HEADER, *ROWS]}).items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if change:
        change(book.worksheets[0])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def repacked(content, name, change):
    """A workbook with one of its parts changed."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return file.getvalue()


def read(content, name="deck.csv"):
    return read_bytes(content.encode() if isinstance(content, str) else content, name)


def found(diagnostics):
    return [(diagnostic.location.row, diagnostic.cause.code) for diagnostic in diagnostics]


def card(code, kind="condition", **more):
    return {"id": "A1", "kind": kind, "points": 1, "code": code, **more}


CLEAN = read(csv_text()).valid_material()
