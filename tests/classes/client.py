"""A class as its teacher and pupils reach it, by the API."""

import html
import re
from types import SimpleNamespace

import cobblekey
from cobblekey.cards.language import compile_card
from cobblekey.cards.numbers import FACES
from tests.server.harness import Table

LEAGUE = {"game": "league", "players": 4}


def refused_play(puzzle):
    """The shortest play in a puzzle that has the right shape, but that some code refuses."""
    shaped = cobblekey.from_position(puzzle.position, referee="challenge").legal_moves()
    correct = {str(move) for move in cobblekey.from_position(puzzle.position).legal_moves()}
    return min((str(move) for move in shaped if str(move) not in correct), key=len)


class Class:
    def __init__(self, server, pupils=0, name="Year 7"):
        self.server = server
        made = server.http.post("/api/classes", json={"name": name}).json()
        self.code, self.key = made["code"], made["key"]
        self.tokens = {}
        for number in range(pupils):
            self.join(f"Pupil {number}")

    def ask(self, path="", token=None, body=None, method=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        method = method or ("GET" if body is None else "POST")
        url = f"/api/classes/{self.code}{path}"
        return self.server.http.request(method, url, json=body, headers=headers)

    def teach(self, path, body=None):
        answer = self.ask(path, self.key, body)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def join(self, name, **instead):
        answer = self.ask("/join", None, instead or {"name": name})
        if answer.is_success:
            self.tokens[name] = answer.json()["token"]
        return answer

    def enrol(self, *names):
        """Add pupils from a list, and give each one's slip code. ``join(name, slip=)`` uses it."""
        self.teach("/pupils", {"names": names})
        slips = self.teach("/slips", {"pupils": [self.number_of(name) for name in names]})
        return {one["name"]: one["slip"] for one in slips["slips"]}

    def me(self, name):
        return self.ask("/me", self.tokens[name]).json()

    def number_of(self, name):
        return next(p["pupil"] for p in self.teach("/dashboard")["pupils"] if p["name"] == name)

    def tables(self):
        """Each table, with the tokens of the pupils who sit at it."""
        found = {}
        for name, token in self.tokens.items():
            if place := self.me(name).get("table"):
                table = Table(self.server, place["code"], self.key, [None] * 6)
                found.setdefault(place["code"], table).tokens[place["seat"]] = token
        return list(found.values())

    def skip_to(self, name, kind):
        """Give up puzzles until the next is of this kind. Returns the task as it then stands."""
        while (task := self.me(name)["task"])["next"]["kind"] != kind:
            body = {"task": task["number"], "item": task["next"]["item"], "answer": None}
            self.ask("/answers", self.tokens[name], body)
        return task

    def puzzle(self, name):
        """A pupil's next puzzle. For a best play, ``answers`` is worked out from the position."""
        task = self.me(name)["task"]
        path = f"/work/{task['number']}/puzzles/{task['next']['item']}"
        posed = SimpleNamespace(path=path, **self.ask(path, self.tokens[name]).json())
        if posed.kind == "best-play":
            moves = cobblekey.from_position(posed.position).legal_moves()
            posed.answers = [str(max(moves, key=lambda move: move.points))]
        return posed

    def exercise(self, name):
        """A pupil's next writing exercise."""
        task = self.me(name)["task"]
        path = f"/work/{task['number']}/exercises/{task['next']['item']}"
        return self.ask(path, self.tokens[name]).json()

    def sit_quiz(self, name, pick):
        """``pick`` is given a question's code and which choices really solve it."""
        while question := (task := self.me(name)["task"])["next"]:
            code = html.unescape(re.sub("<[^>]*>", "", "\n".join(question["lines"])))
            program = compile_card(code, question["kind"] in ("condition", "switch"))
            solved = [program.run([FACES[c] for c in run]).solved for run in question["choices"]]
            assert solved.count(True) == 1
            body = {"task": task["number"], "item": question["item"]}
            self.ask("/answers", self.tokens[name], body | {"answer": str(pick(code, solved))})
