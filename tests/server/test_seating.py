import re

import pytest

from cobblekey.bots import LEVELS
from cobblekey.games import GAMES
from tests.server.harness import at_once, people, refusal, sql


def create(server, key=None, **body):
    headers = {"Idempotency-Key": key} if key else {}
    body = {"game": "codinca", "seats": people(2), **body}
    return server.http.post("/api/tables", json=body, headers=headers)


def test_only_named_seats_get_tokens_and_play_starts_when_none_is_open(server):
    table = server.table(seats=[{"name": " Ada "}, {"bot": "random"}, {}], options={})
    assert [bool(token) for token in table.tokens] == [True, False, False]
    waiting = table.look(0)
    assert (waiting["status"], waiting["to_move"], waiting["view"]) == ("waiting", None, None)
    assert waiting["legal"] == []
    assert [
        {name: seat[name] for name in ("name", "bot", "open")} for seat in waiting["seats"]
    ] == [
        {"name": "Ada", "bot": None, "open": False},
        {"name": None, "bot": "random", "open": False},
        {"name": None, "bot": None, "open": True},
    ]
    assert refusal(table.send(0, "flip a1")) == (409, "table_waiting")

    joined = table.join("Zoë").json()
    playing = table.look(joined["token"])
    assert (joined["seat"], playing["seat"], playing["status"]) == (2, 2, "playing")
    assert playing["version"] > waiting["version"]
    assert refusal(table.join("Late")) == (409, "table_full")


def test_every_listed_game_can_be_made_at_every_count_with_its_defaults(server):
    listed = server.http.get("/api/games").json()
    assert listed["bots"] == list(LEVELS)
    assert [game["game"] for game in listed["games"]] == list(GAMES)
    for game in listed["games"]:
        defaults = {option["name"]: option["default"] for option in game["options"]}
        for count in game["players"]:
            body = server.table(game["game"], people(count), options=defaults).look(0)
            assert (body["game"], len(body["scores"])) == (game["game"], count)
            assert body["options"] == defaults


def test_a_code_has_eight_distinct_characters_and_works_in_any_case(server):
    tables = [server.table() for _ in range(20)]
    assert len({table.code for table in tables}) == 20
    for table in tables:
        assert re.fullmatch(r"[^01OILSZBGQU]{8}", table.code)
    table, code = tables[0], tables[0].code
    table.code = f"{code[:4].lower()}-{code[4:]}"
    assert table.look()["code"] == code


def test_a_double_click_on_create_makes_one_table(server):
    answers = at_once(lambda _: create(server, "double click"), range(8))
    assert {answer.status_code for answer in answers} == {201}
    assert len({answer.text for answer in answers}) == 1
    assert create(server, "another click").json()["code"] != answers[0].json()["code"]
    assert refusal(create(server, "double click", seats=people(3))) == (422, "key_reused")


def test_a_repeated_join_takes_one_seat_even_when_the_table_has_filled(server):
    table = server.table(seats=[{}, {}])
    first = at_once(lambda _: table.join("Ada", "same").json(), range(8))
    assert first == [{"seat": 0, "token": first[0]["token"]}] * 8
    assert table.join("Ada").json()["seat"] == 1
    assert table.join("Ada", "same").json() == first[0]
    assert refusal(table.join("Eve", "same")) == (422, "key_reused")


