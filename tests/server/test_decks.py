import json
from base64 import b64encode

import pytest

from cobblekey.decks.writer import FORMATS
from tests.decks.samples import CLEAN, card


def ask(server, route, language="en", **body):
    return server.http.post(f"/api/decks/{route}", json=body, headers={"Accept-Language": language})


@pytest.mark.parametrize("file_format", FORMATS)
def test_an_export_imports_as_the_same_deck(server, file_format):
    for material in server.http.get("/api/decks/standard").json().values():
        content = ask(server, "export", material=material, format=file_format).json()["content"]
        answer = ask(server, "import", content=content).json()
        assert (answer["material"], answer["faults"]) == (material, [])


def test_a_card_is_studied_while_another_has_a_fault(server):
    actions = [card("return card.color == “red”"), card("x = 1\nimport os", id="A2")]
    answer = ask(server, "check", "es", material={"actions": actions}, card=0).json()
    assert answer["study"]["solving"] == [[f"r{value}"] for value in range(8)]
    assert answer["study"]["suggested_points"] == 2
    (fault,) = answer["faults"]
    assert (fault["card"], fault["field"], fault["facts"]["line"]) == (1, "code", 2)
    assert fault["message"].startswith("Carta 2: ")
    for index in (1, 2):
        answer = ask(server, "check", material={"actions": actions}, card=index).json()
        assert answer["study"] is None


def test_bad_requests_are_refused_in_words(server):
    assert ask(server, "import", content="é").json()["error"]["code"] == "deck_not_base64"
    assert ask(server, "export", material={"actions": 3}, format="csv").status_code == 422
    assert ask(server, "export", material=CLEAN, format="pdf").status_code == 422
    answer = ask(server, "import", content=b64encode(b"PK\x03\x04").decode()).json()
    assert (answer["material"], answer["faults"][0]["code"]) == (None, "deck_bad_workbook")


@pytest.mark.parametrize(
    ("field", "written", "shown"),
    [
        ("title", r'"a\ud800b"', "ab"),
        ("points", "9" * 40, "?"),
        ("points", "NaN", "nan"),
        ("copies", '"two"', "two"),
        ("level", "true", "True"),
        ("face", "[1, {}]", ["1", "?"]),
        ("code", "[]", "?"),
    ],
)
def test_an_odd_value_comes_back_in_the_draft(server, field, written, shown):
    body = json.dumps({"material": {"actions": [card("return 1") | {field: "ODD"}]}, "card": 0})
    answer = server.http.post(
        "/api/decks/check",
        content=body.replace('"ODD"', written),
        headers={"Content-Type": "application/json"},
    )
    assert answer.json()["material"]["actions"][0][field] == shown
