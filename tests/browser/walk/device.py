"""One browser at the table: who holds it, what it shows, and how its controls are pressed."""

import json
import re
import time
from contextlib import suppress

from playwright.sync_api import TimeoutError as PressTimeout

from cobblekey.core.messages import say

PATIENCE = 20
PRESS_MS = 2_000
SECRETS_SHOWN = """() => [...document.querySelectorAll(
  ".hand [data-card], .own-keys .key-card[data-key], .spirit-card[data-piece]")]
  .filter((card) => card.checkVisibility({ visibilityProperty: true }))
  .map((card) => card.dataset.card ?? card.dataset.piece?.replace("card ", "") ?? card.dataset.key)
"""
# Reports each hand as it is drawn, so that one shown for a moment is not missed.
OBSERVER = f"""{{
  let last = "";
  new MutationObserver(() => {{
    const cards = ({SECRETS_SHOWN})();
    if (cards.length && cards.join() !== last) reportHand(cards);
    last = cards.join();
  }}).observe(document, {{ subtree: true, childList: true, attributes: true }});
}}"""
LOGGED = "() => Number(document.querySelector('.board')?.dataset.logged)"


def eventually(condition, fault):
    """Wait for a condition to give something true, or fail with the words of the fault."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, fault
        time.sleep(0.05)
    return result


def wording(key, name=None):
    """A pattern for a catalogue message, about one person or about anybody."""
    text = re.escape(say(key, {"name": "NAME"}))
    return re.compile(f"^{text.replace('NAME', name or '.+')}$")


class Device:
    """``seats`` are played here. ``asked`` is the seat whose owner has pressed to see its hand."""

    def __init__(self, name, player, seats):
        self.name, self.player, self.page = name, player, player.page
        self.seats = set(seats)
        self.was_shared = len(seats) > 1
        self.asked = None
        self.sightings = []
        self.connected = True
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.expose_function("reportHand", lambda cards: self.sightings.append(cards))
        self.page.add_init_script(OBSERVER)
        self.page.evaluate(OBSERVER)
        self.page.on("websocket", lambda socket: socket.once("framereceived", self._connect))

    def _connect(self, _frame):
        self.connected = True

    def is_at_table(self):
        return self.page.evaluate("location.pathname").startswith("/t/")

    def shown(self):
        return self.page.evaluate(SECRETS_SHOWN)

    def logged(self):
        return self.page.evaluate(LOGGED)

    def stored_token(self, seat):
        tables = json.loads(self.page.evaluate("localStorage['cobblekey.tables'] ?? '[]'"))
        return next((token for table in tables for token in table["tokens"][seat : seat + 1]), None)

    def button(self, key, name=None, within=None):
        return (within or self.page).get_by_role("button", name=wording(key, name))

    def dialog(self):
        return self.page.locator("dialog[open]").last

    def close_dialogs(self):
        ruling = self.page.locator(".ruling")

        def none_is_open():
            if self.dialog().count():
                self.page.keyboard.press("Escape")
            elif ruling.count():
                ruling.press("Escape")
            else:
                return True
            return False

        eventually(none_is_open, f"a dialog on the {self.name} cannot be closed")

    def try_press(self, control):
        """Press a control of the page itself if it is there, closing any dialog in its way."""
        self.close_dialogs()
        if control.count():
            with suppress(PressTimeout):
                control.first.click(timeout=PRESS_MS)
                return True
        return False

    def press(self, key, name=None):
        control = self.button(key, name)
        eventually(lambda: self.try_press(control), f"the {self.name} does not offer {key}")

    def confirm(self):
        """Say yes if the page is asking whether the person is sure."""
        yes = self.page.locator(".dialog--confirm[open] :is(.button--main, .button--danger)")
        if yes.count():
            yes.click()

    def open_menu(self):
        self.press("table.menu")
        menu = self.page.locator(".dialog--menu")
        menu.wait_for()
        return menu

    def choose(self, key):
        self.button(key, within=self.open_menu()).click()

    def open_seat_tools(self, seat):
        self.choose("table.players")
        return self.page.locator(".people").get_by_role("group").nth(seat)
