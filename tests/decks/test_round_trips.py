import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

import cobblekey
from cobblekey.cards.deck import read_deck, standard_deck
from cobblekey.cards.standard import standard_file
from cobblekey.decks.formats.xlsx import read_xlsx
from cobblekey.decks.games import DECK_NEEDS
from cobblekey.decks.reader import read_mapping
from cobblekey.decks.sheets import csv_bytes, unescape_text, xlsx_bytes
from cobblekey.decks.writer import FORMATS, write
from cobblekey.games.codinca.material import standard
from tests.decks.samples import CLEAN, HEADER, ROWS, card, csv_text, found, read

each_format = pytest.mark.parametrize("file_format", FORMATS)
FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "'=1", "''=1"]
WORDS = st.text("aé7 =+-@'\"|,;\\#_x0\x01\x7f😀", max_size=8) | st.sampled_from(FORMULAS)
TEMPLE = standard().to_json()


@each_format
def test_the_standard_sets_read_back_the_same(file_format):
    deck = read(write(read_mapping(standard_file()).valid_material(), file_format)).valid_material()
    assert read_deck(deck).to_json() == standard_deck().to_json()
    assert read(write(TEMPLE, file_format)).valid_material() == TEMPLE


@each_format
@settings(derandomize=True, max_examples=40, deadline=None)
@given(WORDS, WORDS, st.lists(WORDS, max_size=2), st.integers(0, 9), st.integers(0, 9))
def test_any_words_and_counts_read_back_the_same(file_format, name, title, face, copies, points):
    entry = card(f"'''A note'''\nreturn 1  # {title!r}", title=title, face=face, copies=copies)
    numbers = {"copies": copies, "asterisk_points": points, "counts": {"r7": points}}
    deck = read_mapping({"name": name, "numbers": numbers, "actions": [entry]}).valid_material()
    assert read(write(deck, file_format)).valid_material() == deck


@each_format
def test_a_draft_with_faults_can_be_saved_and_opened(file_format):
    draft = read_mapping({"actions": [card("return (", points="two")]}).material
    parsed = read(write(draft, file_format))
    assert [fault.field for fault in parsed.faults] == ["points", "code"]
    assert parsed.material["actions"][0]["points"] == "two"
    assert parsed.material["actions"][0]["code"].strip() == "return ("


def test_no_text_becomes_a_formula():
    texts = [*FORMULAS, "#REF!", "a\x01b", "_x0041_"]
    content = xlsx_bytes({"A/B": [[*texts, -1]]})
    cells = load_workbook(io.BytesIO(content)).active[1]
    assert [cell.data_type for cell in cells] == ["s"] * len(texts) + ["n"]
    assert read_xlsx(content)[0].rows == [(1, [*texts, -1])]
    written = csv_bytes([[*FORMULAS, -1]]).decode("utf-8-sig").rstrip().split(",")
    assert written == [*(f"'{text}" for text in FORMULAS), "-1"]
    assert [unescape_text(cell) for cell in written[:-1]] == FORMULAS


@each_format
def test_a_game_takes_any_format_and_outlasts_its_file(tmp_path, file_format):
    path = tmp_path / f"deck.{file_format}"
    path.write_bytes(write(CLEAN, file_format))
    state = cobblekey.new_game("cobble", seed=1, deck=path)
    assert state.record() == cobblekey.new_game("cobble", seed=1, deck=CLEAN).record()
    path.write_bytes(write(TEMPLE | {"layout": TEMPLE["layout"][::-1]}, file_format))
    assert cobblekey.from_record(state.record()).legal_moves() == state.legal_moves()
    played = cobblekey.new_game("codinca", data=str(path)).record()["material"]
    assert played["layout"] == TEMPLE["layout"][::-1]
    with pytest.raises(cobblekey.BadSetup, match="another game"):
        cobblekey.new_game("league", deck=path)


def test_a_game_passes_on_the_readers_faults_and_warnings(tmp_path):
    path = tmp_path / "deck.csv"
    path.write_bytes(csv_text().encode("cp1252"))
    with pytest.warns(UserWarning, match="read as cp1252"):
        cobblekey.new_game("cobble", deck=path)
    path.write_bytes(csv_text([HEADER, *ROWS, *ROWS]).encode())
    with pytest.raises(cobblekey.BadSetup, match=r"Row 4: .* used twice.* 1 more fault"):
        cobblekey.new_game("cobble", deck=path)


def test_codinca_rows_are_tidied_and_each_fault_has_its_row():
    text = "Kind;ID;Pattern\nLayout;;EfAA Eafw aewF WWeF\nLINE;;g g s s\nTrap;t1;g… ssss gggg ….\n"
    data = read(text).valid_material()
    assert (data["layout"], data["keys"]["line"]) == (TEMPLE["layout"], ["GGSS"])
    assert data["traps"] == {"T1": ["G...", "SSSS", "GGGG", "...."]}
    assert found(read(f"{text}line;;SSGG\ntrap;T2;GGGG\nblock;;GXGG").faults) == [
        (5, "codinca_same_key"),
        (6, "wrong_length"),
        (7, "codinca_faces"),
    ]


def test_a_game_with_no_kind_of_deck_takes_no_file(tmp_path, monkeypatch):
    monkeypatch.delitem(DECK_NEEDS, "league")
    path = tmp_path / "deck.csv"
    path.write_bytes(write(CLEAN, "csv"))
    with pytest.raises(cobblekey.BadSetup, match="“league” takes no deck file"):
        cobblekey.new_game("league", deck=path)


def test_codinca_rows_with_no_layout_give_no_draft():
    parsed = read("kind,id,pattern\nline,,GGSS\nline,,SSGG")
    assert found(parsed.faults) == [(None, "missing_field"), (3, "codinca_same_key")]
    assert parsed.material is None
