"""What the people at a table know, and the invariants that the pages must keep."""

from tests.browser.walk.device import eventually

ANSWERS = ("accept", "challenge")


def secrets_of(view):
    return {*view.get("hand", ()), *view.get("keys", ()), *view.get("spirits", ())}


class Model:
    """Who holds which seat, kept apart from the pages. The API is only ever read."""

    def __init__(self, table, devices):
        self.table, self.devices = table, devices
        self.now = table.look(table.host_token)
        self.names = [seat["name"] for seat in self.now["seats"]]
        self.lent = set()
        self.stop_votes = set()
        self.hands = self._hands()

    @property
    def playing(self):
        """The seats that a person is playing."""
        return {seat for device in self.devices for seat in device.seats} - self.lent

    @property
    def awaited(self):
        """The people's seats that are to move or to answer."""
        seats = self.now["answering"] or [self.now["to_move"]]
        return [seat for seat in seats if seat in self.playing]

    def holder(self, seat):
        return next(device for device in self.devices if seat in device.seats)

    def look(self, seat=None):
        return self.table.ask("?legal=0", seat).json()

    def has_changed(self):
        return self.look()["version"] != self.now["version"]

    def has_forced_draw(self, seat):
        """Whether the seat's only move is a draw, which an open board makes by itself."""
        if self.now["view"].get("phase") != "draw" or self.now["answering"]:
            return False
        return len(self.table.look(seat)["legal"]) == 1

    def check(self):
        """Wait for the bots and the pages, then check every invariant."""
        log_before, hands_before = self.now["view"]["log"], self.hands
        eventually(self._is_at_rest, "the game waits for no person, and does not go on")
        self._check_ending()
        if self.now["is_over"]:
            return
        self.hands = self._hands()
        for device in self.devices:
            if device.is_at_table():
                self._check_device(device, log_before, hands_before)
        for seat in self.awaited:
            self._check_way_in(seat)

    def _hands(self):
        seats = self.playing | self.lent
        return {seat: secrets_of(self.look(seat)["view"]) for seat in seats}

    def _is_at_rest(self):
        self.now = self.look()
        if self.now["is_over"]:
            return True
        if self.now["answering"]:
            return self.awaited == self.now["answering"]
        return any(
            self.holder(seat).was_shared or not self.has_forced_draw(seat) for seat in self.awaited
        )

    def _check_ending(self):
        if self.now["view"]["ending"] == "stopped":
            assert self.playing <= self.stop_votes, "the game stopped though not all had agreed"
        elif not self.now["is_over"]:
            assert set(self.now["stop_votes"]) <= self.stop_votes, "a refused vote to stop stands"

    def _check_device(self, device, log_before, hands_before):
        log = self.now["view"]["log"]
        eventually(lambda: device.logged() == len(log), f"the {device.name} is behind the game")
        allowed_meanwhile = self._allowed(device)
        movers = {e.get("seat") for e in log[len(log_before) :] if e["verb"] not in ANSWERS}
        # The last seat on a device is asked for once after each page load, not at each turn.
        is_last = device.seats == {device.asked}
        if not is_last and (movers | {self.now["to_move"]}) - {device.asked, None}:
            device.asked = None

        allowed = self._cards(self._allowed(device), self.hands)
        eventually(
            lambda: set(device.shown()) <= allowed,
            f"the {device.name} shows {device.shown()}, and may show only {sorted(allowed)}",
        )
        sightings, device.sightings = device.sightings, []
        own = self._cards(allowed_meanwhile, hands_before, self.hands)
        for cards in map(set, sightings):
            owners = [
                self.names[seat]
                for seat in self.hands
                if cards <= self._cards({seat}, hands_before, self.hands)
            ]
            assert cards <= own or not owners, f"the {device.name} briefly showed {owners}'s hand"

    def _allowed(self, device):
        return {device.asked} if device.was_shared else device.seats

    @staticmethod
    def _cards(seats, *all_hands):
        return {card for hands in all_hands for seat in seats for card in hands.get(seat, ())}

    def _check_way_in(self, seat):
        device, name = self.holder(seat), self.names[seat]
        ways = device.button("table.pass.ready", name)
        if self.now["answering"]:
            ways = device.button("table.pass.ready").or_(device.button("table.pass.nobody"))
            ways = ways.or_(device.button("cards.answer.accept"))

        def is_offered():
            has_hand = not self.now["answering"] and (device.shown() or not self.hands[seat])
            if has_hand or ways.count():
                return True
            # A dialog or an explanation may be in the way.
            device.close_dialogs()
            return False

        eventually(is_offered, f"{name} is awaited, but the {device.name} offers no way to move")
