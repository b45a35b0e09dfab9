"""``python -m tests.released.keep NAME`` saves what this release stores, for later ones to open.

It needs Chromium and Node, as the browser tests do.
"""

import json
import shutil
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from cobblekey.decks.writer import write
from cobblekey.server.storage.backup import back_up
from tests.released.sample_browser import keep_browsers
from tests.released.sample_class import fill_class
from tests.released.sample_tables import fill_tables, records
from tests.released.stored_events import unsampled
from tests.server.harness import Server, sql

OF_CLASS = (
    *("report", "misreadings", "course", "homework", "groups", "club", "club?season=0"),
    *("handed-in", "decks", "site/units/equals"),
)
OF_PUPIL = ("me/course", "my-cards")
BY_THE_CLOCK = {"answer_within", "move_within", "ends_within", "overdue", "late"}
"""Fields that change with the day on which they are asked for."""


def save_json(file, data):
    file.write_text(json.dumps(data), encoding="utf-8")


def keep_files(folder):
    materials = {}
    for name, record in records():
        save_json(folder / f"{name}.record.json", record)
        materials[name] = record["material"]
    for form in ("toml", "csv", "xlsx"):
        (folder / f"deck.{form}").write_bytes(write(materials["cobble"], form))
        (folder / f"codinca-data.{form}").write_bytes(write(materials["codinca"], form))


def timeless(data):
    if isinstance(data, dict):
        return {name: timeless(part) for name, part in data.items() if name not in BY_THE_CLOCK}
    return list(map(timeless, data)) if isinstance(data, list) else data


def answers(server, tables, lesson):
    def ask(path, token):
        answer = server.http.get(path, headers={"Authorization": f"Bearer {token}"})
        return {"path": path, "token": token, "body": timeless(answer.raise_for_status().json())}

    root = f"/api/classes/{lesson.code}"
    decks = [f"decks/{deck['id']}" for deck in lesson.teach("/decks")["decks"]]
    yield from (ask(f"/api/tables/{one.code}?legal=0", one.tokens[0]) for one in tables)
    yield from (ask(f"{root}/{path}", lesson.key) for path in (*OF_CLASS, *decks))
    yield from (ask(f"{root}/{path}", one) for path in OF_PUPIL for one in lesson.tokens.values())
    # Only the teacher's own plan is stored. The words of the others may change.
    plans = ask(f"{root}/plans", lesson.key)
    plans["body"]["plans"] = [
        one if "Our week" in str(one) else {} for one in plans["body"]["plans"]
    ]
    yield plans


def keep_database(folder, server):
    tables = fill_tables(server)
    lesson, class_tables = fill_class(server)
    if missing := unsampled(partial(sql, server)):
        raise SystemExit(f"Nothing was kept. Add a sample of: {', '.join(missing)}")
    keep_browsers(folder, server, lesson)
    save_json(folder / "answers.json", list(answers(server, [*tables, *class_tables], lesson)))
    back_up(str(server.database), folder / "games.sqlite")


def keep(folder):
    """The folder appears only once it is whole."""
    if folder.exists():
        raise SystemExit(f"{folder} exists, and a release's folder is never changed.")
    with TemporaryDirectory() as scratch:
        made = Path(scratch, "kept")
        made.mkdir()
        keep_files(made)
        server = Server(Path(scratch)).start()
        try:
            keep_database(made, server)
        finally:
            server.kill()
        shutil.copytree(made, folder)


if __name__ == "__main__":
    keep(Path(__file__).parent / sys.argv[1])
