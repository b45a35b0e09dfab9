"""The static site in Chromium, as on a slow tablet. It needs Linux, Node and the ``test`` extra."""

import gzip
import math
import statistics
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from playwright.sync_api import Page, expect, sync_playwright

import cobblekey
from benchmarks.figures import Report, Section
from benchmarks.site_browser import HOLD_GUIDES, SLOWDOWN, Stopwatch, new_browser, wait_until_idle
from benchmarks.site_taps import measure_taps
from cobblekey.core.messages import say
from cobblekey.games import GAMES
from cobblekey.site.build import build_site
from tests.browser.static_site import Site, offline_outcome

MAX_FIRST_VISIT_MB = 8
MAX_BOARD_SECONDS = 10
MAX_TAP_MS = 200
TEXTS = {"the home page": ("/", "h1"), "a lesson": ("/course/equals", "main [data-term]")}
ROWS = ("text", "visits", "taps")
IS_LOADING = """document.documentElement.dataset.python === "loading"
  && document.querySelector("progress").checkVisibility()"""

METHOD = f"""
Times are the CPU time of all of Chromium's processes, the worker's among them, multiplied by
{SLOWDOWN}. They leave out the network, and no real tablet was used. The screen is a tablet's, drawn
without a graphics card.

First visit: every file that is fetched until the site works offline, each gzipped as a host would.

Text: on a first visit, from opening the address. It includes Python's loading until then.

A later visit: a newly started browser with the network off. From opening the home page, through
*Play a bot*, until the board is drawn and knows its legal steps. It is the median of the visits.
All share one profile, and each is left open until the browser is idle.

A tap: the 95th percentile, from picking a card or tile until the frame with its lit places, in
games between `greedy` bots with the standard deck. The board asks the rules ahead of each tap, so
this is all drawing. A hasty tap comes before their answer, and adds all that work and its frame.
"""


def first_visit(page: Page, site: Site, folder: Path) -> float:
    """Megabytes."""
    site.files.requests.clear()
    page.goto("/")
    if offline_outcome(page) != "kept":
        sys.exit("The site was not stored for use offline.")
    total = 0
    for address in site.files.requests:
        file = folder / urlsplit(address).path.removeprefix(site.path)
        content = (file / "index.html" if file.is_dir() else file).read_bytes()
        total += min(len(content), len(gzip.compress(content, 6)))
    return total / 1e6


def text_before_python(page: Page, path: str, text: str) -> tuple[float, bool]:
    """The seconds until there is text to read, and whether Python's progress is shown with it."""
    watch = Stopwatch()
    page.goto(path)
    page.locator(text).first.wait_for()
    seconds = watch.read()
    return seconds, page.evaluate(IS_LOADING)


def later_visit(page: Page, game: str) -> float:
    page.add_init_script(HOLD_GUIDES)
    watch = Stopwatch()
    page.goto("/")
    page.get_by_role("region", name=say(f"game.{game}")).get_by_role("button").tap()
    page.locator(".board [data-piece]").first.wait_for()
    page.evaluate("nextFrame().then(answerGuides)")
    return watch.read()


def percentile_95(values: Sequence[float]) -> float:
    return sorted(values)[math.ceil(0.95 * len(values)) - 1]


class Rows:
    """A method for each kind of row. ``browser`` starts one, with the profile of that name."""

    def __init__(
        self,
        report: Report,
        section: Section,
        site: Site,
        browser: Callable[[str], AbstractContextManager[Page]],
    ) -> None:
        self._report, self._section, self._site, self._browser = report, section, site, browser

    def text(self) -> None:
        for name, (path, text) in TEXTS.items():
            with self._browser(name) as page:
                seconds, loading = text_before_python(page, path, text)
            when = "before Python, with progress shown" if loading else "with no progress shown"
            self._row(f"The text of {name}", f"{seconds:.1f} s, {when}", "before Python", loading)

    def visits(self, folder: Path, games: Sequence[str], count: int) -> None:
        with self._browser("visitor") as page:
            size = first_visit(page, self._site, folder)
            wait_until_idle()
        target = f"under {MAX_FIRST_VISIT_MB} MB"
        self._row("First visit", f"{size:.2f} MB", target, size < MAX_FIRST_VISIT_MB)
        self._site.files.stop()
        for game in games:
            visits = []
            for _ in range(count):
                with self._browser("visitor") as page:
                    visits.append(later_visit(page, game))
                    wait_until_idle()
            median = statistics.median(visits)
            found = f"{median:.1f} s (slowest {max(visits):.1f} s)"
            name = f"A later visit, to a board of {game.title()}"
            self._row(name, found, f"{MAX_BOARD_SECONDS} s", median <= MAX_BOARD_SECONDS)
        self._site.files.start()

    def taps(self, game: str, count: int) -> None:
        taps = []
        for seed in range(count):
            start = cobblekey.new_game(game, seed=seed)
            table = self._site.plant(start)
            with self._browser(f"{game} {seed}") as page:
                taps += measure_taps(page, table, start)
        for name, seconds in {
            f"A tap in {game.title()}": [tap.drawing for tap in taps],
            f"A hasty tap in {game.title()}": [tap.guide + tap.drawing for tap in taps],
        }.items():
            slow, median = 1000 * percentile_95(seconds), 1000 * statistics.median(seconds)
            found = f"{slow:.0f} ms (median {median:.0f} ms, {len(taps)} taps)"
            self._row(name, found, f"{MAX_TAP_MS} ms", slow <= MAX_TAP_MS)

    def _row(self, name: str, found: str, target: str, is_met: bool) -> None:
        self._section.row(name, found, target if is_met else f"{target}: **missed**")
        self._report.require(is_met, f"{name}: {found}")


def main(arguments: Sequence[str]) -> int:
    report = Report("benchmarks.site", __doc__)
    report.parser.add_argument("--rows", nargs="+", choices=ROWS, default=ROWS)
    report.parser.add_argument("--game", nargs="+", choices=list(GAMES), default=list(GAMES))
    report.parser.add_argument("--visits", type=int, default=3, help="later visits to each game")
    report.parser.add_argument("--games", type=int, default=1, help="games of each kind to tap")
    options = report.parse(arguments)
    expect.set_options(timeout=60_000)
    with (
        report.section("site", METHOD, ["playwright"]) as section,
        TemporaryDirectory() as scratch,
        sync_playwright() as playwright,
    ):
        folder = Path(scratch, "site")
        build_site(folder)
        site = Site.serve(folder)
        rows = Rows(
            report, section, site, lambda name: new_browser(playwright, site, Path(scratch, name))
        )
        section.table("Measure", "Found", "Target")
        if "text" in options.rows:
            rows.text()
        if "visits" in options.rows:
            rows.visits(folder, options.game, options.visits)
        if "taps" in options.rows:
            for game in options.game:
                rows.taps(game, options.games)
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
