"""Access to a class and all its tables ends, and begins, everywhere at once."""

import sqlite3
from contextlib import closing

import pytest

from tests.classes.client import Class
from tests.server.harness import heard, refusal, until

PAIRS = {"game": "cobble", "players": 2}


def seated(server):
    lesson = Class(server)
    slips = lesson.enrol("Ana", "Ben")
    for name, slip in slips.items():
        lesson.join(name, slip=slip)
    lesson.teach("/round", PAIRS)
    [table] = lesson.tables()
    return lesson, table, slips


def tap(lesson, name, holding=None):
    return lesson.ask("/join", holding, {"pupil": lesson.number_of(name)})


@pytest.mark.parametrize("later_rounds", [0, 1])
def test_a_finished_table_opens_to_the_classs_tokens_of_today(server, later_rounds):
    lesson, table, slips = seated(server)
    seat = lesson.me("Ana")["table"]["seat"]
    lesson.teach("/orders", {"order": "end"})
    for _ in range(later_rounds):
        lesson.teach("/round", PAIRS)
    old = [*lesson.tokens.values(), lesson.key]
    lesson.join("Ana", slip=slips["Ana"])
    lesson.join("Cara")
    lesson.teach(f"/pupils/{lesson.number_of('Ben')}/remove", {})
    lesson.key = lesson.ask("/key", None, {}).json()["key"]
    for path in ("", "/record", "/cards"):
        for token in [*old, lesson.tokens["Cara"]]:
            assert table.ask(path, token).status_code == 404
        for token in (lesson.tokens["Ana"], lesson.key):
            assert table.ask(path, token).status_code == 200
    assert table.look(lesson.tokens["Ana"])["seat"] == seat


@pytest.mark.slow
def test_a_socket_at_a_finished_table_ends_with_its_token(server):
    lesson, table, slips = seated(server)
    lesson.teach("/orders", {"order": "end"})
    with table.live(lesson.tokens["Ana"]) as socket:
        assert heard(socket)["type"] == "table"
        lesson.join("Ana", slip=slips["Ana"])
        assert heard(socket)["error"]["code"] == "token_wrong"


def test_signing_out_ends_a_token_but_keeps_the_seat(server):
    lesson, table, slips = seated(server)
    old = lesson.tokens["Ana"]
    assert lesson.ask("/me/sign-out", old, {}).is_success
    assert (lesson.ask("/me", old).status_code, table.ask("", old).status_code) == (401, 404)
    assert table.look(lesson.key)["status"] == "playing"
    lesson.join("Ana", slip=slips["Ana"])
    assert table.look(lesson.tokens["Ana"])["view"]["hand"]


def test_a_pupil_who_is_in_cannot_pick_a_second_name(server):
    lesson, _, _ = seated(server)
    ana = lesson.tokens["Ana"]
    lesson.teach("/readmit", {"pupil": lesson.number_of("Ben")})
    assert refusal(tap(lesson, "Ben", ana)) == (403, "device_in_class")
    lesson.ask("/me/sign-out", ana, {})
    assert refusal(tap(lesson, "Ben", ana)) == (403, "device_in_class")
    assert lesson.me("Ben")["name"] == "Ben"
    # The teacher can see that Ben has taken over her device.
    lesson.teach("/readmit", {"pupil": lesson.number_of("Ben")})
    assert tap(lesson, "Ben", ana).is_success


