"""No file crashes a reader, and a huge one is refused before it is all unpacked."""

import json
import struct
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cobblekey.core.messages import languages
from cobblekey.decks.formats.package import MAX_UNPACKED
from cobblekey.decks.reader import read_mapping
from cobblekey.decks.writer import FORMATS, write
from cobblekey.games import GAMES
from cobblekey.games.codinca.material import standard
from tests.decks.samples import CLEAN, HEADER, ROWS, card, csv_text, read, repacked, workbook

fuzz = settings(derandomize=True, max_examples=200, deadline=None)
SHEET = "xl/worksheets/sheet1.xml"
BOOK = workbook()
TEMPLE = standard().to_json()
TEXTS = [write(deck, file_format) for deck in (CLEAN, TEMPLE) for file_format in ("toml", "csv")]
PIECES = st.binary(max_size=3) | st.sampled_from(
    [each.encode() for each in [*"\"',;\t\r\n\\[]{}=.#<>“’\xa0", "'''", "9" * 30, "nan", "-1"]]
)
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 6), PIECES), min_size=1, max_size=4)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=6),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=5,
)


def edited(content, edits):
    for where, cut, piece in edits:
        at = int(where * len(content))
        content = content[:at] + piece + content[at + cut :]
    return content


def assert_valid_or_explained(parsed):
    for diagnostic in parsed.faults + parsed.warnings:
        for language in languages():
            assert diagnostic.to_json(language)["message"].encode()
    assert parsed.faults or parsed.material
    if parsed.material:
        assert json.dumps(parsed.material, allow_nan=False)
        assert all(write(parsed.material, file_format) for file_format in ("toml", "csv"))
    if not parsed.faults:
        game = GAMES["codinca" if parsed.kind == "codinca" else "cobble"]
        assert game.set_up(2, {}, parsed.material)
        assert read_mapping(parsed.material).valid_material() == parsed.material


@fuzz
@given(st.sampled_from(TEXTS), EDITS, st.sampled_from(FORMATS))
def test_damaged_text(content, edits, file_format):
    assert_valid_or_explained(read(edited(content, edits), f"deck.{file_format}"))


@fuzz
@given(st.sampled_from([None, SHEET, SHEET, "xl/workbook.xml", "xl/styles.xml"]), EDITS)
def test_damaged_workbooks(part, edits):
    content = repacked(BOOK, part, lambda xml: edited(xml, edits)) if part else edited(BOOK, edits)
    assert_valid_or_explained(read(content))


@fuzz
@given(st.binary(max_size=60))
def test_any_bytes(content):
    assert_valid_or_explained(read(content))


@fuzz
@given(st.data(), st.sampled_from([CLEAN, TEMPLE]), VALUES)
def test_any_value_in_any_field(data, deck, value):
    table = deck = json.loads(json.dumps(deck))
    while True:
        key = data.draw(st.sampled_from(list(table if type(table) is dict else range(len(table)))))
        if not (
            isinstance(table[key], dict | list) and table[key] and data.draw(st.integers(0, 3))
        ):
            break
        table = table[key]
    table[key] = value
    assert_valid_or_explained(read_mapping(deck))


@fuzz
@given(st.sampled_from([row[-1] for row in ROWS]), EDITS)
def test_damaged_code(code, edits):
    typed = edited(code.encode(), edits).decode(errors="replace")
    kind = "for" if "cards" in code else "condition"
    assert_valid_or_explained(read_mapping({"actions": [card(typed, kind)]}))


def with_rows(xml):
    return repacked(BOOK, SHEET, lambda old: old.replace(b"</sheetData>", xml + b"</sheetData>"))


def understated(content):
    """The zip's directory claims that every part is small."""
    head, *entries = content.split(b"PK\x01\x02")
    small = struct.pack("<I", 100)
    return b"PK\x01\x02".join([head, *(entry[:20] + small + entry[24:] for entry in entries)])


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: with_rows(b" " * 50_000_000), "deck_workbook_too_large"),
        (lambda: with_rows(b"<row/>" * 1_000_000), "deck_workbook_too_large"),
        (lambda: understated(with_rows(b" " * 50_000_000)), "deck_bad_workbook"),
    ],
)
def test_a_zip_bomb_is_never_unpacked_whole(monkeypatch, make, code):
    content = make()
    sizes = []
    read_part = zipfile.ZipExtFile.read

    def counted(part, size=-1):
        unpacked = read_part(part, size)
        sizes.append(len(unpacked))
        return unpacked

    monkeypatch.setattr(zipfile.ZipExtFile, "read", counted)
    assert [fault.cause.code for fault in read(content).faults] == [code]
    assert sum(sizes) < MAX_UNPACKED + 100_000 and max(sizes, default=0) < 100_000


ENTITIES = b'<!DOCTYPE a [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><worksheet'
HUGE = {
    "file_too_large": lambda: b"," * 2_000_001,
    "deck_too_many_rows": lambda: csv_text([HEADER, *ROWS * 3000]),
    "deck_too_many_columns": lambda: with_rows(b'<row r="9"><c r="XFD9"><v>1</v></c></row>'),
    "deck_workbook_too_large": lambda: with_rows(b'<row r="999999999999"/>'),
    "deck_bad_workbook": lambda: repacked(
        BOOK, SHEET, lambda x: x.replace(b"<worksheet", ENTITIES)
    ),
    "deck_too_much_code": lambda: csv_text([HEADER, *[[*ROWS[0][:-1], "x" * 3000]] * 100]),
    "deck_cell_too_long": lambda: csv_text([HEADER, *ROWS, ["x" * 200_000]]),
    "deck_toml_too_deep": lambda: "[[actions]]\n" + 'a."!".' * 200_000 + "a = 1",
}


@pytest.mark.parametrize("code", HUGE)
def test_each_limit_names_itself(code):
    assert [fault.cause.code for fault in read(HUGE[code]()).faults] == [code]


def test_a_sheet_that_is_only_formatted_to_its_last_row_is_read():
    assert (
        read(with_rows(b'<row r="1048576"><c r="XFD1048576" s="0"/></row>')).valid_material()
        == CLEAN
    )
