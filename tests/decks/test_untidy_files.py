"""Files as people save them give the clean deck, or a message that names the cause."""

from datetime import date

import pytest

from cobblekey.decks.reader import read_mapping
from cobblekey.decks.writer import write
from tests.decks.samples import (
    BLUE,
    CLEAN,
    HEADER,
    RISING,
    ROWS,
    card,
    csv_text,
    found,
    read,
    workbook,
)

TEXT = csv_text()
TOML = write(CLEAN, "toml").decode()
FIRST, SECOND = ROWS
UNTIDY_ROWS = {
    "title": [["Year 7: cards; points, code"], [], HEADER, *ROWS],
    "empty rows": [HEADER, [], FIRST, ["", " ", ""], SECOND, []],
    "column order": [row[::-1] for row in (HEADER, *ROWS)],
    "margin": [["", *row, ""] for row in (HEADER, *ROWS)],
    "headings": [[" ID", "Type", "Points (1-5)", "Qty", "Título", "Code:"], *ROWS],
    "header again": [HEADER, FIRST, HEADER, SECOND],
    "case": [HEADER, ["c1", "CONDITION", *FIRST[2:]], ["F1 ", "For-Loop", *SECOND[2:]]],
    "decimals": [HEADER, [*FIRST[:2], 2.0, "6,00", *FIRST[4:]], [*SECOND[:3], "", *SECOND[4:]]],
    "scientific": [HEADER, [*FIRST[:2], "2.00E+00", *FIRST[3:]], SECOND],
    "remarks": [HEADER, ["Easy cards"], *ROWS, ["Total", "", 5, 7]],
    "notes": [[*HEADER, "notes"], [*FIRST, "easy"], SECOND],
}


def test_the_clean_file_is_read_as_written():
    assert [[entry[name] for name in HEADER] for entry in CLEAN["actions"]] == ROWS


@pytest.mark.parametrize("rows", UNTIDY_ROWS.values(), ids=UNTIDY_ROWS)
def test_untidy_rows(rows):
    assert (
        read(csv_text(rows)).valid_material()
        == read(workbook(Cards=rows)).valid_material()
        == CLEAN
    )


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_separators_and_line_ends(separator, end):
    text = csv_text(delimiter=separator, lineterminator="\n").replace("\n", end)
    assert (
        read(text).valid_material() == read(f"sep={separator}{end}{text}").valid_material() == CLEAN
    )


def test_spaces_round_quoted_cells():
    assert (
        read(TEXT.replace(',"ret', ', "ret').replace('"\r\n', '" \r\n')).valid_material() == CLEAN
    )


@pytest.mark.parametrize("text", [TEXT, TOML], ids=["csv", "toml"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_encodings_and_a_warning_for_each_guess(text, encoding):
    parsed = read(text.encode(encoding))
    assert parsed.valid_material() == CLEAN
    guesses = [warning.cause.facts["encoding"] for warning in parsed.warnings]
    assert guesses == ([] if encoding.startswith("utf") else [encoding])


@pytest.mark.parametrize(
    ("encoding", "title", "as_read"),
    [
        ("mac_roman", "Pequeño", "Peque–o"),
        ("cp850", "Pequeño", "Peque¤o"),
        ("mac_roman", "Grün", "GrŸn"),
    ],
)
def test_another_code_page_gets_a_warning_with_a_word_as_it_was_read(encoding, title, as_read):
    parsed = read(TEXT.replace("Pequeño", title).encode(encoding))
    (warning,) = parsed.warnings
    assert not parsed.faults
    assert f"If “{as_read}” looks wrong, save it again as UTF-8" in str(warning.error())


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("title", ["Ã–é", "It’s 0–3…", "¿Ñ×ñ?", "#é|á_“ú”"])
def test_text_that_scores_as_noise_is_read_as_written(title, encoding):
    deck = read(TEXT.replace("Pequeño", title).encode(encoding)).valid_material()
    assert deck["actions"][0]["title"] == title


@pytest.mark.parametrize(
    ("encoding", "titles"),
    [
        ("cp1251", "Красная карта|Больше трёх|Сумма равна десяти"),
        ("cp1253", "Μεγαλύτερο από τρία"),
        ("cp932", "同じ色のカード"),
        ("cp949", "빨간 카드|셋보다 크다|합계는 십|같은 색 카드"),
        ("cp950", "相同顏色的牌"),
    ],
)
def test_a_windows_code_page_for_another_script_is_read_with_a_warning(encoding, titles):
    rows = [f"C{n},if,2,{one},return card.value <= 3" for n, one in enumerate(titles.split("|"))]
    parsed = read("\n".join(["id,kind,points,title,code", *rows]).encode(encoding))
    assert [card["title"] for card in parsed.valid_material()["actions"]] == titles.split("|")
    assert [warning.cause.code for warning in parsed.warnings] == ["deck_encoding_guessed"]


def test_padding_is_dropped_only_outside_quoted_cells():
    rows = '"Year 7" cards\nid,kind,points,title,code\nC1, "if" , 2,"a ""b"" , c" , return True\n'
    (entry,) = read(rows).valid_material()["actions"]
    assert (entry["title"], entry["code"]) == ('a "b" , c', "return True")


@pytest.mark.parametrize(
    "text",
    [
        TOML.replace("points", "Points").replace("[[actions]]", "[[Actions]]"),
        TOML.replace("= 2", "= 2.0").replace("= 6", '= "6"'),
        TOML.replace(" ", "\xa0"),
        TOML.replace('"', "”").replace("'", "’"),
    ],
)
def test_untidy_toml(text):
    assert read(text, "deck.toml").valid_material() == CLEAN


def test_the_content_tells_the_format_whatever_the_name():
    renamed = [(TOML, "deck.txt"), (TEXT, "deck.xlsx"), (TEXT, "deck.toml"), (workbook(), "d.csv")]
    assert [read(*file).valid_material() for file in renamed] == [CLEAN] * 4


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("return card.color in (“blue”, „green“)", BLUE),
        ('return card.colour in ("blue”, “green")', BLUE),
        ("return card.colour == ‘red’", "return card.colour == 'red'"),  # noqa: RUF001
        (f"\n  {BLUE}\u200b \r\n", BLUE),
        (RISING.replace("    ", "\t"), RISING),
        (RISING.replace("        ", "\t"), RISING),
        (RISING.replace("        ", "\t\t"), RISING),
        (RISING.replace(" ", "\xa0").replace("-", "–"), RISING),
        (RISING.replace("\n", "\\n"), RISING),
        *((code, code) for code in ['return "it’s a.color – b"  # “so”', 'return "say “hi”"']),
    ],
)
def test_pasted_code(typed, meant):
    kind = "for" if "cards" in typed else "condition"
    assert (
        read_mapping({"actions": [card(typed, kind)]}).valid_material()["actions"][0]["code"]
        == meant
    )


