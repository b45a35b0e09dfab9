import json
import re

import pytest

from cobblekey.server.api.schemas import MAX_BODY, MAX_DECK_BODY
from cobblekey.service import body_shape
from cobblekey.tables.errors import Refusal
from tests.server.harness import heard, refusal

JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"{",
        b"[]",
        b"null",
        b"\xff\xfe\xfd",
        b"[" * 100_000,
        b'{"game": 1' + b"0" * 9000 + b"}",
    ],
    ids=["empty", "cut", "list", "null", "bytes", "deep", "huge number"],
)
def test_a_body_that_is_no_json_object_is_refused(server, content):
    status, code = refusal(server.http.post("/api/tables", content=content, headers=JSON))
    assert (status in (400, 422), code) == (True, "body_not_json")


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("/join", r'{"name": "\ud800"}'),
        ("/join", r'{"name": "Ada", "\ud800": 1}'),
        ("/join", "{}"),
        ("/moves", r'{"version": 1, "move": "\ud800"}'),
        ("/moves", '{"version": "1", "move": "end"}'),
        ("/moves", '{"version": true, "move": "end"}'),
        ("/moves", '{"version": NaN, "move": "end"}'),
        ("/moves", f'{{"version": 1, "move": "{"x" * 1001}"}}'),
        ("/moves?legal=perhaps", '{"version": 1, "move": "end"}'),
        ("/guide", '{"draft": [1]}'),
        ("/stop", '{"agree": "yes"}'),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_field_is_refused_in_the_shape_of_every_error(server, path, content):
    table = server.table(seats=[{"name": "Ada"}, {}])
    headers = JSON | {"Authorization": f"Bearer {table.tokens[0]}"}
    answer = server.http.post(f"/api/tables/{table.code}{path}", content=content, headers=headers)
    assert refusal(answer)[0] == 422


@pytest.mark.parametrize(
    ("path", "limit"), [("/api/classes", MAX_BODY), ("/api/tables", MAX_DECK_BODY)]
)
def test_a_body_past_the_limit_is_refused_whether_or_not_it_states_its_length(server, path, limit):
    body = b" " * (limit + 1)
    for content in (body, iter([body])):
        answer = server.http.post(path, content=content, headers=JSON)
        assert refusal(answer) == (413, "body_too_large")
        assert answer.json()["error"]["facts"] == {"limit": limit}


def test_deep_json_is_refused_on_every_route(server):
    content = '{"material": ' + '{"a": [' * 250 + "]}" * 250 + "}"
    paths = server.http.get("/openapi.json").json()["paths"]
    posted = [path for path, methods in paths.items() if "post" in methods]
    assert "/api/decks/check" in posted
    for path in posted:
        answer = server.http.post(re.sub(r"{\w+}", "1", path), content=content, headers=JSON)
        assert refusal(answer) == (422, "body_too_deep"), path


def test_deep_json_is_refused_in_utf_16_too(server):
    # One of this letter's bytes is a quote.
    content = ('{"name": "∀", "material": ' + "[" * 500 + "]" * 500 + "}").encode("utf-16")
    answer = server.http.post("/api/decks/check", content=content, headers=JSON)
    assert refusal(answer) == (422, "body_too_deep")


def test_deep_json_is_refused_on_the_socket(server):
    table, deep = server.table(), "[" * 500 + "]" * 500
    with table.socket() as socket:
        socket.send(f'{{"others":{deep}}}')
        assert heard(socket)["error"]["code"] == "hello_wanted"
    with table.live(0) as socket:
        heard(socket)
        socket.send(f'{{"move":{deep}}}')
        assert heard(socket)["error"]["code"] == "move_wanted"


@pytest.mark.parametrize("text", ["", "[" * 200, '"[{' * 200, "\\", '\\"]' * 200, '","'])
def test_depth_is_counted_outside_strings_only(text):
    data = text
    for _ in range(body_shape.MAX_DEPTH):
        data = [text, data]
    body_shape.check_shape(json.dumps(data).encode())
    with pytest.raises(Refusal) as refused:
        body_shape.check_shape(json.dumps({text: data}).encode())
    assert refused.value.code == "body_too_deep"


def test_a_body_of_too_many_values_is_refused(server):
    answer = server.http.post(
        "/api/records", json={"record": {"moves": [[]] * body_shape.MAX_VALUES}}
    )
    assert refusal(answer) == (413, "body_too_many_values")


def test_unknown_routes_and_methods_have_the_shape_of_every_error(server):
    assert refusal(server.http.get("/api/nothing")) == (404, "no_such_route")
    assert refusal(server.http.delete("/api/tables")) == (405, "wrong_method")


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "null", "http://["])
def test_another_sites_page_cannot_change_anything(server, origin):
    table = server.table(seats=[{}, {}])
    answer = table.ask("/join", None, {"name": "Eve"}, {"Origin": origin})
    assert refusal(answer) == (403, "foreign_origin")
    assert table.ask("/join", None, {"name": "Ada"}, {"Origin": server.url}).json()["seat"] == 0


def test_tables_are_compressed_and_never_cached(server):
    headers = server.table().ask("", 0).headers
    assert (headers["content-encoding"], headers["cache-control"]) == ("gzip", "no-store")


def test_the_schema_is_served_without_pages_that_load_from_other_sites(server):
    assert "/api/tables/{code}/moves" in server.http.get("/openapi.json").json()["paths"]
    assert [server.http.get(path).status_code for path in ("/docs", "/redoc")] == [404, 404]
