"""Cells in which a spreadsheet holds or shows something other than what was typed."""

import re

from cobblekey.core.errors import BadSetup, excerpt

# Most errors, in every language, are a word in capitals between # and ! or ?, as #¡REF! is.
_MARKED_ERROR = re.compile(r"#[¡¿]?([^\W\d][\w/. \u0300-\u0e7f-]{0,30}?) ?[!?;؟！？]")  # noqa: RUF001
# These have no mark at the end, or have small letters: mostly "not available", as #N/A is.
_OTHER_ERROR = re.compile(
    r"""
    \#[^\W\d]/[^\W\d] | \#{7,} | \#DIV/0 | \#(?:Div/0|Error|Name|Num|Saknas)[!?] | \#Error
    | \#(?:NV|ND|YOK|SAKNAS|PUUTTUU|HIÁNYZIK|NEDOSTUPN[ÝÉÁ]|NENÍ_K_DISPOZICI|GETTING_DATA)
    | (?:Err|Erro|Error|Errore|Erreur|Fehler|Fout|Fel|Feil|Fejl|Virhe|Hiba|Hata|Błąd|Chyba
        |Ошибка|Помилка|Σφάλμα|エラー|错误|錯誤|오류) [ ]?:[ ]? 5[0-4]\d
    """,
    re.VERBOSE,
)


class ShownNumber(str):
    """A number as its format shows it, such as ``$2.00``. Points and copies take ``stored``."""

    stored: float


def is_error_text(text: str) -> bool:
    """Whether this is how some spreadsheet program, in some language, writes an error."""
    text = text.strip()
    marked = _MARKED_ERROR.fullmatch(text)
    if marked and not any(letter.islower() for letter in marked[1]):
        return True
    return _OTHER_ERROR.fullmatch(text) is not None


def column_letters(column: int) -> str:
    """A for column 1, and AA for column 27."""
    before, last = divmod(column - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + last)


def cell_fault(code: str, row: int, column: int, found: object) -> BadSetup:
    """What a grid holds in place of a cell that cannot be used."""
    return BadSetup(code, cell=f"{column_letters(column)}{row}", found=excerpt(found))
