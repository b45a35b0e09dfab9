"""The top of the home page: the tabs, and My games."""

import json
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.visibility import assert_in_sight


@pytest.mark.parametrize("locale", ["en-GB", "es"])
def test_the_tabs_stay_on_one_row(person, locale):
    page = person("short phone", locale=locale)
    page.goto("/")
    tabs = page.locator(".tabs a").all()
    for width in (360, 375, 440, 667, 820, 1100, 1366):
        page.set_viewport_size({"width": width, "height": 560})
        assert len({tab.bounding_box()["y"] for tab in tabs}) == 1, width
        assert_in_sight(tabs[-1])
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_my_games_lists_names_and_dates_from_released_storage(server, person):
    tables = [server.table(seats=[{"name": "Ada"}, {"name": f"Friend {n}"}]) for n in range(4)]
    for seat in (0, 1):
        tables[0].ask("/stop", seat, {"agree": True})
    saved = datetime(2020, 3, 4, 12, tzinfo=UTC).timestamp() * 1000
    common = {"game": "codinca", "hostToken": None, "at": saved}
    stored = {
        "cobblekey.tables": [
            {"code": table.code, "tokens": [table.tokens[0], None], **common} for table in tables
        ],
        "cobblekey.finished": [tables[0].code],
    }
    page = person("short phone", timezone_id="UTC")
    page.goto("/learn")
    as_text = {key: json.dumps(value) for key, value in stored.items()}
    page.evaluate("values => { Object.assign(localStorage, values) }", as_text)
    page.goto("/")
    games = page.get_by_role("region", name="My games").get_by_role("link")
    expect(games).to_contain_text([f"Ada and Friend {n}" for n in (1, 2, 3)])
    expect(games.first).to_contain_text("4 Mar 2020")
    assert_in_sight(games.first)

    page.get_by_role("button", name="Show all 4").click()
    expect(games.last).to_contain_text("Ada and Friend 0")
    expect(games.last).to_contain_text("Finished")
    page.wait_for_function("() => localStorage['cobblekey.seats']")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.reload(wait_until="networkidle")
    page.get_by_role("button", name="Show all 4").click()
    expect(games.last).to_contain_text("Ada and Friend 0")
    assert not any(tables[0].code in address for address in asked)


def test_a_quick_game_is_six_rounds_of_easy_cards_against_a_beginner(server, person):
    page = person("short phone")
    page.goto("/")
    page.get_by_role("button", name="Quick game").dblclick()
    page.wait_for_url("**/t/*")
    page.locator(".board").wait_for()
    [stored] = json.loads(page.evaluate("localStorage['cobblekey.tables']"))
    table = server.http.get(f"/api/tables/{stored['code']}").json()
    assert table["game"] == "cobble" and table["seats"][1]["bot"] == "beginner"
    assert (table["options"]["level"], table["options"]["rounds"]) == (1, 6)


@pytest.mark.parametrize("device", ["short phone", "laptop"])
@pytest.mark.parametrize("locale", ["en-GB", "es"])
def test_every_way_to_start_is_in_sight(person, device, locale):
    page = person(device, locale=locale)
    page.goto("/")
    first = page.locator("main").locator("a, button, input").first
    expect(first).to_have_attribute("href", "/course/equals")
    for control in (first, page.locator("#quick-game"), page.locator("#join button")):
        assert_in_sight(control)
    if device == "short phone":
        assert_in_sight(page.locator('[href="#games"]'))
        page.locator('[href="#games"]').tap()
    assert_in_sight(page.locator(".quick button").first)
