"""Decks as they are typed on the keyboards of other scripts."""

# ruff: noqa: RUF001

from pathlib import Path

import pytest

from cobblekey.decks.reader import read_file, read_mapping
from tests.decks.samples import card, read

INPUTS = Path(__file__).parent.parent / "inputs"
LOOP = "for c in cards:\n    if c.value:\n        return True"


def code_of(parsed):
    return parsed.valid_material()["actions"][0]["code"]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("fullwidth-bracket.csv", "return len(cards) == 2"),
        ("vietnamese.csv", "tổng = sum(c.value for c in cards)\nreturn tổng == 7"),
    ],
)
def test_the_samples_give_their_code(name, code):
    assert code_of(read_file(INPUTS / name)) == code


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ｒｅｔｕｒｎ　cards［０］．value　＞＝　３", "return cards[0].value >= 3"),
        ("return cards【0】。value in （1、2）", "return cards[0].value in (1,2)"),
        ("return cards[ー1].colour == ＂red＂", 'return cards[-1].colour == "red"'),
        ("return max(٣، ۴) == ४ + ๐٫٠", "return max(3, 4) == 4 + 0.0"),
        (
            "カード = cards  ＃ 全部（！）\nreturn カード",
            "カード = cards  # 全部（！）\nreturn カード",
        ),
        ("कि१ = १०\nकि1 = 2\nreturn कि१", "कि१ = 10\nकि1 = 2\nreturn कि१"),
        ('return "（１　٢）" == str（cards）', 'return "（１　٢）" == str(cards)'),
        (LOOP.replace(" ", "　"), LOOP),
        (LOOP.replace("        ", "　　　　"), LOOP),
    ],
)
def test_signs_and_digits_outside_strings_become_ascii(typed, meant):
    assert code_of(read_mapping({"actions": [card(typed, "for")]})) == meant


def test_wide_spaces_whose_width_changes_the_meaning_are_refused():
    code = "for c in cards:\n    if c.value:\n        pass\n　　　　return True"
    (fault,) = read_mapping({"actions": [card(code, "for")]}).faults
    assert "Line 4: wide and ordinary spaces are mixed" in str(fault.error())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("deck.csv", "id,kind,points（点）,title,code\nＬｏｗ,for,١٢,Ａ！,return True"),
        (
            "deck.toml",
            '[[actions]]\nid="Low"\nkind="for"\npoints　＝　１２\ntitle="Ａ！"\ncode="return True"',
        ),
    ],
)
def test_ids_and_numbers_become_ascii_and_a_title_does_not(name, text):
    first = read(text, name).valid_material()["actions"][0]
    assert (first["id"], first["points"], first["title"]) == ("Low", 12, "Ａ！")
