"""Whether a person can see an element without scrolling."""

from tests.server.harness import PATIENCE

# Points just inside each edge, and the centre, must all be on the screen and not covered.
IN_SIGHT = """(element) => {
  const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
  const [x, y] = [left + width / 2, top + height / 2];
  const points = [[x, y], [x, top + 2], [x, bottom - 2], [left + 2, y], [right - 2, y]];
  const own = (hit) => element.contains(hit) || (passive && hit?.contains(element));
  const passive = getComputedStyle(element).pointerEvents === "none";
  return width > 0 && height > 0 && points.every((at) => own(document.elementFromPoint(...at)));
}"""


def assert_in_sight(locator):
    """It waits a moment for any animation or layout to settle."""
    locator.wait_for(timeout=PATIENCE * 1000)
    for _ in range(20):
        if locator.evaluate(IN_SIGHT):
            return
        locator.page.wait_for_timeout(100)
    raise AssertionError(f"{locator} is cut off or covered at {locator.bounding_box()}")
