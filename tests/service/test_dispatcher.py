"""The same requests get the same answers from the real server and from the dispatcher."""

import json
import re

import pytest

import cobblekey
from cobblekey.coach import tutorials
from cobblekey.learning.misreadings import MISREADINGS
from cobblekey.service.routes import all_routes
from tests.server import positions
from tests.server.harness import Table, heard, refusal, send_live
from tests.service.device import Device

pytestmark = pytest.mark.slow


@pytest.fixture
def device(tmp_path):
    with Device(tmp_path).running() as running:
        yield running


class Transcript:
    """Every answer of one host, with its random codes and tokens numbered in order."""

    def __init__(self, host):
        self.host = host
        self.requests, self._answers, self._secrets = [], [], []

    def ask(self, path, body=None, token=None, key=None):
        headers = {"Accept-Language": "es", "Idempotency-Key": key}
        headers["Authorization"] = token and f"Bearer {token}"
        method = "GET" if body is None else "POST"
        given = {name: value for name, value in headers.items() if value}
        answer = self.host.http.request(method, path, json=body, headers=given)
        self.requests.append((method, path.partition("?")[0], answer.status_code))
        filename = answer.headers.get("Content-Disposition")
        self._answers.append([path, answer.status_code, filename, answer.json()])
        return answer.json()

    def at(self, table, path, who=None, body=None):
        return self.ask(f"/api/tables/{table.code}{path}", body, table.token(who))

    def hide(self, *secrets):
        self._secrets += filter(None, secrets)

    def answers(self):
        # Only a server's computer can let other devices in.
        text = json.dumps(self._answers).replace('"hosting": true', '"hosting": false')
        for number, secret in enumerate(self._secrets):
            text = text.replace(secret, f"secret {number}")
        return json.loads(text)


def gather_at_a_table(asked):
    asked.ask("/health")
    asked.ask("/api/games")
    new = {"game": "cobble", "seats": [{"name": " Ada  L"}, {}, {}, {}], "answer_seconds": 5}
    table = Table(asked.host, **asked.ask("/api/tables", new, key="gathering"))
    asked.hide(table.code, table.host_token, *table.tokens)
    asked.ask("/api/tables", new, key="gathering")
    asked.ask("/api/tables", new | {"private": True}, key="gathering")
    asked.hide(asked.at(table, "/join", None, {"name": "Bashir"})["token"])
    asked.at(table, "/join", None, {"name": "\u200b"})
    asked.at(table, "/seats/2/bot", table.host_token, {"level": "easy"})
    asked.at(table, "/seats/1/leave", table.host_token, {})
    asked.at(table, "?legal=false", "a wrong token")
    asked.ask("/api/tables/NO%20SUCH")
    ticket = asked.at(table, "/seats/0/ticket", 0, {})["ticket"]
    asked.hide(ticket, asked.at(table, "/claim", None, {"ticket": ticket})["token"])
    asked.at(table, "?legal=false")
    asked.at(table, "/invite")


def play_a_game(asked):
    table = asked.host.plant(positions.cobble(seed=1), answer_seconds=None)
    asked.hide(table.code)
    version = asked.at(table, "", 0)["version"]
    asked.at(table, "?covered=true", 0)
    asked.at(table, "/cards")
    asked.at(table, "/trace", None, {"action": "C1", "cards": ["r7"]})
    asked.at(table, "/guide", 0, {"draft": []})
    asked.at(table, "/reactions", 0, {"reaction": "wow"})
    asked.at(table, "/record")
    asked.at(table, "/moves", 0, {"version": version, "move": positions.WRONG_PLAY})
    asked.at(table, "/moves", 0, {"version": version + 9, "move": positions.RIGHT_PLAY})
    asked.at(table, "/hint", 0, {"step": 3})
    version = asked.at(table, "/hold", 0, {"hold": False})["version"]
    asked.at(table, "/moves", 0, {"version": version, "move": positions.RIGHT_PLAY})
    for seat, path, body in [
        (0, "/stop", {"agree": True}),
        (1, "/stop/decline", {}),
        (0, "/stop", {"agree": True}),
        (1, "/stop", {"agree": True}),
    ]:
        asked.at(table, path, seat, body)
    asked.at(table, "/replay?move=1", 0)
    asked.at(table, "/review", 0)
    asked.hide(asked.ask("/api/records", {"record": asked.at(table, "/record")})["code"])


def take_back_and_rematch(asked):
    table = asked.host.plant(cobblekey.new_game("codinca", players=2, seed=1))
    asked.hide(table.code)
    seat = asked.at(table, "")["to_move"]
    body = asked.at(table, "", seat)
    body = asked.at(table, "/moves", seat, {"version": body["version"], "move": body["legal"][0]})
    asked.at(table, "/take-back", seat, {"version": body["version"]})
    asked.at(table, "/take-back/answer", 1 - seat, {"agree": True})
    for seat in (0, 1):
        asked.at(table, "/stop", seat, {"agree": True})
    asked.hide(asked.at(table, "/rematch", 0, {})["code"])


