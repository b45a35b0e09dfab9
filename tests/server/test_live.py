import json

import pytest
from websockets.exceptions import ConnectionClosed

from tests.server.harness import PATIENCE, heard


def as_sent_live(body):
    del body["legal"], body["legal_complete"]
    if body["view"]:
        del body["view"]["material"]
    return {"type": "table", "table": body}


@pytest.mark.parametrize("who", [0, None])
def test_each_change_arrives_as_the_caller_would_fetch_it_less_the_moves(server, who):
    table = server.table(seats=[{"name": "Ada"}, {}])
    with table.live(who) as socket:
        assert heard(socket) == as_sent_live(table.look(who))
        table.tokens[1] = table.join("Bashir").json()["token"]
        for _ in range(4):
            assert heard(socket) == as_sent_live(table.look(who))
            table.play_any()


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


def test_a_message_past_the_limit_closes_the_socket(server):
    with server.table().live("x" * 5000) as socket, pytest.raises(ConnectionClosed) as closed:
        socket.recv(PATIENCE)
    assert closed.value.rcvd.code == 1009


@pytest.mark.faults
def test_a_socket_that_is_never_read_holds_up_nobody(server):
    table = server.table(options={"stall_rounds": 0})
    for _ in range(100):
        table.play_any()
    with table.live(max_queue=1, compression=None, close_timeout=0), table.live(0) as reader:
        version = heard(reader)["table"]["version"]
        # Each vote is a change, and together they are far more than the buffers between hold.
        for count in range(1, 700):
            assert table.ask("/stop?legal=0", 0, {"agree": count % 2 == 1}).status_code == 200
            assert heard(reader)["table"]["version"] == version + count
