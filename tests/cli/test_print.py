import subprocess
import sys

import pytest
from typer.testing import CliRunner

from cobblekey.cli import app
from tests.printing.reading import pages

CSV = "id;kind;points;title;code\nK1;condition;2;Our own;return card.value == 6\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.csv").write_text(CSV, encoding="utf-8")
    (tmp_path / "bad.csv").write_text(CSV.replace("==", "==="), encoding="utf-8")
    return tmp_path


def printed(folder, line):
    result = CliRunner().invoke(app, ["print", *line.split(), "--output", "out.pdf"])
    assert result.exit_code == 0, result.output
    return pages((folder / "out.pdf").read_bytes())


def test_a_game_needs_no_other_option(folder):
    rules = printed(folder, "codinca")[0]
    assert "How to play Codinca" in rules.text
    assert round(rules.width) == 210


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "toml"])
def test_a_deck_file_of_any_format_is_printed(folder, suffix):
    CliRunner().invoke(app, ["deck", "convert", "mine.csv", f"deck.{suffix}"])
    options = "--paper Letter --low-ink --no-backs --language es"
    leaves = printed(folder, f"league --deck deck.{suffix} {options}")
    assert (len(leaves), round(leaves[0].width)) == (10, 216)
    assert "return card.value == 6" in leaves[-1].text
    assert "Condición" in leaves[-1].text


def test_cards_can_carry_their_code_only(folder):
    header = "id;kind;points;title;face;code\n"
    row = "K1;condition;2;Our own;just sixes;return card.value == 6\n"
    (folder / "faced.csv").write_text(header + row, encoding="utf-8")
    line = "cobble --deck faced.csv --no-backs"
    full, bare = (printed(folder, line + flag)[-1].text for flag in ("", " --code-only"))
    parts = ("Our own", "just sixes", "K1", "return card.value == 6")
    assert [part in full for part in parts] == [True, True, True, True]
    assert [part in bare for part in parts] == [False, False, True, True]


def test_worksheets_carry_their_seed(folder):
    key = printed(folder, "cobble --worksheets --puzzles 2 --seed 77 --level 2 --topic sets")[-1]
    assert "Set 77" in key.text
    assert key.text.count("?level=2&topic=sets") == 2


def test_writing_exercises_need_no_game(folder):
    key = printed(folder, "--writing Totals --puzzles 3 --seed 77")[-1]
    assert "Set 77" in key.text
    assert key.text.count("?unit=totals") == 3


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("chess -o out.pdf", "cobble, league, codinca"),
        ("-o out.pdf", "Name a game"),
        ("-o out.pdf --writing knitting", "equals, comparisons"),
        ("cobble -o out.pdf --writing totals", "takes no game"),
        ("cobble -o out.pdf --paper a3", "a4, letter"),
        ("cobble -o out.pdf --seed 1", "go with --worksheets"),
        ("cobble -o out.pdf --worksheets --deck mine.csv", "take no deck"),
        ("cobble -o out.pdf --deck bad.csv", "Row 2"),
        ("cobble -o out.pdf --deck none.csv", "none.csv"),
        ("codinca -o out.pdf --data mine.csv", "Codinca"),
        ("codinca -o nowhere/out.pdf", "Cannot write"),
        ("cobble -o mine.csv --deck mine.csv", "is the deck itself"),
    ],
)
def test_bad_input_gets_a_reason_and_writes_nothing(folder, line, reason):
    command = [sys.executable, "-X", "utf8", "-m", "cobblekey", "print", *line.split()]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode != 0
    assert reason in done.stderr
    assert "Traceback" not in done.stderr
    assert not (folder / "out.pdf").exists()
    assert (folder / "mine.csv").read_text(encoding="utf-8") == CSV