def practise(asked):
    chapter = tutorials.chapters("cobble")[0]
    asked.ask("/api/tutorials/cobble")
    asked.ask(f"/api/tutorials/cobble/{chapter['name']}", {"moves": chapter["answer"]})
    board = {"record": chapter["record"], "seat": 0}
    asked.ask("/api/practice", board)
    asked.ask("/api/practice/guide", board | {"draft": []})
    asked.ask("/api/practice/judge", board | {"moves": chapter["answer"], "estimate": True})
    card = next(iter(asked.ask("/api/practice/cards", board)["actions"]))
    asked.ask("/api/practice/trace", board | {"action": card, "cards": ["r1"]})
    asked.ask("/api/referee/cards", {})
    trial = {"action": "K", "kind": "for", "code": "return len(cards) == 2", "cards": ["b1", "*"]}
    asked.ask("/api/referee/trace", trial)


def learn(asked):
    unit = "/api/course/equals"
    asked.ask(unit)
    attempt = {"attempt": asked.ask(f"{unit}/start", {"seed": 1})["attempt"]}
    asked.ask(f"{unit}/resume", attempt)
    asked.ask(f"{unit}/answer", attempt | {"solves": True})
    [move, *_] = asked.ask(f"{unit}/hint", attempt | {"step": 3})["clue"]["moves"]
    asked.ask(f"{unit}/move", attempt | {"move": move})
    asked.ask(f"{unit}/check-up", attempt)
    asked.ask(
        "/api/course/comparisons/practice", {"misreading": next(iter(MISREADINGS)), "seed": 1}
    )
    exercise = "/api/exercises/fix/totals/7"
    asked.ask(f"{exercise}/mark", {"code": asked.ask(exercise)["code"]})
    asked.ask("/api/puzzles/solves/8?level=1")
    [answer, *_] = asked.ask("/api/puzzles/solves/8?level=1", {"answer": None})["answers"]
    asked.ask("/api/puzzles/solves/8/advice?level=1", {"answer": answer})
    asked.ask("/api/puzzles/key/1?topic=for")
    asked.ask("/api/puzzles/daily")


def test_every_route_answers_as_the_server_does(server, device):
    on_server, on_device = Transcript(server), Transcript(device)
    for script in (gather_at_a_table, play_a_game, take_back_and_rematch, practise, learn):
        script(on_server)
        script(on_device)
    for expected, answer in zip(on_server.answers(), on_device.answers(), strict=True):
        assert answer == expected

    def worked(route):
        pattern = re.sub(r"{\w+}", "[^/]+", route.path)
        return any(
            (method, status) == (route.method, route.status) and re.fullmatch(pattern, path)
            for method, path, status in on_device.requests
        )

    untried = [route.path for route in all_routes() if route.method != "HEAD" and not worked(route)]
    assert untried == []


def test_a_socket_says_what_the_servers_does(server, device):
    def messages(table, opening):
        with opening as socket:
            socket.send(json.dumps({"token": table.tokens[0]}))
            said = [heard(socket)]
            version = said[0]["table"]["version"]
            for move in (positions.WRONG_PLAY, positions.RIGHT_PLAY, "pass"):
                said.append(send_live(socket, version, move))
            socket.send("no move")
            said.append(heard(socket))
        return json.loads(json.dumps(said).replace(table.code, "CODE"))

    far, near = (
        host.plant(positions.cobble(seed=1), answer_seconds=None) for host in (server, device)
    )
    said = messages(near, device.socket(near.code))
    assert [one["type"] for one in said] == ["table", "refusal", "change", "refusal", "error"]
    assert said == messages(far, far.socket())


@pytest.mark.parametrize("path", ["/api/classes", "/api/print", "/api/decks/check"])
def test_a_route_of_the_servers_own_says_so(device, path):
    assert refusal(device.http.post(path, json={})) == (501, "needs_server")


@pytest.mark.parametrize("path", ["solves/x", "solves/1.5", "solves/1?level=", "solves/1?level=[]"])
def test_a_number_in_an_address_is_checked(device, path):
    assert refusal(device.http.get(f"/api/puzzles/{path}")) == (422, "body_bad_value")


def test_a_body_too_deep_for_a_browsers_stack_is_refused_unread(device):
    record = {"moves": json.loads("[" * 200 + "]" * 200)}
    answer = device.http.post("/api/records", json={"record": record})
    assert refusal(answer) == (422, "body_too_deep")
