"""What each release left in a browser still opens whole."""

import re
import shutil
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.test_class_pages import press
from tests.browser.test_club import PAIR
from tests.browser.test_from_home import pick
from tests.browser.test_homework import go_in
from tests.classes.client import Class
from tests.classes.test_course_work import MISREADING, UNIT
from tests.classes.test_homework import ADA
from tests.released.sample_browser import DRAFT, EXERCISE, call, look
from tests.released.test_released import HERE, as_before, read


def in_each_release(name):
    return pytest.mark.parametrize(
        "file", sorted(HERE.glob(f"*/{name}")), ids=lambda file: file.parent.name
    )


def restored(person, app, storage):
    origin = f"http://{urlsplit(app.url).netloc}"
    return person(at=app, storage_state={"cookies": [], "origins": [storage | {"origin": origin}]})


def assert_tables_open(page, tables):
    for table in tables:
        expect(page.locator(f"a[href*='{table['code']}']")).to_be_visible()
        now = look(page, table["code"], table["token"])
        assert as_before(now, table["body"]) == table["body"]


def assert_map(page):
    expect(page.locator(f"[data-unit={UNIT}] [data-earned]")).to_have_count(3)
    expect(page.locator(f"[data-misreading={MISREADING}]")).to_be_visible()


@in_each_release("browser.json")
def test_a_browser_has_all_that_it_had(start_server, tmp_path, person, file):
    kept = read(file)
    server = start_server(database=shutil.copy(file.with_name("games.sqlite"), tmp_path))
    page = restored(person, server, kept["storage"])
    page.goto("/")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert call(page, "lib/storage", "loadNickname") == "Zoë"
    assert_tables_open(page, kept["tables"])
    page.goto("/learn")
    assert_map(page)
    assert call(page, "learn/course-progress", "readEvidence")
    assert call(page, "table/sound", "soundIsOn")
    for path, selector, text in [
        ("/course/lists", ".unit__verdict", ""),
        (f"/course/practice/{MISREADING}", ".check-ask", ""),
        ("/puzzles", "[data-solved=best-play]", "1"),
        ("/tutorial/cobble", ".coach", "3"),
        ("/invent", "#cards", "Seven"),
        ("/decks", "main", "ours"),
        ("/referee", ".inspector", PAIR["code"]),
    ]:
        page.goto(path)
        expect(page.locator(selector)).to_contain_text(text)
    expect(page.locator(".scores__player").first).to_have_text("Ada17")
    page.goto(EXERCISE)
    expect(page.locator("textarea")).to_have_value(DRAFT)

    page.goto(f"/teach/{kept['class']}/homework")
    expect(page.locator(".assignment")).to_have_count(4)
    page.goto(f"/c/{kept['class']}")
    expect(page.locator("h1")).to_contain_text(ADA)
    page.locator("#activity button").first.click()
    page.locator("#my-course [data-unit=functions]").click()
    expect(page.locator(".unit__verdict")).to_be_visible()


@in_each_release("site-browser.json")
def test_the_site_has_its_games_and_language(site, person, file):
    kept = read(file)
    # The site erases a game that has been left for long.
    for database in kept["storage"]["indexedDB"]:
        for store in database["stores"]:
            for row in store["records"]:
                row["value"]["at"] = time.time()
    page = restored(person, site, kept["storage"])
    page.goto(site.url)
    expect(page).to_have_url(re.compile("/es/$"))
    assert_tables_open(page, kept["tables"])


@in_each_release("progress.json")
def test_a_progress_file_opens_on_the_map_and_in_a_class(server, person, file):
    page = person()
    page.goto("/learn")
    page.locator("#load-progress:enabled").wait_for()
    page.locator("#progress-file").set_input_files(file)
    assert_map(page)
    expect(page.locator("#file-problem")).to_be_empty()

    lesson = Class(server)
    go_in(page, lesson, lesson.enrol("Ada")["Ada"])
    pick(page, file.read_bytes())
    press(page, "Add to my page")
    expect(page.locator(f"#my-course [data-unit={UNIT}] .at-home")).to_have_text("Done at home")
    assert [one["misreading"] for one in lesson.teach("/misreadings")["groups"]] == [MISREADING]
