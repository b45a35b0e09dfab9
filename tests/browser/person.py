"""Pressing and dragging as a person does, by mouse, finger or keyboard."""

import math
import time
from weakref import WeakKeyDictionary

MAX_KEYS = 60
# A little over the limits in lib/double-tap.js.
DOUBLE_TAP_SECONDS = 0.47
DOUBLE_TAP_PX = 32
# For each page, when and where it was last tapped.
_last_taps = WeakKeyDictionary()

# N for a lit place, an arrow within a group, and Tab between groups, towards the target.
NEXT_KEY = """target => {
  const here = document.activeElement;
  if (here === target) return null;
  if (target.matches("[data-lit]:not([data-piece])")) return "n";
  const group = target.closest("[data-group]");
  if (!group?.contains(here)) {
    const ahead = here.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
    return ahead ? "Tab" : "Shift+Tab";
  }
  const [from, to] = [here, target].map((one) => one.getBoundingClientRect());
  const [across, down] = [to.x - from.x, to.y - from.y];
  if (Math.abs(across) > Math.abs(down)) return across > 0 ? "ArrowRight" : "ArrowLeft";
  return down > 0 ? "ArrowDown" : "ArrowUp";
}"""
# Null if the target was redrawn or hidden since it was found.
BOX_IN_VIEW = """target => {
  target.scrollIntoViewIfNeeded();
  const box = target.getBoundingClientRect();
  return box.width > 0 ? box.toJSON() : null;
}"""
UNCOVERED = """target => {
  const { x, y, width, height } = target.getBoundingClientRect();
  return target.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def _centre(target):
    """Where a press on the target lands, once it is visible and in view."""
    box = None
    while box is None:
        target.wait_for()
        box = target.evaluate(BOX_IN_VIEW)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Person:
    """Someone at a page. ``using`` is "mouse", "touch" or "keyboard", and they use nothing else."""

    def __init__(self, page, using="mouse"):
        self.page = page
        self.using = using

    def press(self, target):
        if self.using == "mouse":
            target.click()
        elif self.using == "touch":
            self._tap(target)
        else:
            self._reach(target)
            self.page.keyboard.press("Enter")

    def _tap(self, target):
        """A tap on the spot just tapped waits, or the page would take it for a double tap."""
        point = _centre(target)
        if self.page in _last_taps:
            when, where = _last_taps[self.page]
            if math.dist(point, where) <= DOUBLE_TAP_PX:
                time.sleep(max(0, when + DOUBLE_TAP_SECONDS - time.monotonic()))
        target.tap()
        _last_taps[self.page] = (time.monotonic(), point)

    def double_press(self, target, between=lambda: None):
        """Press one spot twice. ``between`` may wait for what the first press brings.

        The events carry their own times, 0.15 s apart, however slow the machine is.
        """
        x, y = _centre(target)
        time.sleep(DOUBLE_TAP_SECONDS)
        screen = self.page.context.new_cdp_session(self.page)
        start = time.time()
        for count in (1, 2):
            stamp = {"timestamp": start + 0.15 * (count - 1)}
            if self.using == "touch":
                for kind, points in [("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])]:
                    touch = {"type": kind, "touchPoints": points}
                    screen.send("Input.dispatchTouchEvent", touch | stamp)
            else:
                for kind in ("mousePressed", "mouseReleased"):
                    click = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": count}
                    screen.send("Input.dispatchMouseEvent", click | stamp)
            if count == 1:
                between()
        _last_taps[self.page] = (time.monotonic(), (x, y))

    def _reach(self, target):
        for _ in range(MAX_KEYS):
            if not (key := target.evaluate(NEXT_KEY)):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"the keyboard cannot reach {target}")

    @staticmethod
    def is_uncovered(target):
        return target.evaluate(UNCOVERED)

    def drag(self, piece, place):
        boxes = [piece.bounding_box(), place.bounding_box()]
        start, end = ({"x": b["x"] + b["width"] / 2, "y": b["y"] + b["height"] / 2} for b in boxes)
        if self.using == "mouse":
            self.page.mouse.move(**start)
            self.page.mouse.down()
            self.page.mouse.move(**end, steps=4)
            self.page.mouse.up()
            return
        # Playwright's own touchscreen can only tap.
        screen = self.page.context.new_cdp_session(self.page)
        middle = {axis: (start[axis] + end[axis]) / 2 for axis in start}
        for kind, points in [("Start", [start]), ("Move", [middle]), ("Move", [end]), ("End", [])]:
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
