import json

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

import cobblekey
from cobblekey.games import GAMES
from tests.server.harness import PATIENCE, heard, people, send_live, until


def as_sent_live(body):
    del body["legal"], body["legal_complete"]
    if body["view"]:
        del body["view"]["material"]
    return body


def following(socket):
    """Each table that a socket sends, with its log put together."""
    log = []
    while True:
        message = heard(socket)
        if view := message["table"]["view"]:
            log = view["log"] = log + view["log"] if message["type"] == "change" else view["log"]
        yield message["table"]


@pytest.mark.parametrize("who", [0, None])
@pytest.mark.parametrize("game", GAMES)
def test_each_change_arrives_as_the_caller_would_fetch_it_less_the_moves(server, game, who):
    table = server.table(game, [*people(3), {}])
    with table.live(who) as socket:
        tables = following(socket)
        assert next(tables) == as_sent_live(table.look(who))
        table.tokens[3] = table.join("Dara").json()["token"]
        for _ in range(12):
            assert next(tables) == as_sent_live(table.look(who))
            table.play_any()


@pytest.mark.parametrize("game", GAMES)
def test_a_table_holds_the_view_that_the_library_gives(server, game):
    state = cobblekey.new_game(game, seed=3)
    table = server.plant(state)
    for _ in range(8):
        for who in (None, *range(state.players)):
            assert table.look(who)["view"] == state.view(who).to_json()
        move = str(state.legal_moves()[0])
        table.play(state.to_move, move)
        state = state.play(move)


def test_a_change_holds_only_the_new_lines_of_the_log_until_a_take_back(server):
    table = server.plant(cobblekey.new_game("codinca", seed=1, first=0))
    table.play(0, "flip a1")
    with table.live(1) as socket:
        assert heard(socket)["type"] == "table"
        table.play_any()
        news = heard(socket)
        assert news["type"] == "change"
        assert [line["verb"] for line in news["table"]["view"]["log"]] == ["flip"]
        table.ask("/take-back", 0, {"version": 3})
        assert heard(socket)["table"]["view"]["log"] == []
        table.ask("/take-back/answer", 1, {"agree": True})
        assert heard(socket) == {"type": "table", "table": as_sent_live(table.look(1))}


def test_a_move_over_a_socket_is_stored_and_marked_for_that_socket_alone(own_server):
    table = own_server.table(options={"first": 0})
    with table.live(0) as mover, table.live(0) as other_tab:
        heard(mover), heard(other_tab)
        assert send_live(mover, 1, "flip a1")["own"] is True
        assert "own" not in heard(other_tab)
    own_server.restart()
    assert table.look()["version"] == 2


@pytest.mark.parametrize(
    ("who", "version", "move"),
    [
        (None, 2, "flip b1"),
        ("host", 2, "flip b1"),
        (1, 2, "flip b1"),
        (0, 1, "flip a1"),
        (0, 1, "flip b1"),
        (0, 2, "flip z9"),
    ],
)
def test_a_move_over_a_socket_is_refused_as_a_request_would_be(server, who, version, move):
    table = server.table(options={"first": 0})
    table.play(0, "flip a1")
    who = table.host_token if who == "host" else who
    asked = table.send(who, move, version)
    expected = {"type": "refusal", "status": asked.status_code, **asked.json()}
    if "table" in expected:
        as_sent_live(expected["table"])
    with table.live(who) as socket:
        heard(socket)
        assert send_live(socket, version, move) == expected
        table.play_any()
        assert heard(socket)["table"]["version"] == 3


def test_a_move_whose_socket_drops_at_once_still_reaches_the_table(server):
    table = server.table(options={"first": 0})
    with table.live(1) as other:
        heard(other)
        with table.live(0, close_timeout=0) as mover:
            heard(mover)
            mover.send(json.dumps({"version": 1, "move": "flip a1"}))
        assert heard(other)["table"]["version"] == 2


def test_a_quiet_table_sends_a_heartbeat(server):
    with server.table().live() as socket:
        heard(socket)
        assert json.loads(socket.recv(PATIENCE))["type"] == "beat"


def refusal_on(socket):
    message = heard(socket)
    with pytest.raises(ConnectionClosed):
        socket.recv(PATIENCE)
    assert message["type"] == "error"
    assert message["error"]["message"]
    return message["error"]["code"]


def test_a_socket_is_refused_as_a_request_would_be(server):
    with server.table().live("guess") as socket:
        assert refusal_on(socket) == "token_wrong"
    with server.table(private=True).live() as socket:
        assert refusal_on(socket) == "no_such_table"


def test_only_the_servers_own_pages_may_open_a_socket(server):
    table = server.table()
    with table.live(origin=server.url) as socket:
        assert heard(socket)["type"] == "table"
    with table.socket(origin="http://elsewhere.example") as socket:
        assert refusal_on(socket) == "foreign_origin"


@pytest.mark.parametrize("hello", ["hello", "[]", '{"token": 7}', b"{}"])
def test_the_first_message_must_hold_the_token(server, hello):
    with server.table().socket() as socket:
        socket.send(hello)
        assert refusal_on(socket) == "hello_wanted"


@pytest.mark.parametrize("message", ["flip a1", '{"version": "1", "move": "end"}', b"{}"])
def test_every_later_message_must_be_a_move(server, message):
    with server.table().live(0) as socket:
        heard(socket)
        socket.send(message)
        assert refusal_on(socket) == "move_wanted"


def test_a_message_past_the_limit_closes_the_socket(server):
    with server.table().live("x" * 5000) as socket, pytest.raises(ConnectionClosed) as closed:
        socket.recv(PATIENCE)
    assert closed.value.rcvd.code == 1009


@pytest.mark.faults
def test_a_socket_that_is_never_read_holds_up_nobody_and_is_dropped(server):
    table = server.table(options={"stall_rounds": 0})
    for _ in range(100):
        table.play_any()
    with table.live(1, max_queue=1, close_timeout=0) as deaf, table.live(0) as reader:
        version = heard(reader)["table"]["version"]
        # Each is refused with the whole table, and together they overfill the buffers between.
        for _ in range(3000):
            deaf.send(json.dumps({"version": 1, "move": "end"}))
        for count in range(1, 50):
            assert table.ask("/stop?legal=0", 0, {"agree": count % 2 == 1}).status_code == 200
            assert heard(reader)["table"]["version"] == version + count
        until(lambda: json.loads(reader.recv(PATIENCE))["present"] == [0])
        process, address = psutil.Process(server.process.pid), deaf.local_address
        until(lambda: all(link.raddr != address for link in process.net_connections()))
