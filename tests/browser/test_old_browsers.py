"""A browser that is too old is told so, and the client keeps to what the oldest ones have."""

import re

import pytest
from playwright.sync_api import expect

from cobblekey.server.pages.assets import STATIC
from tests.browser.visibility import assert_in_sight

LACKS = """const supports = CSS.supports;
CSS.supports = (...test) => !test.join().includes("%s") && supports(...test);"""
OLD_BROWSERS = {
    "Safari 16.3": "delete window.CompressionStream",
    "Chrome 116": LACKS % "subgrid",
    "Firefox 120": LACKS % ":has",
}


@pytest.mark.parametrize("old", OLD_BROWSERS)
def test_an_old_browser_is_told_so_on_any_page(person, server, old):
    page = person("short phone")
    notice = page.get_by_role("alert").filter(has_text="too old")
    page.goto("/")
    expect(notice).to_have_count(0)
    page.add_init_script(OLD_BROWSERS[old])
    for path in ("/", f"/t/{server.table().code}"):
        page.goto(path)
        expect(notice).to_contain_text("Safari 16.4")
        assert_in_sight(notice.get_by_role("button"))
    notice.get_by_role("button", name="Try anyway").click()
    expect(notice).to_have_count(0)


def test_style_sheets_avoid_what_biomes_baseline_rule_misses():
    """Safari 16.4 has no nesting or ``light-dark()``, and needs a prefix on ``user-select``."""
    harmless = re.compile(r"/\*.*?\*/|-webkit-user-select: (\w+);\s+user-select: \1;", re.DOTALL)
    findings = [
        (path.name, found)
        for path in STATIC.rglob("*.css")
        for found in re.findall(
            r"&|light-dark|user-select", harmless.sub("", path.read_text(encoding="utf-8"))
        )
    ]
    assert findings == []
