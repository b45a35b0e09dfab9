"""Class lists as school systems export them, and slips printed before the first lesson."""

from base64 import b64encode

import pytest

from cobblekey.core.errors import BadSetup
from cobblekey.decks.sheets import xlsx_bytes
from cobblekey.server.classes.class_list.preview import ListSource, preview
from tests.classes.client import Class
from tests.server.harness import refusal

EXPORT = """Hill School
Class list: 7B Computing,,,

UPN,Legal Surname,Legal Forename,Preferred Name,Gender,DOB
A100,Brown,Samuel,Sam,M,02/03/2015
A101,Núñez,ÁGUILA,,F,04/05/2015
A102,King,Samantha,Sam King,F,#N/A
Total: 3,,,,,
"""
SUGGESTED = ["Sam B", "Águila", "Sam K"]


def read(source, in_class=(), **choices):
    if isinstance(source, bytes):
        return preview(ListSource("", b64encode(source).decode(), **choices), in_class, 200, "en")
    return preview(ListSource(source, **choices), in_class, 200, "en")


def names(source, **choices):
    return [one["name"] for one in read(source, **choices)["pupils"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_an_export_reads_the_same_however_it_was_saved(encoding, separator):
    assert names(EXPORT.replace(",", separator).replace("\n", "\r\n").encode(encoding)) == SUGGESTED


@pytest.mark.parametrize(
    "text",
    [
        "Ana\nBen\n\nCara\n",
        "Ana, Ben, Cara",
        "1. Ana Ruiz\n2. Ben de la Mare\n3) Cara O'Neil <cara@example.org>",
        "Year 7 Computing\nRuiz, Ana\nde la Mare, Ben\nO'Neil, Cara",
        "Name\nRuiz, Ana\nMare, Ben\nO'Neil, Cara",
        "RUIZ Ana\nDE LA MARE Ben\nCara O'NEIL",
        "17\tRuiz\tAna\tF\t7B\n18\tMare\tBen\tM\t7B\n19\tO'Neil\tCara\tF\t7B",
        "Ruiz, Ana\tRed\nMare, Ben\tBlue\nO'Neil, Cara\tRed",
        'Student Name,Tutor Name\n"Ruiz, Ana",Lee\n"Mare, Ben",Lee\n"O\'Neil, Cara",Lee',
        "Surname, Forename;Reg\nRuiz, Ana;7B\nMare, Ben;7B\nO'Neil, Cara;7B",
        "Surname;Forename\nRuiz;Ana\nMare;Ben\nSurname;Forename\nO'Neil;Cara",
        "Nº;Nombre;Apellido 1;Apellido 2\n1;ANA;RUIZ;GIL\n2;BEN;MAR;PAZ\n3;CARA;SOL;REY",
        "Alumno/a;Grupo\nRuiz Gil, Ana;1A\nMar Paz, Ben;1A\nSol Rey, Cara;1A",
        "Name;Vorname\nRuiz;Ana\nMare;Ben\nSol;Cara",
        "Last,First\nRuiz,Ana\nMare,Ben\nSol,Cara",
        'Name,Surname\nAna Ruiz,Ruiz\n"Mare, Ben",Mare\nCara.,Sol',
        "Nickname\nAna\nBen\nCara",
    ],
)
def test_only_first_names_are_suggested(text):
    assert names(text) == ["Ana", "Ben", "Cara"]


def test_a_word_that_may_be_a_title_or_heading_is_still_a_surname():
    listed = "Surname,Forename\nChild,Ana\nList,Ben\nPage,Cara\nClass,Dev"
    assert names(listed) == ["Ana", "Ben", "Cara", "Dev"]
    assert names("Child, Ana\nList, Ben\nLast, Cara") == ["Ana", "Ben", "Cara"]


def test_what_is_left_out_is_shown():
    assert read(EXPORT)["left_out"] == ["Total: 3"]


def test_the_teacher_says_which_name_comes_first_only_where_the_list_does_not():
    assert read(EXPORT)["surname_first"] is None
    assert read("Ruiz Ana\n山田 太郎")["surname_first"] is False
    assert names("Ruiz Ana\n山田 太郎", surname_first=True) == ["Ana", "太郎"]
    assert read("Ana\tRuiz\nBen\tMare")["surname_first"] is True
    assert names("Ana\tRuiz\nBen\tMare", surname_first=False) == ["Ana", "Ben"]


def test_namesakes_get_an_initial_and_never_more_of_a_surname():
    listed = "Sam Brown\nSam Black\nSAM KING\nSam\nTJ\nJo B"
    assert names(listed) == ["Sam B", "Sam B 2", "Sam K", "Sam", "TJ", "Jo B"]


def test_a_list_read_again_points_out_who_is_in_the_class():
    again = read(EXPORT + "A103,Ito,Ken,,M,\n", SUGGESTED)["pupils"]
    assert [one["like"] for one in again] == [*SUGGESTED, None]
    assert not {one["name"] for one in again} & set(SUGGESTED)


def test_a_workbook_is_read_whole_a_sheet_at_a_time():
    long = [[f"Ruiz, {a}{b}"] for a in "ABCDEFGH" for b in "aeiouyrl"]
    export = [line.split(",") for line in EXPORT.splitlines()]
    book = xlsx_bytes({"Notes": [["Printed on Monday"]], "7B": export, "7C": long})
    assert (names(book), read(book)["sheets"]) == (SUGGESTED, ["Notes", "7B", "7C"])
    assert len(names(book, sheet="7C")) == 64


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (" \n", "No names"),
        ("1,2\n3,4", "No names"),
        ("Surname,Form\nRuiz,7B", "none of first names"),
        ("Forename,Form\nAna,7B\n#REF!,7B", "A3"),
        ('Ana\n"Ben\nCara', "Row 2"),
        ("Ana\n" * 201, "201 names"),
        (b"\xd0\xcf\x11\xe0", "Save it as xlsx"),
        (b"Name\nAna\0\nBen\nCara\n\n", "not text"),
        (b"<html><table><tr><td>Ana", "Save it as xlsx"),
    ],
)
def test_a_list_that_cannot_be_read_says_why(source, words):
    with pytest.raises(BadSetup, match=words):
        read(source)


