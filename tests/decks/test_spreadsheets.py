"""Cells are read as a spreadsheet shows them, whichever program saved the file."""

import io
import re
import zipfile
from datetime import time
from pathlib import Path

import pytest

from cobblekey.decks.reader import read_file, read_mapping
from cobblekey.decks.writer import FORMATS, write
from tests.decks.samples import CLEAN, HEADER, ROWS, card, csv_text, found, read, repacked, workbook

INPUTS = Path(__file__).parent.parent / "inputs"
SHEET = "xl/worksheets/sheet1.xml"
STYLES = "xl/styles.xml"


def titled(title):
    return [HEADER, [*ROWS[0][:4], title, ROWS[0][5]]]


def formatted(place, value, number_format):
    def change(sheet):
        sheet[place] = value
        sheet[place].number_format = number_format

    return read(workbook(change))


def faults_of(parsed):
    return [(fault.cause.code, fault.cause.facts.get("cell")) for fault in parsed.faults]


def test_the_sample_with_error_cells_names_each():
    faults = faults_of(read_file(INPUTS / "error-cell.csv"))
    assert faults == [("deck_cell_error", "D2"), ("deck_cell_error", "E2")]


ERRORS = """
    #NAME? #N/A #DIV/0! #SPILL! #¡VALOR! #¡DIV/0! #N/D #NV #BEZUG! #NOM? #ИМЯ? #Н/Д #ДЕЛ/0! #YOK
    #DĚLENÍ_NULOU! #HIÁNYZIK #ΤΙΜΗ! #I/T #Saknas! #名前? #الاسم؟ Err:502 Fehler:511 ########
"""  # noqa: RUF001


@pytest.mark.parametrize("error", ERRORS.split())
def test_an_error_in_any_language_is_a_fault_in_csv_and_xlsx(error):
    for content in (csv_text(titled(error)), workbook(Cards=titled(error))):
        assert faults_of(read(content)) == [("deck_cell_error", "E2")]


@pytest.mark.parametrize("title", ["#1", "#1!", "#winning!", "# OF REDS", "#PAIR", "Total:500"])
def test_other_text_with_a_hash_is_text(title):
    assert read(csv_text(titled(title))).valid_material()["actions"][0]["title"] == title


@pytest.mark.parametrize("file_format", FORMATS)
@pytest.mark.parametrize("title", ["#N/A", "'#¡REF!"])
def test_a_title_that_looks_like_an_error_survives_an_export(title, file_format):
    deck = read_mapping({"actions": [card("return True", title=title)]}).valid_material()
    assert read(write(deck, file_format), f"deck.{file_format}").valid_material() == deck


def test_the_sample_with_number_formats_gives_what_it_shows():
    first = read_file(INPUTS / "shown-formats.xlsx").valid_material()["actions"][0]
    assert (first["title"], first["face"]) == ("50%", ["1/2"])


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.125, "0.0%", "12.5%"),
        (1.75, "# ?/?", "1 3/4"),
        (1 / 3, r"#\ ??/??", "1/3"),
        (0.5, "?/8", "4/8"),
        (2.5, "0", "3"),
        (7, "000", "007"),
        (1234.5, '"$"#,##0.00', "$1,234.50"),
        (5, r"#,##0.00\ [$€-407]", "5.00 €"),
        (-5, r"0_);[Red]\(0\)", "(5)"),
        (0, '_(* #,##0_);_(* (#,##0);_(* "-"??_);_(@_)', "-"),
        (1500, "0.00E+00", "1.50E+03"),
        (0.09999, "0.0E+0", "1.0E-1"),
        (3, 'General" reds"', "3 reds"),
        (0.1 + 0.2, "General", "0.3"),
        ("red", '"Any "@', "Any red"),
    ],
)
def test_text_is_what_the_cell_shows(value, number_format, shown):
    assert formatted("E2", value, number_format).valid_material()["actions"][0]["title"] == shown


