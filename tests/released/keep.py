"""``python -m tests.released.keep NAME`` saves what this release stores, for later ones to open."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import cobblekey
from cobblekey.server.storage.backup import back_up
from tests.classes.client import Class
from tests.server.harness import Server, people

GAMES = {
    "cobble": ("cobble", 3, {"asterisk_returns": True}),
    "league": ("league", 4, {}),
    "league-challenge": ("league", 4, {"referee": "challenge"}),
    "codinca": ("codinca", 2, {"blind_traps": True}),
}


def records():
    for name, (game, players, options) in GAMES.items():
        state = cobblekey.new_game(game, players=players, seed=1, **options)
        player = cobblekey.bot("easy", seed=1, effort=20)
        while not state.is_over:
            state = state.play(player.choose(state.view(state.to_move)))
        yield name, state.record()


def fill(server):
    """Tables and a class that between them hold most kinds of change and event."""
    tables = [
        server.table(game, people(n), options=options, answer_seconds=None)
        for game, n, options in GAMES.values()
    ]
    tables[2].play_any()
    for table in [*tables[:2], tables[3]] * 5:
        table.play_any()
    codinca = tables[3]
    mover = codinca.look()["to_move"]
    codinca.ask("/hint", mover, {"step": 1})
    codinca.play_any()
    codinca.ask("/take-back", mover, {"version": codinca.look()["version"]})
    codinca.ask("/take-back/answer", 1 - mover, {"agree": True})
    ticket = codinca.ask("/seats/1/ticket", 1, {}).json()["ticket"]
    codinca.tokens[1] = codinca.ask("/claim", None, {"ticket": ticket}).json()["token"]
    tables += [server.table(seats=[*people(1), {}, {}]), stopped := server.table()]
    tables[-2].join("Gran")
    for path, seat, body in [("/stop", 0, {"agree": True}), ("/stop", 1, {"agree": True})]:
        stopped.ask(path, seat, body)
    stopped.ask("/rematch", 0, {})

    lesson = Class(server, 4)
    lesson.teach("/round", {"game": "league", "players": 4, "concepts": ["match"], "minutes": 20})
    [table] = lesson.tables()
    for _ in range(4):
        mover = table.look(lesson.key)["to_move"]
        table.play(mover, table.look(mover)["legal"][0])
    lesson.teach("/slips", {})
    lesson.teach("/task", {"kind": "quiz", "concepts": ["match"]})
    lesson.sit_quiz("Pupil 0", lambda code, solved: solved.index(False))
    card = {"kind": "condition", "title": "Big", "code": "return card.value > 4"}
    [handed] = lesson.ask("/my-cards", lesson.tokens["Pupil 1"], card).json()["cards"]
    lesson.teach(f"/handed-in/{handed['card']}", {"version": handed["version"], "approved": True})
    deck = lesson.teach("/decks", {"name": "Ours", **lesson.teach("/decks/class")})["added"]["id"]
    asked = [(f"/api/tables/{one.code}?legal=0", one.tokens[0]) for one in [*tables, table]]
    of_class = ["report", "handed-in", "decks", f"decks/{deck}"]
    return [*asked, *((f"/api/classes/{lesson.code}/{path}", lesson.key) for path in of_class)]


def keep(folder):
    folder.mkdir()
    for name, record in records():
        (folder / f"{name}.record.json").write_text(json.dumps(record), encoding="utf-8")
    with TemporaryDirectory() as scratch:
        server = Server(Path(scratch)).start()
        answers = []
        for path, token in fill(server):
            body = server.http.get(path, headers={"Authorization": f"Bearer {token}"}).json()
            body.pop("answer_within", None)
            answers.append({"path": path, "token": token, "body": body})
        back_up(str(server.database), folder / "games.sqlite")
        server.kill()
    (folder / "answers.json").write_text(json.dumps(answers), encoding="utf-8")


if __name__ == "__main__":
    keep(Path(__file__).parent / sys.argv[1])
