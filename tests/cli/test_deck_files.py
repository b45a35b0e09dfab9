import json

from typer.testing import CliRunner

from cobblekey.cli import app
from cobblekey.decks.reader import read_file
from tests.decks.samples import CLEAN, HEADER, ROWS, csv_text


def deck(*arguments):
    return CliRunner().invoke(app, ["deck", *map(str, arguments)])


def saved(folder, rows=ROWS):
    path = folder / "deck.csv"
    path.write_bytes(csv_text([HEADER, *rows]).encode())
    return path


def test_check_prints_the_deck_as_read_and_warns_on_standard_error(tmp_path):
    result = deck("check", saved(tmp_path), "--json")
    assert (result.exit_code, json.loads(result.stdout)["actions"]) == (0, CLEAN["actions"])
    assert "Warning: The deck is too small for 3 or more players" in result.stderr


def test_check_gives_odds_and_suggests_points(tmp_path):
    printed = deck("check", saved(tmp_path), "--odds").stdout
    assert "C1: solved by 90.1% of hands. Points: 2. Suggested: 1." in printed


def test_check_fails_with_every_fault(tmp_path):
    result = deck("check", saved(tmp_path, ROWS * 2), "--json")
    assert result.exit_code == 1
    assert [line[:13] for line in result.stderr.splitlines()] == ["Fault: Row 4:", "Fault: Row 5:"]
    assert [fault["row"] for fault in json.loads(result.stdout)["faults"]] == [4, 5]
    assert "cannot be opened" in deck("check", tmp_path).stderr


def test_convert_replaces_a_file_only_when_told_to(tmp_path):
    source, target = saved(tmp_path), tmp_path / "deck.XLSX"
    target.write_bytes(b"precious")
    assert "exists already" in str(deck("convert", source, target).exception)
    assert target.read_bytes() == b"precious"
    assert deck("convert", source, target, "--force").exit_code == 0
    assert read_file(target).valid_material() == CLEAN
    assert "must end in" in str(deck("convert", source, tmp_path / "deck.pdf").exception)
