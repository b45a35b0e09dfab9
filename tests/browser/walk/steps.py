"""The things that people do at a table, and a seeded walk over them."""

import re

from cobblekey.core.messages import say
from tests.browser.walk import turns
from tests.browser.walk.device import eventually

TAKE_BACK = re.compile("^Take back")
MOVE_CHANCE = 0.65
UNCOVER_CHANCE = 0.5


class Walk:
    """Each step notes what it does in ``history``, or does nothing if it does not apply."""

    def __init__(self, model, random):
        self.model, self.random = model, random
        self.history = []

    def run(self, count):
        """Take ``count`` steps with moves between them, and then stop the game by agreement."""
        self.model.check()
        for step in self._steps(count):
            taken = len(self.history)
            step()
            if len(self.history) > taken:
                self.model.check()
            if self.model.now["is_over"]:
                return
        self.agree_to_stop()

    def _steps(self, count):
        # Drawn without replacement, so that a short walk still tries each kind.
        kinds = [
            *(self.move_seat, self.move_seat, self.move_seat_and_back, self.leave),
            *(self.lend, self.reclaim, self.lend_and_reclaim, self.take_back, self.take_back),
            *(self.ask_to_stop, self.keep_playing, self.reload, self.restart),
        ]
        left = []
        yield self.move
        for _ in range(count):
            left = left or self.random.sample(kinds, len(kinds))
            if self.random.random() < UNCOVER_CHANCE:
                yield self.uncover
            yield left.pop()
            if self.random.random() < MOVE_CHANCE:
                yield self.move
        yield self.move

    def note(self, seat, deed):
        self.history.append(f"{self.model.names[seat]} ({self.model.holder(seat).name}) {deed}")

    def pick(self, seats):
        return self.random.choice(sorted(seats))

    def move(self):
        seat = self.pick(self.model.awaited)
        if self.model.now["answering"]:
            self.note(seat, "answers the play")
            turns.answer(self.model, seat, self.random)
        else:
            self.note(seat, "moves")
            turns.move(self.model, seat, self.random)

    def uncover(self):
        model = self.model
        seat = model.awaited[0]
        if model.now["answering"] or model.holder(seat).shown() or model.has_forced_draw(seat):
            return
        self.note(seat, "asks to see their hand")
        turns.uncover(model, seat)

    def move_seat(self, seat=None, target=None):
        model = self.model
        if seat is None:
            seat = self.pick(model.playing)
        source = model.holder(seat)
        target = target or self.random.choice([one for one in model.devices if one is not source])
        self.note(seat, f"moves their seat to the {target.name}")
        source.button("table.people.move", within=source.open_seat_tools(seat)).click()
        link = source.page.get_by_label(say("table.invite.link")).input_value()
        source.close_dialogs()
        target.page.goto(link)

        def new_token():
            token = target.stored_token(seat)
            return token if token and model.table.ask("?legal=0", token).is_success else None

        model.table.tokens[seat] = eventually(new_token, f"the {target.name} did not get the seat")
        source.seats.remove(seat)
        if source.asked == seat:
            source.asked = None
        if len(target.seats) == 1 and not target.was_shared:
            # The hand that was open here a moment ago was its only player's.
            target.was_shared = True
            target.sightings.clear()
        target.seats.add(seat)

    def move_seat_and_back(self):
        seat = self.pick(self.model.playing)
        home = self.model.holder(seat)
        self.move_seat(seat)
        self.model.check()
        self.move_seat(seat, home)

    def _spare_seats(self):
        """The seats that can go to a bot and leave a game that people still want to play."""
        playing, votes = self.model.playing, self.model.stop_votes
        return {seat for seat in playing if len(playing) > 2 and playing - votes - {seat}}

    def leave(self):
        if not (seats := self._spare_seats()):
            return
        seat = self.pick(seats)
        device = self.model.holder(seat)
        self.note(seat, "leaves")
        device.button("table.people.leave", within=device.open_seat_tools(seat)).click()

        def has_left():
            device.confirm()
            return self.model.look()["seats"][seat]["bot"]

        eventually(has_left, "the seat was not given up")
        device.seats.remove(seat)
        if device.asked == seat:
            device.asked = None
        if not device.seats:
            device.page.wait_for_url("/")

    def lend(self, seat=None):
        if not (seats := self._spare_seats()):
            return
        if seat is None:
            seat = self.pick(seats)
        self.note(seat, "lets a bot play")
        self._press_seat_tool(seat, "table.people.to_bot", away=True)
        self.model.lent.add(seat)

    def reclaim(self, seat=None):
        if not self.model.lent:
            return
        if seat is None:
            seat = self.pick(self.model.lent)
        self.note(seat, "takes their seat back")
        self._press_seat_tool(seat, "table.people.give_back", away=False)
        self.model.lent.remove(seat)

    def lend_and_reclaim(self):
        """The awaited seat is lent, and taken back before the bot has moved if there is time."""
        seat = self.model.awaited[0]
        if seat in self._spare_seats():
            self.lend(seat)
            self.reclaim(seat)

    def _press_seat_tool(self, seat, key, away):
        device = self.model.holder(seat)
        tool = device.button(key, within=device.page.locator(".people [role=group]").nth(seat))
        if not tool.is_visible():
            device.open_seat_tools(seat)
        tool.click()
        eventually(lambda: self.model.look()["seats"][seat]["away"] == away, f"{key} did nothing")

    def take_back(self):
        model = self.model
        log = model.now["view"]["log"]
        movers = [event["seat"] for event in log if event.get("seat") in model.playing]
        if not movers:
            return
        device = model.holder(movers[-1])
        item = device.open_menu().get_by_role("button", name=TAKE_BACK)
        if not item.count():
            return
        self.note(movers[-1], "asks for a take-back")
        item.first.click()

        def is_decided():
            device.confirm()
            return model.has_changed() or device.page.locator(".notice:visible").count()

        eventually(is_decided, "the take-back was neither asked for nor refused")
        while request := self._open_take_back():
            assert model.look()["view"]["log"] == log, "a turn was taken back before all agreed"
            seat = self.pick(model.playing - {request["seat"], *request["agreed"]})
            word = self.random.choice(["yes", "yes", "no"])
            self.note(seat, f"says {word} to the take-back")
            model.holder(seat).press(f"table.take_back.{word}")
            eventually(lambda r=request: model.look()["take_back"] != r, "the answer was not sent")
            if word == "no":
                assert model.look()["view"]["log"] == log, "a refused take-back was made"

    def _open_take_back(self):
        """The request, once a shared device has sent its one answer for each of its seats."""
        model = self.model

        def settled():
            request = model.look()["take_back"]
            agreed = {request["seat"], *request["agreed"]} if request else set()
            together = {other for seat in agreed for other in model.holder(seat).seats}
            return [request] if together & model.playing <= agreed else None

        return eventually(settled, "a shared device agreed for only some of its seats")[0]

    def ask_to_stop(self):
        model = self.model
        seat = self.pick(model.playing)
        if model.now["stop_votes"] or model.playing <= model.holder(seat).seats:
            return
        self._vote_to_stop(seat)
        if self.random.random() < MOVE_CHANCE:
            model.check()
            self.keep_playing()

    def _vote_to_stop(self, seat):
        model, device = self.model, self.model.holder(seat)
        self.note(seat, "votes to stop")
        model.stop_votes |= device.seats
        if model.look()["stop_votes"]:
            device.press("table.stop.agree")
        else:
            device.choose("table.stop.item")

        def has_voted():
            device.confirm()
            now = model.look()
            # One press votes for everyone on a shared device, in a request each.
            return now["is_over"] or device.seats & model.playing <= set(now["stop_votes"])

        eventually(has_voted, "the vote to stop was not sent")

    def keep_playing(self):
        model = self.model
        votes = set(model.now["stop_votes"])
        if not votes or not model.playing - votes:
            return
        seat = self.pick(model.playing - votes)
        self.note(seat, "wants to keep playing")
        model.holder(seat).press("table.stop.keep_playing")
        model.stop_votes.clear()
        eventually(lambda: not model.look()["stop_votes"], "the refused vote to stop still stands")

    def agree_to_stop(self):
        model = self.model
        while not model.now["is_over"]:
            self._vote_to_stop(self.pick(model.playing - set(model.now["stop_votes"])))
            model.check()

    def reload(self):
        seat = self.pick(self.model.playing)
        device = self.model.holder(seat)
        self.note(seat, "reloads")
        device.asked = None
        device.page.reload()

    def restart(self):
        self.history.append("the server restarts")
        for device in self.model.devices:
            device.connected = False
        self.model.table.server.restart()
        for device in self.model.devices:
            eventually(
                lambda d=device: not d.is_at_table() or d.connected,
                f"the {device.name} does not reconnect",
            )