def test_a_tab_whose_width_changes_the_meaning_is_refused_at_its_line():
    code = "for card in cards:\n    if card.value:\n        pass\n\treturn True"
    (fault,) = read_mapping({"actions": [card(code, "for")]}).faults
    assert "Line 4: tabs and spaces are mixed" in str(fault.error())


@pytest.mark.parametrize(
    ("rows", "faults"),
    [
        ("C1,condition,1.000,return True", [(2, "deck_ambiguous_number")]),
        ("C1,condition,2.5,return True", [(2, "not_number")]),
        ("C1,condition,2,return card.value in (1, 2)", [(2, "deck_stray_cell")]),
        ("C1,condition,2,x = 1\nreturn x", [(3, "deck_lone_cell")]),
        ("C1,condition,2,x = 1\n,,,x += 1", [(3, "deck_lone_cell")]),
        ('C1,condition,2,"return card.colour == "red""', [(2, "deck_bad_quotes")]),
        ('C1,condition,2,"return True\nC2,switch,1,return 1', [(2, "deck_bad_quotes")]),
        ("C1,condition,2,return 1\nb3,number,5,", [(3, "missing_field")]),
        ("", [(None, "deck_no_cards")]),
    ],
)
def test_what_is_ambiguous_is_refused_at_its_row(rows, faults):
    assert found(read(f"id,kind,points,code\n{rows}").faults) == faults


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ("id,kind,code\nC1,for,return 1", "deck_no_column"),
        ("id,kind,points,code,Points\nC1,for,1,return 1,2", "deck_column_twice"),
        ("id,kind,points,code,copeis\nC1,for,1,return 1,2", "deck_column_misspelt"),
        ("C1,for,1,return 1", "deck_no_header"),
        (TEXT.encode() + "C2,for,1,1,Más,return 1".encode("cp1252"), "deck_mixed_encoding"),
        (b"\xd0\xcf\x11\xe0 an old Excel file", "deck_other_format"),
        (workbook()[:900], "deck_bad_workbook"),
        (TOML.replace("= 2", "= two"), "not_toml"),
        (" \n", "deck_empty_file"),
    ],
    ids=lambda value: value if isinstance(value, str) and " " not in value else "",
)
def test_a_file_of_the_wrong_shape_gives_no_deck(content, code):
    parsed = read(content)
    assert ([fault.cause.code for fault in parsed.faults], parsed.material) == ([code], None)


def test_every_fault_is_reported_with_its_row_or_line():
    rows = [["B3", "loop", "two", 1, "", "x = 1\nimport os"], FIRST, [], FIRST]
    parsed = read(csv_text([["A title"], HEADER, SECOND, *rows]))
    assert [(fault.location.row, fault.field) for fault in parsed.faults] == [
        *((4, field) for field in ("id", "kind", "points", "code")),
        (7, "id"),
    ]
    assert "Row 4: The code of Action Card B3 cannot be used. Line 2" in str(
        parsed.faults[3].error()
    )
    (fault,) = read(TOML.replace('"for"', '"loop"')).faults
    assert TOML.split("\n")[fault.location.line - 1 :][:2] == ["[[actions]]", 'id = "F1"']


@pytest.mark.parametrize(
    ("value", "code"),
    [
        (date(2025, 1, 2), "deck_cell_date"),
        ("=3+3", "deck_cell_formula"),
        ("#REF!", "deck_cell_error"),
    ],
)
def test_a_cell_that_the_spreadsheet_changed_is_a_fault(value, code):
    content = workbook(lambda sheet: sheet.cell(2, 4, value))
    assert found(read(content).faults) == [(2, code)]


def test_a_merged_cell_belongs_to_each_of_its_rows():
    deck = read(workbook(lambda sheet: sheet.merge_cells("D2:D3"))).valid_material()
    assert [entry["copies"] for entry in deck["actions"]] == [6, 6]


def test_sheets_with_a_header_make_one_deck_and_say_so():
    parsed = read(workbook(Notes=[["Read me"]], Ifs=[HEADER, FIRST], Loops=[HEADER, SECOND]))
    assert parsed.valid_material() == CLEAN
    assert parsed.warnings[0].cause.facts == {"sheets": ["Ifs", "Loops"]}


def test_whatever_is_left_out_gets_a_warning():
    assert found(read(csv_text(UNTIDY_ROWS["notes"])).warnings) == [(1, "deck_column_ignored")]
    skipped = found(read(csv_text(UNTIDY_ROWS["remarks"])).warnings)
    assert skipped == [(2, "deck_row_skipped"), (5, "deck_row_skipped")]
