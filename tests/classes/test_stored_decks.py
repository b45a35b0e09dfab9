"""The decks that a class keeps, and the table of the database that holds them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import sqlalchemy as sa

from cobblekey.server.classes.decks import MAX_DECKS
from cobblekey.server.storage.backup import _copy, back_up, restore
from cobblekey.server.storage.database import locate, migrate
from tests.classes.client import Class
from tests.classes.test_hand_in import ADA, BIG, approve, cards_dealt
from tests.server.harness import refusal, sql

pytestmark = pytest.mark.slow

RELEASED = Path(__file__).parents[1] / "released/1/games.sqlite"
ROUND = {"game": "cobble", "players": 2}


def deck(title="Own"):
    card = {"kind": "condition", "points": 1, "copies": 20, "title": title, "code": "return True"}
    return {"actions": [card | {"id": "A"}, card | {"id": "B"}]}


def add(lesson, name, material):
    return lesson.teach("/decks", {"name": name, "material": material})["added"]


def test_no_two_of_a_classs_decks_look_alike_and_a_repeat_is_kept_once(server):
    lesson = Class(server)
    first = add(lesson, "My loops", deck())
    assert add(lesson, "My loops", deck()) == first
    add(lesson, "my  loops", deck("Second"))
    add(lesson, "\uff2dy\u00a0loops", deck("Third"))
    names = [one["name"] for one in lesson.teach("/decks")["decks"]]
    assert names == ["My loops", "my loops (2)", "\uff2dy loops (3)"]


def test_a_stored_deck_is_dealt_and_its_games_outlast_it(server):
    lesson = Class(server, 2)
    stored = add(lesson, "Loops", deck())["id"]
    lesson.teach("/round", ROUND | {"deck_id": stored})
    assert lesson.ask(f"/decks/{stored}", lesson.key, method="DELETE").json()["decks"] == []
    gone = lesson.ask("/round", lesson.key, ROUND | {"deck_id": stored})
    assert refusal(gone) == (404, "no_such_class_deck")
    assert cards_dealt(lesson) == {("Own", None)}


def test_a_deck_is_only_for_its_own_teacher_and_game(server):
    lesson, other = Class(server, 2), Class(server)
    cards = add(lesson, "Loops", deck())["id"]
    tiles = add(lesson, "Traps", server.http.get("/api/decks/standard").json()["codinca"])["id"]
    assert lesson.ask(f"/decks/{cards}", lesson.tokens[ADA]).status_code == 403
    assert refusal(other.ask(f"/decks/{cards}", other.key)) == (404, "no_such_class_deck")
    for more, code in [
        ({"deck_id": tiles}, "class_deck_other_game"),
        ({"deck_id": cards, "unit": "if-else"}, "deck_id_goes_alone"),
    ]:
        assert refusal(lesson.ask("/round", lesson.key, ROUND | more)) == (422, code)
    lesson.teach("/round", {"game": "codinca", "players": 2, "deck_id": tiles})


def test_a_faulty_or_unnamed_deck_or_one_too_many_is_refused(server):
    lesson = Class(server)

    def refused(name, material):
        return refusal(lesson.ask("/decks", lesson.key, {"name": name, "material": material}))

    assert refused(" ", deck()) == (422, "class_deck_unnamed")
    assert refused("Broken", {"actions": [{"id": "A", "code": "return ("}]})[0] == 422
    for number in range(MAX_DECKS):
        add(lesson, f"Deck {number}", deck())
    assert refused("One more", deck()) == (409, "class_decks_full")


def test_a_released_database_gains_decks_which_are_backed_up_and_deleted_with_their_class(
    start_server, database, tmp_path
):
    # A restore would upgrade the copy that it reads, and leave the server nothing to upgrade.
    old = locate(str(shutil.copy(RELEASED, tmp_path / "old.db"))).engine()
    if "://" not in database:
        Path(database).parent.mkdir()
    engine = locate(database).engine()
    with old.connect() as source, engine.begin() as target:
        migrate(target, "cobblekey_2")
        _copy(source, "old", target)
        assert not sa.inspect(target).has_table("class_decks")
        before = target.scalar(sa.text("SELECT count(*) FROM class_events"))
    old.dispose()
    engine.dispose()
    back_up(database, tmp_path / "before.db")

    server = start_server(database=database)
    assert sql(server, "SELECT count(*) FROM class_events") == [(before,)]
    [(code,)] = sql(server, "SELECT code FROM classes")
    lesson = Class(server, 2)
    stored = add(lesson, "Zebra", deck("Quagga"))["id"]
    approve(lesson, ADA, BIG)
    paths = ["/decks", f"/decks/{stored}", "/handed-in", "/decks/class"]
    answers = [lesson.teach(path) for path in paths]
    back_up(database, tmp_path / "after.db")
    lesson.ask("", lesson.key, method="DELETE").raise_for_status()
    assert sql(server, "SELECT count(*) FROM class_decks") == [(0,)]
    server.kill()
    if "://" not in database:
        assert not any(b"Quagga" in file.read_bytes() for file in Path(database).parent.iterdir())

    restore(tmp_path / "after.db", database, replace=True)
    server.start()
    assert [lesson.teach(path) for path in paths] == answers
    assert server.http.get(f"/api/classes/{code}").is_success
    server.kill()

    with closing(sqlite3.connect(tmp_path / "before.db")) as backup:
        assert not backup.execute(
            "SELECT 1 FROM sqlite_master WHERE name = 'class_decks'"
        ).fetchall()
    restore(tmp_path / "before.db", database, replace=True)
    assert sql(server, "SELECT count(*) FROM class_decks") == [(0,)]
    assert sql(server, "SELECT count(*) FROM class_events") == [(before,)]
