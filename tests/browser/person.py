"""Pressing and dragging as a person does, by mouse, finger or keyboard."""

MAX_KEYS = 60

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
UNCOVERED = """target => {
  const { x, y, width, height } = target.getBoundingClientRect();
  return target.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


class Person:
    """Someone at a page. ``using`` is "mouse", "touch" or "keyboard", and they use nothing else."""

    def __init__(self, page, using="mouse"):
        self.page = page
        self.using = using

    def press(self, target):
        if self.using == "mouse":
            target.click()
        elif self.using == "touch":
            target.tap()
        else:
            self._reach(target)
            self.page.keyboard.press("Enter")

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
