import re

import pytest
from playwright.sync_api import expect

from cobblekey.core.messages import say
from cobblekey.games import GAMES
from tests.browser.accessibility import assert_accessible
from tests.server.harness import Table, sql

PAGES = ["/", *(f"/{page}{game}" for page in ("new?game=", "rules/") for game in GAMES), "/nowhere"]


def table_reached(page, server):
    page.wait_for_url(re.compile(r"/t/\w{8}$"))
    return Table(server, page.url[-8:], None, []).look()


@pytest.mark.parametrize(("device", "theme"), [("phone", "dark"), ("desktop", "light")])
def test_every_page_is_accessible(person, device, theme):
    page = person(device, theme=theme, tolerate="404.*/nowhere")
    for path in PAGES:
        page.goto(path, wait_until="networkidle")
        assert_accessible(page)


@pytest.mark.parametrize("game", GAMES)
def test_one_click_starts_a_game_against_bots(person, server, game):
    page = person()
    page.goto("/")
    page.get_by_role("region", name=say(f"game.{game}")).get_by_role("button").click()
    table = table_reached(page, server)
    assert (table["game"], table["status"]) == (game, "playing")
    assert [bool(seat["bot"]) for seat in table["seats"]][:2] == [False, True]


def test_a_host_sets_seats_and_options_and_a_double_click_makes_one_table(person, start_server):
    own = start_server()
    page = person("phone", at=own)
    page.goto("/new?game=cobble")
    page.get_by_label("3 players").check()
    page.get_by_label("Seat 3", exact=True).select_option(label="Random bot")
    page.get_by_label("Referee").select_option("challenge")
    page.get_by_label("Keep replaced Asterisks").check()
    page.get_by_role("button", name="Create the table").dblclick()
    table = table_reached(page, own)
    seats = [(seat["open"], seat["bot"]) for seat in table["seats"]]
    assert seats == [(False, None), (True, None), (False, "random")]
    assert (table["options"]["referee"], table["options"]["asterisk_returns"]) == (
        "challenge",
        True,
    )
    assert sql(own, "SELECT count(*) FROM tables") == [(1,)]


def test_a_mistyped_code_stays_to_be_corrected_and_the_right_one_opens_the_table(person, server):
    code, page = server.table(seats=[{"name": "Ada"}, {}]).code, person()
    page.goto("/")
    field = page.get_by_label("Got a code?")
    field.fill("22222222")
    page.get_by_role("button", name="Join").click()
    expect(page.locator("#join-problem")).to_contain_text("no table with that code")
    expect(field).to_have_value("22222222")
    field.fill(code.lower())
    field.press("Enter")
    assert table_reached(page, server)["code"] == code


def test_my_games_resumes_an_unfinished_game(server, sit):
    table = server.table()
    page = sit(table, 0)
    page.goto("/")
    page.get_by_role("region", name="My games").get_by_role("link").click()
    assert table_reached(page, server)["code"] == table.code


@pytest.mark.parametrize("game", GAMES)
def test_a_rules_page_has_pictures_marked_rulings_and_credits(person, game):
    page = person()
    page.goto(f"/rules/{game}")
    assert page.locator("figure").count() > 3
    assert page.get_by_text("Our ruling").count() > 3
    expect(page.locator("main")).to_contain_text("Cobblekey is unofficial")
