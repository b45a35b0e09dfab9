"""Codinca moves made as a person makes them, by mouse, finger or keyboard."""

from playwright.sync_api import expect

from cobblekey import bot
from cobblekey.core.messages import say

ELEMENTS = {"e": "earth", "a": "air", "f": "fire", "w": "water"}
MOST_KEYS = 40

# An arrow within a group, and Tab between groups, in the direction of the target.
NEXT_KEY = """target => {
  const here = document.activeElement;
  if (here === target) return null;
  const group = target.closest("[data-group]");
  if (!group?.contains(here)) {
    const ahead = here.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
    return ahead ? "Tab" : "Shift+Tab";
  }
  if (target.matches(".handle[data-lit]")) return "n";
  const [from, to] = [here, target].map((one) => one.getBoundingClientRect());
  const [across, down] = [to.x - from.x, to.y - from.y];
  if (Math.abs(across) > Math.abs(down)) return across > 0 ? "ArrowRight" : "ArrowLeft";
  return down > 0 ? "ArrowDown" : "ArrowUp";
}"""
FACES_DRAWN = """() => [...document.querySelectorAll(".tile__face use")]
  .map((face) => face.getAttribute("href").split("#")[1]).join()"""


def greedy_game(state):
    """The steps of a whole game between greedy bots, each a state, its move and the next state."""
    chooser = bot("greedy", seed=1, effort=2000)
    while not state.is_over:
        move = chooser.choose(state.view(state.to_move))
        before, state = state, state.play(move)
        yield before, str(move), state


class Player:
    """Someone at a page. ``using`` is "mouse", "touch" or "keyboard", and they use nothing else."""

    def __init__(self, page, using="mouse"):
        self.page, self.using = page, using

    def tile(self, cell):
        return self.page.locator(f'.tile[data-piece="{cell}"]')

    def card(self, card):
        return self.page.locator(f'.spirit-card[data-piece="card {card}"]')

    def handle(self, place):
        return self.page.locator(f'.handle[data-place="{place}"]')

    def button(self, key):
        return self.page.get_by_role("button", name=say(key), exact=True)

    def press(self, target):
        if self.using == "mouse":
            target.click()
        elif self.using == "touch":
            target.tap()
        else:
            self._reach(target)
            self.page.keyboard.press("Enter")

    def _reach(self, target):
        for _ in range(MOST_KEYS):
            if not (key := target.evaluate(NEXT_KEY)):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"the keyboard cannot reach {target}")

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

    def take_up(self, card, use):
        """Pick a Spirit Card and choose what to spend it on."""
        self.press(self.card(card))
        choice = self.button(f"codinca.spirit.{use}")
        if choice.get_attribute("aria-pressed") != "true":
            self.press(choice)

    def make(self, move):
        """Add a move, given in notation, to the turn."""
        match move.split():
            case ["switch", one, other]:
                self.press(self.tile(one))
                self.press(self.tile(other))
            case ["flip", cell]:
                self.press(self.tile(cell))
                self.press(self.page.locator('.turn-bar [data-key="flip"]'))
            case ["end"]:
                self.press(self.button("codinca.bar.end"))
            case [use, card, *where]:
                self.take_up(card, use)
                if use == "rotate":
                    self.press(self.handle(f"block {where[0]}"))
                self.press(self.handle(" ".join([use, *where])))
                if use == "trap":
                    self.press(self.button("codinca.spirit.spring"))

    def play(self, before, move, after):
        """Make a move, check the tiles, and send the turn if the rules say that it is complete."""
        self.make(move)
        log = after.view(None).to_json()["log"]
        news = [event["verb"] for event in log[len(before.view(None).to_json()["log"]) :]]
        if after.to_move == before.to_move and "claim" not in news:
            self.sees(after)
        elif move != "end" and news[1:2] != ["claim"]:
            # The rules need no "end" from a player with no Spirit Cards, but the board still asks.
            self.make("end")

    def sees(self, state):
        """Wait until the tiles drawn are those of a state."""
        faces = ",".join(
            f"tile-{ELEMENTS[letter.lower()]}-{'gold' if letter.isupper() else 'stone'}"
            for letter in "".join(state.view(None).to_json()["board"])
        )
        self.page.wait_for_function(f"faces => ({FACES_DRAWN})() === faces", arg=faces)

    def awaits_turn(self, state):
        self.sees(state)
        expect(self.page.locator(".turn-bar__words b")).to_have_text(
            say("codinca.bar.left", {"count": 2})
        )