@pytest.mark.parametrize(
    ("value", "number_format", "code"),
    [
        (45_000, "d-mmm", "deck_cell_date"),
        (1e9, "yyyy", "deck_cell_date"),
        (time(3, 4), "h:mm", "deck_cell_date"),
        (1.5, "[h]:mm", "deck_cell_date"),
        (12_345, "00-000", "deck_cell_format"),
        (12_000, '#,"k"', "deck_cell_format"),
        (4, '[>3]"high";"low"', "deck_cell_format"),
    ],
)
def test_a_cell_whose_look_is_unknown_is_named(value, number_format, code):
    assert faults_of(formatted("E2", value, number_format)) == [(code, "E2")]


def test_points_are_the_number_in_any_dress_but_a_percentage():
    assert formatted("C2", 2, '0.00" pts"').valid_material() == CLEAN
    assert "not 200%" in str(formatted("C2", 2, "0%").faults[0].error())


@pytest.mark.parametrize("name", ["strict.xlsx", "wide-other-sheet.xlsx"])
def test_the_sample_workbooks_give_their_deck(name):
    deck = read_file(INPUTS / name).valid_material()
    assert [entry["id"] for entry in deck["actions"]] == ["Low", "Red", "Sum", "Pair"]


def renamed(content, rename):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w") as new:
        for part in old.namelist():
            new.writestr(rename(part), old.read(part))
    return file.getvalue()


def edited(part, pattern, replacement):
    def change(xml):
        text, count = re.subn(pattern, replacement, xml.decode())
        assert count
        return text.encode()

    return repacked(workbook(), part, change)


def with_prefixes(xml):
    return re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x=")


RUNS = "<r><t>Peq</t></r><r><rPr><b/></rPr><t>ueño</t></r><rPh><t>pe</t></rPh>"
SAVED_OTHERWISE = {
    "an empty fill": lambda: edited(STYLES, "<fill>.*?</fill>", "<fill/>"),
    "a font family out of range": lambda: edited(STYLES, 'family val="2"', 'family val="34"'),
    "an unknown attribute": lambda: edited(SHEET, "<sheetView ", '<sheetView zoom="1" '),
    "a bad date of creation": lambda: edited("docProps/core.xml", r"\d{4}-\d\d", "soon"),
    "no places": lambda: edited(SHEET, r' r="\w+"', ""),
    "text in several fonts": lambda: edited(SHEET, "<t>Peque[^<]*</t>", RUNS),
    "a prefix on every tag": lambda: repacked(workbook(), SHEET, with_prefixes),
    "backslashes": lambda: renamed(workbook(), lambda name: name.replace("/", "\\")),
    "capitals": lambda: renamed(workbook(), lambda name: name.replace("sheet1", "Sheet1")),
    "no styles": lambda: renamed(workbook(), lambda name: name.replace("styles", "other")),
}


@pytest.mark.parametrize("how", SAVED_OTHERWISE)
def test_a_workbook_as_another_program_saves_it(how):
    assert read(SAVED_OTHERWISE[how]()).valid_material() == CLEAN


@pytest.mark.parametrize(
    ("rows", "warnings"),
    [
        ([[n] for n in range(6_000)], []),
        ([["#REF!", "=1+1", *range(300)]], []),
        ([["ID", "Name", "Points", *range(200)], [1, "Ada", 3]], [(None, "deck_sheet_skipped")]),
    ],
    ids=["long", "wide", "register"],
)
def test_a_sheet_with_no_cards_is_left_alone(rows, warnings):
    parsed = read(workbook(Other=rows, Cards=[HEADER, *ROWS]))
    assert (parsed.valid_material(), found(parsed.warnings)) == (CLEAN, warnings)


def test_a_second_sheet_of_cards_that_lacks_a_column_is_still_a_fault():
    parsed = read(workbook(Cards=[HEADER, *ROWS], More=[["id", "kind", "code"]]))
    assert found(parsed.faults) == [(1, "deck_no_column")]
