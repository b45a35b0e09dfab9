"""Cobble and League moves made as a person makes them, by mouse, finger or keyboard."""

from playwright.sync_api import expect

from tests.browser.person import Person

LOGGED = "length => document.querySelector('.board').dataset.logged == length"


class CardPlayer(Person):
    def held(self, card):
        return self.page.locator(f'.hand [data-piece][data-card="{card}"]').first

    def button(self, name):
        return self.page.locator(f'.board [data-do="{name}"]:not([aria-disabled])')

    def place(self, name):
        return self.page.locator(f'.board [data-place="{name}"]')

    def lit(self, name):
        return self.page.locator(f'.board [data-place="{name}"][data-lit]')

    def sees(self, state):
        """Wait until the page has drawn every event of a state."""
        self.page.wait_for_function(LOGGED, arg=len(state.view(None).to_json()["log"]))

    def put(self, card, place):
        self.press(self.held(card))
        self.lit(place).wait_for()
        self.bring_into_view(place)
        self.press(self.lit(place))

    def bring_into_view(self, place):
        """League's places are always in view."""

    def dismiss_rulings(self):
        while self.page.locator(".ruling").count():
            self.press(self.page.locator('.ruling [data-do="dismiss"]'))

    def make(self, move, view):
        """Make a move, given in notation, from a seat's view as JSON."""
        self.dismiss_rulings()
        self._make(move, view)

    def _make(self, move, view):
        match move.split():
            case ["pass" | "accept" | "challenge" as name]:
                self.press(self.button(name))
            case ["solve", action, first, *rest]:
                self.put(first, f"action:{action}")
                for card in rest:
                    self.put(card, "next")
                self.press(self.button("play"))
            case ["give" | "discard", *cards]:
                for card in cards:
                    self.put(card, "next")
                self.press(self.button("play"))
            case _:
                raise AssertionError(f"no way to make {move}")


class CobblePlayer(CardPlayer):
    def bring_into_view(self, place):
        if self.using == "keyboard" or place.startswith("pile:"):
            return
        for _ in range(50):
            if self.is_uncovered(self.place(place)):
                return
            self.press(self.button("more_lit"))
        raise AssertionError(f"the cell {place} never came into view")

    def build(self, places, table):
        """Put cards down outward from the table, as the board asks."""
        left = dict(places)
        taken = set(table)
        while left:
            cell = next(cell for cell in left if _is_in_reach(cell, taken))
            self.put(left.pop(cell), cell)
            taken.add(cell)

    def _make(self, move, view):
        match move.split():
            case ["lay" | "replace", *places]:
                self.build((place.split("=") for place in places), view["table"])
                self.press(self.button("play"))
            case ["exchange", card, pile]:
                self.press(self.button("exchange"))
                self.put(card, f"pile:{pile}")
            case ["draw", numbers, actions]:
                self.draw(int(numbers), int(actions))
            case _:
                super()._make(move, view)

    def draw(self, numbers, actions):
        expect(self.page.locator(".hand__card--back")).to_have_count(numbers + actions)
        for pile, wanted in [("number", numbers), ("action", actions)]:
            backs = self.page.locator(f'.hand__card--back[data-pile="{pile}"]')
            while backs.count() > wanted:
                self.press(backs.first)
        self.press(self.button("draw"))


PLAYERS = {"cobble": CobblePlayer, "league": CardPlayer}


def _is_in_reach(cell, taken):
    x, y = map(int, cell.split(","))
    near = {cell, f"{x + 1},{y}", f"{x - 1},{y}", f"{x},{y + 1}", f"{x},{y - 1}"}
    return bool(near & taken) if taken else cell == "0,0"


def play_steps(table, players, steps):
    """Seats in ``players`` move at their pages, and the others by the API."""
    for before, move, after in steps:
        player = players.get(before.to_move)
        # The board itself makes a draw that leaves no choice.
        forced = player and move.startswith("draw") and len(list(before.legal_moves())) == 1
        if player is None:
            table.play(before.to_move, move)
        elif not forced:
            player.sees(before)
            player.make(move, before.view(before.to_move).to_json())
        if player:
            logged = len(after.view(None).to_json()["log"])
            player.page.wait_for_function(LOGGED.replace("==", ">="), arg=logged)
    return after