def test_thirty_joins_at_once_fill_six_seats_each_once(server):
    table = server.table("cobble", [{}] * 6)
    answers = at_once(lambda number: table.join(f"Pupil {number}"), range(30))
    seated = [answer.json() for answer in answers if answer.status_code == 200]
    assert sorted(place["seat"] for place in seated) == list(range(6))
    assert sum(answer.status_code == 409 for answer in answers) == 24
    assert all(table.look(place["token"])["seat"] == place["seat"] for place in seated)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"game": "chess"}, "not_choice"),
        ({"game": 3}, "not_text"),
        ({"seats": []}, "player_count"),
        ({"seats": people(5)}, "player_count"),
        ({"seats": "two"}, "not_list"),
        ({"seats": [{}, 1]}, "not_mapping"),
        ({"seats": [{}] * 500}, "too_long"),
        ({"seats": [{}, {"bot": "genius"}]}, "not_choice"),
        ({"seats": [{}, {"bot": "random", "name": "Ada"}]}, "seat_name_and_bot"),
        ({"options": {"seed": 7}}, "option_seed"),
        ({"seed": 7}, "body_extra_field"),
        ({"options": {"players": 3}}, "unknown_option"),
        ({"options": {"stall_rounds": "many"}}, "not_number"),
        ({"answer_seconds": -1}, "body_bad_field"),
    ],
)
def test_a_table_that_cannot_be_played_is_refused_with_the_cause(server, body, code):
    assert refusal(create(server, **body)) == (422, code)


@pytest.mark.parametrize("game", GAMES)
def test_options_take_no_file_path(server, game, tmp_path):
    rules = GAMES[game]
    options = {rules.material_option: str(tmp_path / "cards.toml")}
    answer = create(server, game=game, seats=people(rules.player_counts[0]), options=options)
    assert refusal(answer) == (422, "option_file")


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("  ", "name_empty"),
        ("\u200d", "name_empty"),
        ("x" * 41, "name_too_long"),
        ("two\nlines", "name_not_plain"),
        ("nul\0", "name_not_plain"),
        ("\u202eadA", "name_not_plain"),
    ],
)
def test_a_name_is_one_short_line_of_plain_text(server, name, code):
    assert refusal(server.table(seats=[{}, {}]).join(name)) == (422, code)
    assert refusal(create(server, seats=[{"name": name}, {}])) == (422, code)


@pytest.mark.parametrize("name", ["<b>O'Neil</b>", "{limit}", "李雷", "👩\u200d🚀", "x" * 40])
def test_a_name_stays_the_text_that_was_typed(server, name):
    assert server.table(seats=[{"name": name}, {}]).look(0)["seats"][0]["name"] == name


def test_spectators_see_no_typed_names(server):
    table = server.table()
    assert "Ada" not in table.ask().text
    assert "Ada" in table.ask("", 1).text
    assert "Ada" in table.ask("", table.host_token).text


def test_a_private_table_does_not_exist_for_outsiders(server):
    table = server.table(seats=[{"name": "Ada"}, {}], private=True)
    missing = server.http.get("/api/tables/22222222")
    assert refusal(missing) == (404, "no_such_table")
    routes = {"": None, "/cards": None, "/invite": None, "/join": {"name": "Eve"}}
    routes |= {"/moves": {"version": 1, "move": "end"}, "/stop": {"agree": True}}
    for path, body in routes.items():
        for outsider in (None, server.table().tokens[0]):
            answer = table.ask(path, outsider, body)
            assert (answer.status_code, answer.text) == (404, missing.text)
    assert table.look(0)["seat"] == 0
    assert table.ask("/join", table.host_token, {"name": "Guest"}).json()["seat"] == 1


def test_tokens_and_keys_are_not_stored_yet_are_given_again_after_a_restart(start_server):
    server = start_server()
    made = create(server, "the first key", seats=[{"name": "Ada"}, {}]).json()

    def join():
        url, headers = f"/api/tables/{made['code']}/join", {"Idempotency-Key": "the second key"}
        return server.http.post(url, json={"name": "Bashir"}, headers=headers).json()

    joined = join()
    stored = repr(sql(server, "SELECT * FROM tables") + sql(server, "SELECT * FROM changes"))
    assert "Bashir" in stored
    for secret in (
        made["host_token"],
        made["tokens"][0],
        joined["token"],
        "first key",
        "second key",
    ):
        assert secret not in stored
    server.restart()
    assert create(server, "the first key", seats=[{"name": "Ada"}, {}]).json() == made
    assert join() == joined
