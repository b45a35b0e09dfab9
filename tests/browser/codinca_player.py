"""Codinca moves made as a person makes them, by mouse, finger or keyboard."""

from playwright.sync_api import expect

from cobblekey import bot
from cobblekey.core.messages import say
from tests.browser.person import Person

ELEMENTS = {"e": "earth", "a": "air", "f": "fire", "w": "water"}
FACES_DRAWN = """() => [...document.querySelectorAll(".tile__face use")]
  .map((face) => face.getAttribute("href").split("#")[1]).join()"""


def greedy_game(state):
    """The steps of a whole game between greedy bots, each a state, its move and the next state."""
    chooser = bot("greedy", seed=1, effort=2000)
    while not state.is_over:
        move = chooser.choose(state.view(state.to_move))
        before, state = state, state.play(move)
        yield before, str(move), state


class Player(Person):
    def tile(self, cell):
        return self.page.locator(f'.tile[data-piece="{cell}"]')

    def card(self, card):
        return self.page.locator(f'.spirit-card[data-piece="card {card}"]')

    def handle(self, place):
        return self.page.locator(f'.handle[data-place="{place}"]')

    def button(self, key):
        return self.page.get_by_role("button", name=say(key), exact=True)

    def pick_card(self, card, use):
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
                self.pick_card(card, use)
                if use == "rotate":
                    self.press(self.handle(f"block {where[0]}"))
                self.press(self.handle(" ".join([use, *where])))
                if use == "trap":
                    self.press(self.button("codinca.spirit.spring"))

    def play(self, before, move, after):
        """Make a move, check the tiles, and send the turn if the rules say that it is complete."""
        self.make(move)
        log = after.view(None).to_json()["log"]
        new_verbs = [event["verb"] for event in log[len(before.view(None).to_json()["log"]) :]]
        if after.to_move == before.to_move and "claim" not in new_verbs:
            self.sees(after)
        elif move != "end" and new_verbs[1:2] != ["claim"]:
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
