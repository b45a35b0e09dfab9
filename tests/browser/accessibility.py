"""The accessibility check that every page must pass."""

from axe_playwright_python.sync_playwright import Axe

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
AXE_OPTIONS = {
    "runOnly": WCAG_22_AA,
    "resultTypes": ["violations"],
    # No rule of this set reads preloaded style sheets, and axe resolves a relative @import against
    # the page's address, not the sheet's.
    "preload": {"assets": ["media"]},
}


def assert_accessible(page):
    """axe-core finds nothing, and the page does not scroll sideways."""
    found = Axe().run(page, options=AXE_OPTIONS)
    assert not found.violations_count, found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
