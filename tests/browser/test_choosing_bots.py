from playwright.sync_api import expect

from tests.browser.test_site import table_reached
from tests.browser.test_table_actions import press
from tests.server.harness import people


def test_master_is_picked_on_new_table_and_in_the_lobby(person, server):
    page = person("phone")
    page.goto("/new?game=league")
    page.get_by_role("combobox", name="Seat 2").select_option(label="Master bot")
    page.get_by_role("button", name="Create the table").click()
    table_reached(page, server)
    page.locator(".lobby__who").get_by_role("button").click()
    page.get_by_role("group", name="Open seat").first.get_by_role("button").click()
    page.get_by_role("button", name="Master bot").click()
    expect(page.get_by_role("dialog").get_by_text("Master bot")).to_have_count(2)
    seats = table_reached(page, server)["seats"]
    assert [seat["bot"] for seat in seats] == [None, "master", "master", None]


def test_the_host_changes_a_bot_to_master_during_a_game(server, sit):
    table = server.table("codinca", [*people(1), {"bot": "easy"}], options={"first": 0})
    page = sit(table, 0, "short phone", host=True)
    for name in ("Menu", "Players", "Change the bot", "Master bot"):
        press(page, name)
    expect(page.get_by_role("group", name="Pebble")).to_contain_text("Master bot")
    assert table.look()["seats"][1]["bot"] == "master"
