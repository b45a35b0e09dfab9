"""Saves games in which release 1 met ``TooComplex``.

Run it as a script, with the source and the tests of that release on ``PYTHONPATH``.
"""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import cobblekey
from tests.server.harness import Server, people

ENDLESS = "seen = [(c.value, c.colour) for c in cards]\nwhile True: pass"
WEIGHTED = """\
total = 0
for card in cards:
    if card.colour == "yellow":
        total += card.value * 2
    else:
        total += card.value
return total == 56"""
BLUE = 'return cards[0].colour == "blue"'
ANY = "return True"


def cobble(hands, codes, **options):
    actions = {name: {"kind": "data", "points": 2, "code": code} for name, code in codes.items()}
    position = {"game": "cobble", "to_move": 0, "scores": [0, 0], "actions": actions, "table": {}}
    piles = {"hands": hands, "number_pile": [], "action_pile": []}
    return cobblekey.from_position(position | piles, seed=1, **options)


def played(state, *moves):
    for move in moves:
        state = state.play(move)
    return state.stop().record()


def records():
    # Seat 0 could start with B, but the search gave up on A, so its pass stood.
    hands = [["b1", "g2", "r3", "A", "B"], ["y4", "y5", "C"]]
    state = cobble(hands, {"A": ENDLESS, "B": ANY, "C": ANY})
    yield "passed-kickoff", played(state, "pass", "lay 0,0=C 1,0=y4", "lay 2,0=b1")

    # The same with an ordinary card, and then a second deal.
    hands = [["*", "*", "*", "*", "A", "B"], ["y4", "y5", "y6"]]
    state = cobble(hands, {"A": WEIGHTED.replace("56", "99"), "B": ANY})
    yield "passed-and-dealt-again", played(state, "pass", "pass")

    # The Asterisks must be yellow, but the search gave up, so a later play could take one as blue.
    hands = [["*", "*", "*", "*", "A"], ["B", "g1"]]
    state = cobble(hands, {"A": WEIGHTED, "B": BLUE}, referee="challenge", challenge_penalty=3)
    kickoff = "lay 0,0=A 1,0=* 2,0=* 3,0=* 4,0=*"
    yield "unchecked-play", played(state, kickoff, "accept", "lay 2,1=B", "challenge")

    # Here the search finished, so the same reply loses its challenge.
    hands = [["*", "y7", "y7", "y7", "A"], ["B", "g1"]]
    state = cobble(hands, {"A": WEIGHTED, "B": BLUE}, referee="challenge", challenge_penalty=3)
    kickoff = "lay 0,0=A 1,0=y7 2,0=* 3,0=y7 4,0=y7"
    yield "checked-play", played(state, kickoff, "accept", "lay 2,1=B", "challenge")


def table_with_a_passed_kickoff(server):
    cards = [("A", ENDLESS, 4), ("B", ANY, 2)]
    actions = [
        {"id": name, "kind": "data", "points": 2, "code": code, "copies": copies}
        for name, code, copies in cards
    ]
    while True:
        table = server.table("cobble", people(2), options={"deck": {"actions": actions}})
        mover = table.look()["to_move"]
        hand = table.look(mover)["view"]["hand"]
        if any(card.startswith("B") for card in hand):
            table.play(mover, "pass")
            return table, mover


def keep(folder):
    for name, record in records():
        (folder / f"{name}.record.json").write_text(json.dumps(record), encoding="utf-8")
    with TemporaryDirectory() as scratch:
        server = Server(Path(scratch)).start()
        try:
            table, seat = table_with_a_passed_kickoff(server)
            path, token = f"/api/tables/{table.code}?legal=0", table.tokens[seat]
            body = server.http.get(path, headers={"Authorization": f"Bearer {token}"}).json()
            backup = ["backup", folder / "games.sqlite", "--database", server.database]
            subprocess.run([sys.executable, "-m", "cobblekey", *backup], check=True)
        finally:
            server.kill()
    answers = [{"path": path, "token": token, "body": body}]
    (folder / "answers.json").write_text(json.dumps(answers), encoding="utf-8")


if __name__ == "__main__":
    keep(Path(__file__).with_name("1-own-decks"))
