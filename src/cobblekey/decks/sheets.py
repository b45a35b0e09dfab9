"""Writing rows for a spreadsheet, so that text such as ``=1+1`` stays text and reads back whole."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

from cobblekey.decks.cells import is_error_text

Cell = str | int | float | None
Rows = Iterable[Sequence[Cell]]

# Leading apostrophes count too, so that removing one apostrophe always undoes the escape.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")  # noqa: RUF001
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_NOT_IN_TITLE = re.compile(r"[\\/?*\[\]:\x00-\x1f]")
_MAX_TITLE = 31
_MAX_COLUMN = 60


def csv_bytes(rows: Rows) -> bytes:
    """UTF-8 with the BOM that Excel needs. Text like a formula or an error gets an apostrophe."""
    text = io.StringIO()
    csv.writer(text).writerows([_escape_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def _needs_escape(text: str) -> bool:
    return _FORMULA.match(text) is not None or is_error_text(text.lstrip("'"))


def _escape_text(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _needs_escape(cell) else cell


def unescape_text(cell: str) -> str:
    """A CSV cell as it was before ``csv_bytes`` wrote it."""
    return cell[1:] if cell.startswith("'") and _needs_escape(cell) else cell


def xlsx_bytes(sheets: Mapping[str, Rows]) -> bytes:
    """A workbook with these sheets. The first row of each is its heading."""
    # openpyxl is slow to import.
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.remove(book.worksheets[0])
    bold = Font(bold=True)
    wrapped = Alignment(vertical="top", wrap_text=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(_NOT_IN_TITLE.sub(" ", title)[:_MAX_TITLE].strip("' "))
        sheet.freeze_panes = "A2"
        widths: dict[int, int] = {}
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                cell = sheet.cell(number, column)
                cell.alignment = wrapped
                if number == 1:
                    cell.font = bold
                if isinstance(value, str):
                    cell.value = _xml_text(value)
                    # The type keeps it text as saved. The format keeps it text when it is edited.
                    cell.data_type = "s"
                    cell.number_format = "@"
                else:
                    cell.value = value
                widths[column] = max(widths.get(column, 0), *map(len, str(value).split("\n")))
        for column, width in widths.items():
            sheet.column_dimensions[get_column_letter(column)].width = min(width + 3, _MAX_COLUMN)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def long_xlsx_bytes(title: str, rows: Sequence[Sequence[Cell]]) -> bytes:
    """One plain sheet under a heading. Its rows are streamed, in little time and memory."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip(*rows, strict=True), 1):
        width = max(len(str(value)) for value in set(column))
        sheet.column_dimensions[get_column_letter(number)].width = min(width + 3, _MAX_COLUMN)

    def text_cell(text: str, font: Font | None = None) -> object:
        cell = WriteOnlyCell(sheet, _xml_text(text))
        cell.data_type, cell.number_format = "s", "@"
        if font:
            cell.font = font
        return cell

    sheet.append([text_cell(str(value), Font(bold=True)) for value in rows[0]])
    for row in rows[1:]:
        sheet.append([text_cell(value) if isinstance(value, str) else value for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _xml_text(text: str) -> str:
    return _NOT_XML.sub(lambda mark: f"_x{ord(mark[0]):04X}_", text)
