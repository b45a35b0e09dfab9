"""As much of Playwright's page, locator and `expect` as the players in tests/browser use."""

import json
import math
import time
from weakref import WeakKeyDictionary

from tests.browser.person import DOUBLE_TAP_PX, DOUBLE_TAP_SECONDS
from tests.server.harness import until

# Null until a press at the element's centre would land on it, and it has stopped moving.
CLICK_POINT = """target => {
  if (!target || target.matches(":disabled, [aria-disabled=true]")) return null;
  target.scrollIntoView({ block: "nearest", inline: "nearest" });
  const box = target.getBoundingClientRect();
  const point = [box.x + box.width / 2, box.y + box.height / 2];
  const settled = String(point) === window.lastClickPoint;
  window.lastClickPoint = String(point);
  return settled && target.contains(document.elementFromPoint(...point)) ? point : null;
}"""
NAMED = """(role, name) => [...document.querySelectorAll(`${role}, [role=${role}]`)].filter(
  (one) => one.getClientRects().length &&
    (one.getAttribute("aria-label") ?? one.textContent).trim() === name)"""
_last_clicks = WeakKeyDictionary()


class Locator:
    def __init__(self, driver, elements):
        """``elements`` is a JavaScript expression for all that match. Actions take the first."""
        self._driver = driver
        self._elements = elements

    @property
    def first(self):
        return self

    def count(self):
        return self._driver.evaluate(f"{self._elements}.length")

    def evaluate(self, function):
        return self._driver.evaluate(f"({function})({self._elements}[0])")

    def wait_for(self):
        until(lambda: self.evaluate("one => one?.getClientRects().length"))

    def get_attribute(self, name):
        self.wait_for()
        return self.evaluate(f"one => one.getAttribute({json.dumps(name)})")

    def text_content(self):
        return self.evaluate("one => one?.textContent")

    def click(self):
        """A click on the spot just clicked waits, or the page would take it for a double click."""
        point = until(lambda: self.evaluate(CLICK_POINT))
        last = _last_clicks.get(self._driver)
        if last and math.dist(point, last) <= DOUBLE_TAP_PX:
            time.sleep(DOUBLE_TAP_SECONDS)
            point = until(lambda: self.evaluate(CLICK_POINT))
        self._driver.click(*point)
        _last_clicks[self._driver] = point


class Expectation:
    def __init__(self, locator):
        self._locator = locator

    def to_have_count(self, count):
        until(lambda: self._locator.count() == count)

    def to_have_text(self, text):
        until(lambda: self._locator.text_content() == text)


class Page:
    def __init__(self, driver):
        self._driver = driver

    def locator(self, selector):
        return Locator(self._driver, f"document.querySelectorAll({json.dumps(selector)})")

    def get_by_role(self, role, name, exact):
        return Locator(self._driver, f"({NAMED})(...{json.dumps([role, name])})")

    def wait_for_function(self, function, arg):
        until(lambda: self._driver.evaluate(f"({function})({json.dumps(arg)})"))