def test_a_private_window_waits_for_the_teacher_and_cannot_lock_a_names_owner_out(server):
    lesson, _, _ = seated(server)
    ben = lesson.number_of("Ben")

    def tap_on(device):
        url, key = f"/api/classes/{lesson.code}/join", {"Idempotency-Key": device * 32}
        return server.http.post(url, json={"pupil": ben}, headers=key)

    lesson.teach("/readmit", {"pupil": ben, "confirm": True})
    numbers = [tap_on(device).json()["error"]["facts"]["number"] for device in "aba"]
    assert numbers[0] == numbers[2] != numbers[1]
    claims = lesson.teach("/dashboard")["pupils"][1]["claims"]
    assert claims == [{"number": number, "accepted": False} for number in numbers[:2]]
    accept = f"/pupils/{ben}/claims/{numbers[1]}"
    assert refusal(lesson.ask(accept, lesson.tokens["Ana"], {})) == (403, "teacher_only")
    assert refusal(lesson.ask(f"/pupils/{ben}/claims/7", lesson.key, {})) == (404, "claim_gone")
    lesson.teach(accept, {})
    assert refusal(tap_on("a")) == (409, "awaiting_teacher")
    lesson.tokens["Ben"] = tap_on("b").json()["token"]
    assert tap_on("b").json()["token"] == lesson.tokens["Ben"]
    assert refusal(tap_on("a")) == (409, "name_claimed")
    assert lesson.me("Ben")["name"] == "Ben"


def test_a_finished_table_shows_no_nickname_that_was_changed_or_removed(server):
    lesson, table, _ = seated(server)
    lesson.teach("/orders", {"order": "end"})
    lesson.teach(f"/pupils/{lesson.number_of('Ana')}/rename", {"name": "Cara"})
    lesson.teach(f"/pupils/{lesson.number_of('Ben')}/remove", {})
    shown = table.look(lesson.tokens["Ana"])
    assert {seat["name"] for seat in shown["seats"]} == {"Cara", "—"}
    assert shown["is_over"]
    assert table.look(lesson.key)["version"] == shown["version"]


def test_a_slip_takes_a_name_back_from_whoever_picked_it(server):
    lesson, table, slips = seated(server)
    lesson.teach("/readmit", {"pupil": lesson.number_of("Ben")})
    impostor = tap(lesson, "Ben").json()["token"]
    lesson.join("Ben", slip=slips["Ben"])
    assert table.ask("", impostor).status_code == 404
    assert lesson.me("Ben")["table"]["code"] == table.code


def test_readmitting_ends_with_the_lesson(server):
    lesson, _, _ = seated(server)
    lesson.teach("/readmit", {"pupil": lesson.number_of("Ben")})
    lesson.teach("/orders", {"order": "end_lesson"})
    assert refusal(tap(lesson, "Ben")) == (409, "name_claimed")


def test_last_weeks_pupil_is_not_here_while_their_computer_asks_who_it_has(own_server):
    lesson = Class(own_server, 2)
    own_server.restart()
    lesson.teach("/readmit", {})
    left = lesson.tokens["Pupil 0"]
    assert lesson.ask("/me/name", left).json() == {"name": "Pupil 0"}
    assert not any(one["present"] for one in lesson.teach("/dashboard")["pupils"])
    lesson.ask("/me/sign-out", left, {})
    assert tap(lesson, "Pupil 1", left).is_success
    assert tap(lesson, "Pupil 0").is_success


@pytest.mark.parametrize("killed", [False, True])
def test_a_class_deleted_during_a_backup_leaves_the_files_when_it_ends(own_server, killed):
    def holds_nickname():
        files = own_server.database.parent.glob("games.db*")
        return any(b"Zebedee" in file.read_bytes() for file in files if file.suffix != ".lock")

    lesson = Class(own_server)
    lesson.join("Zebedee")
    # A backup reads like this. It stays connected, since the last to leave would clear the log.
    with closing(sqlite3.connect(own_server.database, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM class_events").fetchall()
        assert lesson.ask("", lesson.key, method="DELETE").is_success
        assert Class(own_server, 1).me("Pupil 0")["name"] == "Pupil 0"
        assert b"Zebedee" in own_server.database.with_name("games.db-wal").read_bytes()
        if killed:
            own_server.kill()
        backup.execute("COMMIT")
        if killed:
            own_server.start()
        until(lambda: not holds_nickname())
