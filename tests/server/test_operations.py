"""Looking after a server: backups, old games, its health, and a proxy in front of it."""

import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from cobblekey.server.api import rate_limit
from cobblekey.tables.errors import TooManyRequests
from tests.classes.client import Class
from tests.server.harness import Table, refusal, sql, until


def command(*arguments):
    line = [sys.executable, "-m", "cobblekey", *map(str, arguments)]
    done = subprocess.run(line, capture_output=True, encoding="utf-8", errors="replace")
    assert "Traceback" not in done.stderr
    return done


def test_a_backup_made_during_play_is_restored_whole(start_server, database, tmp_path):
    server, file = start_server(database=database), tmp_path / "backup.db"
    lesson, resting = Class(server, 2), server.table("cobble")
    busy, enough = server.table(options={"stall_rounds": 0}), threading.Event()
    resting.play_any()

    def play_on():
        while not enough.wait(0.05):
            busy.play_any()

    playing = threading.Thread(target=play_on)
    playing.start()
    before = busy.look()["version"]
    assert "2 tables" in command("backup", file, "--database", database).stdout
    enough.set()
    playing.join()
    seen = resting.look(0)

    refused = command("restore", file, "--database", database, "--replace").stderr
    assert "already using" in refused
    assert "hunter2" not in refused
    later = server.table()
    server.kill()
    assert "--replace" in command("restore", file, "--database", database).stderr
    assert command("restore", file, "--database", database, "--replace").returncode == 0
    server.start()
    assert resting.look(0) == seen
    assert busy.play_any()["version"] > before
    assert lesson.me("Pupil 1")["name"] == "Pupil 1"
    assert later.ask().status_code == 404


def test_a_bad_backup_or_restore_changes_nothing(server, tmp_path):
    essay, target = tmp_path / "essay.db", tmp_path / "games.db"
    essay.write_text("My holiday", encoding="utf-8")
    assert "exists already" in command("backup", essay, "--database", server.database).stderr
    assert "no Cobblekey database" in command("backup", tmp_path / "b", "--database", target).stderr
    assert "not a database" in command("restore", essay, "--database", target).stderr
    assert list(tmp_path.iterdir()) == [essay]


def test_a_damaged_file_is_named_with_what_to_do(own_server, tmp_path):
    own_server.table().play_any()
    good, bad = tmp_path / "good.db", tmp_path / "bad.db"
    command("backup", good, "--database", own_server.database)
    with closing(sqlite3.connect(good)) as backup:
        [(page,)] = backup.execute("SELECT rootpage FROM sqlite_master WHERE name = 'changes'")
        [(size,)] = backup.execute("PRAGMA page_size")
    content = bytearray(good.read_bytes())
    content[(page - 1) * size : page * size] = b"?" * size
    bad.write_bytes(content)
    for words in (["backup", tmp_path / "new.db"], ["restore", good, "--replace"]):
        assert "bad.db is damaged. Move it aside" in command(*words, "--database", bad).stderr
    assert "not a whole" in command("restore", bad, "--database", tmp_path / "new.db").stderr


def test_a_damaged_table_does_not_stop_a_restore(own_server, start_server, database, tmp_path):
    damaged, sound = own_server.table(), own_server.table()
    damaged.play_any()
    sql(own_server, "UPDATE changes SET data = '{oops' WHERE code = :code", code=damaged.code)
    command("backup", tmp_path / "backup.db", "--database", own_server.database)
    own_server.kill()
    restored = command("restore", tmp_path / "backup.db", "--database", database, "--replace")
    assert "2 tables" in restored.stdout
    damaged.server = sound.server = start_server(database=database)
    assert refusal(damaged.ask()) == (500, "table_damaged")
    assert sound.play_any()["version"] == 2


def test_games_untouched_for_too_long_are_erased(start_server, database):
    server = start_server("--keep-days", "30", database=database)
    old, revisited = server.table(), server.table()
    old.play_any()
    server.kill()
    sql(server, "UPDATE tables SET created_at = created_at - 31 * 86400")
    sql(server, "UPDATE changes SET made_at = made_at - 31 * 86400")
    vote = '{"seat": 0, "agree": true}'
    sql(
        server, "INSERT INTO changes VALUES (:c, 2, 9e9, 'stop_vote', :v)", c=revisited.code, v=vote
    )
    server.start()
    until(lambda: old.ask().status_code == 404)
    assert revisited.look()["stop_votes"] == [0]
    assert "Ada" not in str(sql(server, "SELECT * FROM tables WHERE code = :c", c=old.code))


def test_a_public_url_sets_every_link_and_ends_the_hosting_computers_powers(start_server):
    server = start_server("--public-url", "HTTPS://Games.example:443/")
    made = server.http.post(
        "/api/tables",
        json={"game": "codinca", "seats": [{"name": "Ada"}, {}]},
        headers={"Origin": "https://games.example"},
    )
    table, lesson = Table(server, **made.json()), Class(server)
    links = [table.ask("/invite").json(), table.ask("/seats/0/ticket", 0, {}).json()]
    for link in [*links, lesson.teach("/invite")]:
        assert link["url"].startswith("https://games.example/")
    assert "https://games.example" in server.output
    for path in ("/api/network", f"/api/classes/{lesson.code}/key"):
        assert refusal(server.http.post(path)) == (403, "hosting_computer_only")
    assert "no path" in command("serve", "--public-url", "https://games.example/play").stderr


def test_every_answer_has_a_strict_policy_and_the_server_reports_its_health(server):
    assert server.http.get("/health").json() == {"status": "ok"}
    for path in ("/", "/t/ABC", "/nowhere", "/api/games", "/static/js/table/main.js"):
        policy = server.http.get(path).headers["content-security-policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy


def test_one_address_can_make_two_thousand_tables_and_then_no_flood():
    limit = rate_limit.CreationLimit()
    for _ in range(2000):
        limit.count("192.0.2.1", body_size=200)
    with pytest.raises(TooManyRequests):
        for _ in range(100):
            limit.count("192.0.2.1", body_size=200)
    limit.count("192.0.2.2", body_size=200)