def test_pupils_are_added_all_or_none(server):
    lesson = Class(server, 1)
    for listed, code in [
        (["Ana", "PUPIL  0"], "name_in_class"),
        (["Ana", "Ben", "ana"], "name_twice"),
        (["Ana", "\u3164"], "name_empty"),
        ([f"P{number}" for number in range(200)], "class_full"),
    ]:
        assert refusal(lesson.ask("/pupils", lesson.key, {"names": listed}))[1] == code
    assert len(lesson.teach("/dashboard")["pupils"]) == 1


def test_a_new_slip_ends_only_that_pupils_older_one(server):
    lesson = Class(server)
    first = lesson.enrol("Ana", "Ben")
    late = lesson.enrol("Cara")
    [again] = lesson.teach("/slips", {"pupils": [lesson.number_of("Ana")]})["slips"]
    assert refusal(lesson.join("Ana", slip=first["Ana"])) == (403, "slip_wrong")
    for name, slip in (first | late | {"Ana": again["slip"]}).items():
        lesson.join(name, slip=slip)
        assert lesson.me(name)["name"] == name


def test_a_slip_typed_as_a_nickname_lets_its_pupil_in(server):
    lesson = Class(server)
    slip = lesson.enrol("Ana")["Ana"]
    lesson.join(slip)
    assert lesson.me(slip)["name"] == "Ana"


def test_slips_work_after_a_restart_and_nothing_but_nicknames_is_stored(own_server):
    lesson = Class(own_server)
    found = lesson.teach("/list", {"content": b64encode(EXPORT.encode()).decode()})
    slips = lesson.enrol(*(one["name"] for one in found["pupils"]))
    assert list(slips) == ["Águila", "Sam B", "Sam K"]
    board = lesson.teach("/lock", {"locked": True})
    assert (board["lessons"], any(one["present"] for one in board["pupils"])) == (0, False)
    assert refusal(lesson.ask("/me", "none")) == (401, "not_in_class")
    own_server.restart()
    for name, slip in slips.items():
        lesson.join(name, slip=slip)
        assert lesson.me(name)["name"] == name
    files = [
        file for file in own_server.database.parent.glob("games.db*") if file.suffix != ".lock"
    ]
    stored = b"".join(file.read_bytes() for file in files) + own_server.output.encode()
    assert b"Sam B" in stored
    assert not [word for word in (b"Brown", b"King", b"A100", b"/2015") if word in stored]
