"""Nicknames that look alike, blank ones, their order, and codes typed on any keyboard."""

# ruff: noqa: RUF001

import json

import pytest

from cobblekey.tables.codes import read_code
from cobblekey.tables.errors import Refusal
from cobblekey.tables.names import clean_name, name_key, name_order
from tests.classes.client import Class
from tests.server.harness import refusal, sql

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
WALES = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"
REAL = [
    *("José", "Jose", "Işık", "O'Neil", "Nguyễn", "李雷", "さくら", "ざくら", "민준", "Мария"),
    *("Νίκος", "محمد", "علی\u200cرضا", "שרה", "प्रिया", "ශ්\u200dරී", "น้ำ", "ᠰᠠᠷ\u180eᠠ"),
    *("👩\u200d🚀", "👍", "👍🏽", "❤\ufe0f", "1\ufe0f\u20e3", "🇪🇸", SCOTLAND, WALES),
]


def wide(text):
    return "".join(chr(ord(letter) + 0xFEE0) for letter in text)


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("Ana B", "Ana  B"),
        ("Ana B", "Ana\xa0B"),
        ("Ana B", "Ana\u3164B"),
        ("Ana", "A\u200dna"),
        ("Ana", "Ana\ufe0f"),
        ("Ana", "Ana \u200c"),
        ("Ana", "Ana\u2800"),
        ("Ana", wide("Ana")),
        ("Ana", "\u0410na"),
        ("Ana", "\U0001d400na"),
        ("Işık", "IŞIK"),
        ("İpek", "ipek"),
        ("José", "Jose\u0301"),
        ("O'Neil", "O\u2019Neil"),
        ("Νίκος", "ΝΊΚΟΣ"),
        ("サクラ", "ｻｸﾗ"),
    ],
)
def test_names_that_look_alike_are_one_name(name, twin):
    assert name_key(name) == name_key(clean_name(twin)) == name_key(twin)


@pytest.mark.parametrize(
    "name",
    ["\u3164", "\u2800\u2800", "\u115f\u1160", "\uffa0", "\ufe0f", "\u034f", "\u200c \u17b4"],
)
def test_a_name_with_nothing_to_see_is_empty(name):
    with pytest.raises(Refusal, match="type a name"):
        clean_name(name)


def test_real_names_and_emoji_stay_as_typed_and_apart():
    assert [clean_name(name) for name in REAL] == REAL
    assert len({name_key(name) for name in REAL}) == len(REAL)


def test_accents_and_case_do_not_move_a_name_to_the_end():
    ordered = ["Adam", "Águila", "ana", "Émile", "Eva", "Łucja", "Mia", "Øyvind", "Zorro", "李雷"]
    assert sorted(set(ordered), key=name_order) == ordered


def test_a_class_refuses_a_look_alike_and_lists_its_names_in_order(server):
    lesson, ordered = Class(server), ["Águila", "Işık", "Zorro"]
    for name in reversed(ordered):
        lesson.join(name)
    assert refusal(lesson.join("IŞIK")) == (409, "name_taken")
    path = f"/pupils/{lesson.number_of('Zorro')}/rename"
    refused = lesson.ask(path, lesson.key, {"name": "IŞIK"})
    assert (refusal(refused), "teacher" in refused.text) == ((409, "name_taken"), False)
    for name in reversed(ordered):
        lesson.teach("/readmit", {"pupil": lesson.number_of(name)})
    lists = [lesson.teach("/report")["pupils"], lesson.teach("/slips", {})["slips"]]
    for listed in [*lists, lesson.ask().json()["readmitted"]]:
        assert [one["name"] for one in listed] == ordered


def test_a_code_is_found_in_full_width_letters(server):
    assert read_code("cdfh\u30fc2345\u200b") == read_code("CDFH\u30002345") == "CDFH2345"
    lesson, table = Class(server), server.table()
    for code, page in ((lesson.code, "/c/"), (table.code, "/t/")):
        assert server.http.get(f"/api/codes/{wide(code)}").json() == {"path": page + code}
        assert f'data-code="{code}"' in server.http.get(page + wide(code)).text
    assert lesson.join("Ana", slip=wide(lesson.enrol("Ana")["Ana"].lower())).is_success


def test_a_class_stored_with_blank_and_look_alike_names_opens_whole(own_server):
    stored = ["Ana B", "Ana  B", "\u3164"]
    lesson = Class(own_server, len(stored))
    own_server.kill()
    for number, name in enumerate(stored):
        rename = "UPDATE class_events SET data = replace(data, :old, :new)"
        sql(own_server, rename, old=f'"Pupil {number}"', new=json.dumps(name))
    own_server.start()

    assert [lesson.me(name)["name"] for name in lesson.tokens] == stored
    for one in lesson.teach("/slips", {})["slips"]:
        lesson.join(one["name"], slip=one["slip"])
        assert lesson.me(one["name"])["name"] == one["name"]
    board = lesson.teach("/round", {"game": "league", "players": 4})
    [table] = board["round"]["tables"]
    assert sum(seat["pupil"] is not None for seat in table["seats"]) == 3
    lesson.teach(f"/pupils/{lesson.number_of('Ana  B')}/rename", {"name": "Ana C"})
    assert len(lesson.teach("/report")["pupils"]) == 3
