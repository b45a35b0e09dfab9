"""A browser that asks for Spanish gets it: on the site, at each table and in a refusal."""

from playwright.sync_api import expect

import cobblekey
from cobblekey.cards.standard import standard_file
from tests.browser.card_player import PLAYERS

POSITION = {
    "game": "cobble",
    "to_move": 0,
    "scores": [0, 0],
    "table": {"0,0": "F1", "1,0": "g3"},
    "hands": [["g1", "r7"], ["r0"]],
    "number_pile": ["y1"],
    "action_pile": [],
}
REFUSAL = "La serie 3 verde, 7 rojo no resuelve «Todas verdes». Después de mirar el 7 rojo,"


def test_the_site_each_table_and_a_refusal_are_in_spanish(server, person, sit):
    home = person("phone", locale="es")
    home.goto("/")
    expect(home.locator("html")).to_have_attribute("lang", "es")
    expect(home.get_by_role("heading", level=1)).to_have_text("Toma asiento.")

    for game, players, words in [("codinca", 2, "Tus llaves"), ("league", 4, "Comunes")]:
        page = sit(server.plant(cobblekey.new_game(game, players, seed=1)), 0, locale="es")
        expect(page.locator(".board")).to_contain_text(words)

    green = next(card for card in standard_file()["actions"] if card["id"] == "F1")
    own = {name: green[name] for name in ("kind", "points", "title", "face", "code")}
    table = server.plant(cobblekey.from_position(POSITION | {"actions": {"F1": own}}))
    player = PLAYERS["cobble"](sit(table, 0, locale="es"))
    expect(player.page.locator(".board .face", has_text="todas").first).to_be_visible()
    player.press(player.held("r7"))
    player.press(player.place("2,0"))
    expect(player.page.locator(".notice")).to_contain_text(REFUSAL)

    move = {"version": table.look(0)["version"], "move": "lay 2,0=r7"}
    error = table.ask("/moves", 0, move, {"Accept-Language": "es"}).json()["error"]
    assert error["message"].startswith(REFUSAL)
    assert error["facts"]["title"] == "All green"
