"""What a browser stores, with a server and on the static site, and its progress file."""

import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import BROWSERS, FLAGS, TIMEOUT_MS
from tests.browser.course_pupil import Pupil, turns
from tests.browser.static_site import Site
from tests.browser.test_class_pages import press
from tests.browser.test_club import PAIR
from tests.browser.test_invented_cards import write
from tests.browser.test_print_page import save_deck
from tests.classes.test_course_work import MISREADING, UNIT
from tests.classes.test_homework import ADA
from tests.server.harness import people
from tests.site.harness import build_once

DRAFT = "return card.value > 1  # mine"
EXERCISE = f"/puzzles/write/1?unit={UNIT}"
CALL = """async ([module, name, ...values]) => {
  const [assets] = document.querySelector("script[type=module][src]").src.split("/js/");
  return (await import(`${assets}/js/${module}.js`))[name](...values);
}"""


def call(page, module, name, *values):
    """Call a function of the client's own."""
    return page.evaluate(CALL, [module, name, *values])


def look(page, code, token):
    return call(
        page,
        "lib/api",
        "request",
        "GET",
        "/api/tables/{code}",
        {"params": {"code": code}, "token": token},
    )


def keep_browsers(folder, server, lesson):
    def save(name, data):
        (folder / name).write_text(json.dumps(data), encoding="utf-8")

    expect.set_options(timeout=TIMEOUT_MS)
    installed = next(filter(None, map(shutil.which, BROWSERS)), None)
    with sync_playwright() as playwright, TemporaryDirectory() as scratch:
        browser = playwright.chromium.launch(executable_path=installed, args=FLAGS)
        looks = {"locale": "en-GB", "reduced_motion": "reduce"}
        page = browser.new_context(base_url=server.url, **looks).new_page()
        follow_course(page).save_as(folder / "progress.json")
        use_the_rest(page)
        page.goto("/")
        tables = play_tables(page, ["codinca"])
        use_class(page, lesson)
        [storage] = page.context.storage_state()["origins"]
        save("browser.json", {"storage": storage, "tables": tables, "class": lesson.code})

        site = Site.serve(build_once(Path(scratch)))
        context = browser.new_context(base_url=site.url, **looks)
        site.prepare(context, "en")
        page = context.new_page()
        page.goto("/")
        tables = play_tables(page, ["cobble", "league", "codinca"])
        call(page, "lib/storage", "writeStored", "language", "es")
        [storage] = context.storage_state(indexed_db=True)["origins"]
        save("site-browser.json", {"storage": storage, "tables": tables})
        site.files.stop()


def follow_course(page):
    """One unit is finished, with a misreading, and one is begun. Gives the file's download."""
    pupil = Pupil(page, UNIT)
    pupil.plant(list(turns(UNIT))[-2], questions=99, playing=True)
    pupil.finish_match()
    pupil.reach_check_up()
    pupil.take_check_up(MISREADING)
    page.goto(f"/course/practice/{MISREADING}")
    pupil.main_button.click()
    page.locator(".check-ask").wait_for()
    begin_unit(page, "lists")
    page.goto("/learn")
    with page.expect_download() as download:
        page.locator("#save-progress").click()
    return download.value


def begin_unit(page, unit):
    """It is left on the verdict of its first prediction."""
    page.goto(f"/course/{unit}")
    Pupil(page, unit).choose(True)


def use_the_rest(page):
    page.goto("/puzzles/solves/1?level=1")
    press(page, "Yes, it solves it")
    page.wait_for_function("() => localStorage['cobblekey.course.evidence']")
    call(
        page,
        "learn/progress",
        "recordAnswer",
        {"kind": "best-play", "seed": 7, "topic": None},
        True,
    )
    page.goto(EXERCISE)
    page.get_by_role("textbox", name="Your code").fill(DRAFT)
    page.goto("/invent")
    write(page, "Seven", "return card.value == 7")
    press(page, "Keep this card")
    page.locator("#cards b").wait_for()
    for name, value in {
        "name": "Zoë",
        "theme": "dark",
        "sound": True,
        "tutorial.cobble": 2,
    }.items():
        call(page, "lib/storage", "writeStored", name, value)

    save_deck(page, "ours", "cards", {"actions": [PAIR]})
    page.goto("/referee?deck=ours")
    press(page, "Choose a card")
    page.get_by_role("button", name="Card K7").click()
    press(page, "Lay blue 4")
    page.locator(".scores__player").first.click()
    page.get_by_label("Name").fill("Ada")
    page.get_by_label("Points to add").fill("17")
    press(page, "Save")


def play_tables(page, games):
    """A few moves at each, on one shared device. Gives what each table then answers."""
    kept = []
    for game in games:
        body = {"game": game, "seats": people(4)}
        made = call(page, "lib/api", "request", "POST", "/api/tables", {"body": body})
        code, tokens = made["code"], made["tokens"]
        held = {"game": game, "tokens": tokens, "hostToken": made["host_token"], "shared": True}
        call(page, "lib/storage", "saveTable", code, held)
        for _ in range(4):
            token = tokens[look(page, code, tokens[0])["to_move"]]
            now = look(page, code, token)
            body = {"version": now["version"], "move": now["legal"][0]}
            options = {"params": {"code": code}, "token": token, "body": body}
            call(page, "lib/api", "request", "POST", "/api/tables/{code}/moves", options)
        table = look(page, code, tokens[0])
        kept.append(
            {
                "code": code,
                "token": tokens[0],
                "body": {"version": table["version"], "view": table["view"]},
            }
        )
    # The home page notes each table's seats.
    page.reload()
    page.wait_for_function("code => localStorage['cobblekey.seats']?.includes(code)", arg=code)
    return kept


def use_class(page, lesson):
    page.goto(f"/teach/{lesson.code}#key={lesson.key}")
    page.get_by_role("link", name="Homework").click()
    press(page, "Link for home")
    press(page, "Change the site")
    press(page, "Save")
    page.locator(".invite__qr").wait_for()
    call(
        page,
        "classes/credentials",
        "saveClass",
        "pupil",
        lesson.code,
        {"token": lesson.tokens[ADA]},
    )
    page.goto(f"/c/{lesson.code}")
    page.locator("#activity button").first.click()
    page.locator("#my-course").wait_for()
    begin_unit(page, "functions")
