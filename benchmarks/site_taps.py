"""What each tap of a game costs on the static site, for ``benchmarks.site``."""

from typing import NamedTuple

from playwright.sync_api import Locator, Page

from benchmarks.site_browser import HOLD_GUIDES, Stopwatch, wait_until_idle
from cobblekey import State
from tests.browser import card_player, codinca_player
from tests.browser.static_site import offline_outcome
from tests.browser.test_codinca_games import play_out
from tests.server.harness import Table

SAVE_TABLE = """table => localStorage.setItem("cobblekey.tables", JSON.stringify([table]))"""


class Tap(NamedTuple):
    """Seconds: for the guide that the board asked for beforehand, and from the tap to the frame."""

    guide: float
    drawing: float


class _Hand:
    """Presses things, and times each press that lights some places."""

    def __init__(self, page: Page) -> None:
        self.taps: list[Tap] = []
        self._page = page
        self._guide = 0.0

    def press(self, target: Locator) -> None:
        self._answer_guides()
        lit = self._page.locator("[data-lit]")
        if lit.count() or target.get_attribute("data-piece") is None:
            target.click()
        else:
            # A finger does not hover, and Playwright's own click would add the cost of its checks.
            target.hover()
            self._page.evaluate("nextFrame()")
            watch = Stopwatch()
            self._page.mouse.down()
            self._page.mouse.up()
            self._page.evaluate("nextFrame()")
            drawing = watch.read()
            if lit.count():
                self.taps.append(Tap(self._guide, drawing))
        self._answer_guides()

    def _answer_guides(self) -> None:
        if self._page.evaluate("nextFrame().then(guideIsAsked)"):
            watch = Stopwatch()
            self._page.evaluate("answerGuides()")
            self._guide = watch.read()


def measure_taps(page: Page, table: Table, start: State) -> list[Tap]:
    """Play a game between ``greedy`` bots, with the first seat's moves made at the page."""
    seat = start.to_move
    tokens = [token if number == seat else None for number, token in enumerate(table.tokens)]
    page.add_init_script(HOLD_GUIDES)
    page.goto("/server")
    page.evaluate(SAVE_TABLE, {"code": table.code, "game": start.game, "tokens": tokens})
    page.goto(f"/t/{table.code}")
    page.locator(".board").wait_for()
    # This is a first visit, and storing the site is no part of a tap.
    offline_outcome(page)
    wait_until_idle()
    player = card_player.PLAYERS.get(start.game, codinca_player.Player)(page)
    hand = _Hand(page)
    player.press = hand.press
    if start.game in card_player.PLAYERS:
        card_player.play_steps(table, {seat: player}, codinca_player.greedy_game(start))
    else:
        play_out(table, start, {seat: player})
    return hand.taps
