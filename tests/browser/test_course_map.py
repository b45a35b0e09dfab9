"""The course map, the home page's first button, and progress from a file or from the release."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import assert_accessible
from tests.browser.visibility import assert_in_sight

PROGRESS = {
    "stars": {"equals": 3, "comparisons": 1},
    "missed": ["K2", "K5"],
    "solved": ["E1"],
    "current": "comparisons",
}
FILE = {"format": "cobblekey-progress", "version": 1, **PROGRESS}


def open_map(page, stored=None):
    page.goto("/learn")
    as_text = {f"cobblekey.{key}": json.dumps(value) for key, value in (stored or {}).items()}
    page.evaluate("values => { Object.assign(localStorage, values) }", as_text)
    page.reload()
    expect(page.locator("#save-progress")).to_be_enabled()
    return page


def stars(page):
    """What the map shows, for the units that have any."""
    tiles = page.locator("[data-unit]").evaluate_all(
        "all => all.map(one => [one.dataset.unit, one.querySelectorAll('[data-earned]').length])"
    )
    return {unit: count for unit, count in tiles if count}


def here(page):
    return page.locator('[aria-current="step"]').get_attribute("data-unit")


def load(page, content):
    """Returns the map's two messages: what was done, and what was wrong."""
    if isinstance(content, dict):
        content = json.dumps(content).encode()
    page.locator("#file-done, #file-problem").evaluate_all(
        "all => all.forEach(one => one.replaceChildren())"
    )
    file = {"name": "<b>mine.json", "mimeType": "application/json", "buffer": content}
    page.locator("#progress-file").set_input_files(file)
    assert_in_sight(page.locator("#file-done:not(:empty), #file-problem:not(:empty)").first)
    return page.locator("#file-done").text_content(), page.locator("#file-problem").text_content()


def record(page, unit, count, missed=(), cleared=()):
    page.evaluate(
        """async ([unit, result]) => {
          (await import("/static/js/learn/course-progress.js")).recordResult(unit, result);
        }""",
        [unit, {"stars": count, "missed": list(missed), "cleared": list(cleared)}],
    )
    page.reload()


def test_the_map_follows_results_and_locks_nothing(person):
    page = open_map(person("short phone"))
    expect(page.locator('a[data-unit][href^="/course/"]')).to_have_count(12)
    assert (stars(page), here(page)) == ({}, "equals")
    record(page, "equals", 3, missed=["E1", "E2"])
    first = page.locator('[data-unit="equals"]')
    expect(first).to_contain_text("2 cards that you missed will come back")
    record(page, "equals", 1, cleared=["E1"])
    expect(first).to_contain_text("1 card that you missed")
    assert (stars(page), here(page)) == ({"equals": 3}, "comparisons")
    record(page, "lists", 1)
    assert here(page) == "lists"
    assert_in_sight(page.locator("#course-button"))
    assert_accessible(page)

    page.goto("/")
    page.get_by_role("link", name="Go on with the course Unit 6: Lists").tap()
    page.wait_for_url("**/course/lists")


def test_a_finished_course_leads_to_the_map(person):
    page = open_map(person())
    units = [tile.get_attribute("data-unit") for tile in page.locator("[data-unit]").all()]
    open_map(page, {"course": {"stars": dict.fromkeys(units, 2)}})
    expect(page.locator("#star-count")).to_have_text("24 of 36 stars")
    page.goto("/")
    page.get_by_role("link", name="You passed every unit!").click()
    page.wait_for_url("**/learn#units")


def test_progress_stored_by_the_release_carries_over(person):
    page = person()
    page.goto("/puzzles")
    daily = page.locator("#daily[href*=level]").get_attribute("href")
    released = {
        "path.condition": 9,
        "path.switch": 9,
        "path.for": 4,
        "path.while": 2,
        "path.data": 3,
        "path.function": 8,
        "solved.solves": 14,
        "puzzles": {daily: True, "/puzzles/solves/5?level=1&topic=for": False},
    }
    open_map(page, released)
    passed = dict.fromkeys(["equals", "comparisons", "if-else", "and-or", "match"], 2)
    begun = dict.fromkeys(["totals", "for-loops", "lists", "dicts", "functions"], 1)
    assert (stars(page), here(page)) == (passed | begun, "variables")
    record(page, "equals", 0)
    record(page, "totals", 3)
    assert stars(page) == passed | begun | {"totals": 3}

    page.goto("/puzzles")
    expect(page.locator('[data-solved="solves"]')).to_contain_text("14")
    expect(page.locator("#daily")).to_contain_text("Solved")
    kept = {key: json.loads(page.evaluate(f"localStorage['cobblekey.{key}']")) for key in released}
    assert kept == released


@pytest.mark.parametrize("stored", ["text", {"stars": {"equals": 99}, "missed": 5, "current": 7}])
def test_damaged_storage_is_a_fresh_start(person, stored):
    page = open_map(person(), {"course": stored, "path.for": "many"})
    assert (stars(page), here(page)) == ({}, "equals")


def test_a_saved_file_merges_into_another_browser(person):
    page = open_map(person(), {"course": PROGRESS})
    with page.expect_download() as download:
        page.get_by_role("button", name="Save to a file").press("Enter")
    saved = download.value.path().read_bytes()
    assert json.loads(saved) == FILE

    own = {"stars": {"equals": 1, "comparisons": 2}, "missed": ["E3"], "solved": ["K1"]}
    other = open_map(person("short phone"), {"course": own})
    with other.expect_file_chooser():
        other.get_by_role("button", name="Load a file").press("Enter")
    assert load(other, saved) == ("Loaded. You have 2 more stars.", "")
    assert load(other, saved) == ("Loaded. You already had every star in that file.", "")
    assert json.loads(other.evaluate("localStorage['cobblekey.course']")) == {
        "stars": {"equals": 3, "comparisons": 2},
        "missed": ["E3", "K2", "K5"],
        "solved": ["K1", "E1"],
        "current": "comparisons",
    }
    assert (stars(other), here(other)) == ({"equals": 3, "comparisons": 2}, "variables")


def test_a_file_reads_alike_however_an_editor_saved_it(person):
    page = person()
    text = "\ufeff" + json.dumps(FILE, indent="\t").replace("\n", "\r\n")
    for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
        open_map(page, {"course": None})
        assert load(page, text.encode(encoding)) == ("Loaded. You have 4 more stars.", ""), encoding


def test_a_bad_file_changes_nothing_and_says_why(person):
    page = open_map(person("short phone"))
    for content, words in [
        (b"", "“<b>mine.json” is not a Cobblekey progress file"),
        (b"null", "is not a Cobblekey progress file"),
        (b"\x89PNG\r\n\x1a\n\x00", "is not a Cobblekey progress file"),
        ({"game": "cobble", "moves": []}, "is not a Cobblekey progress file"),
        (json.dumps(FILE).encode()[:-20], "cut short"),
        (FILE | {"stars": {"equals": 4}}, "“stars” part"),
        (FILE | {"misreadings": {"and-as-or": {"state": "gone"}}}, "“misreadings” part"),
        (FILE | {"missed": "K2"}, "“missed” part"),
        (FILE | {"version": "1"}, "“version” part"),
        (FILE | {"version": 2, "stars": []}, "newer Cobblekey"),
        (FILE | {"solved": ["E1"] * 50_000}, "too large"),
    ]:
        done, problem = load(page, content)
        assert not done and words in problem
    assert page.evaluate("localStorage['cobblekey.course']") is None

    done, problem = load(page, FILE | {"stars": {"equals": 2, "classes": 3}})
    assert "“classes”" in problem and stars(page) == {"equals": 2}
