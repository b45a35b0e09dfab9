"""A turn or an answer, made at the page of whoever is awaited."""

from cobblekey.core.messages import say
from tests.browser.walk.device import eventually

PASS_CHANCE = 0.35
CHALLENGE_CHANCE = 0.3


def uncover(model, seat):
    """The seat's owner asks for their hand, unless it is open."""
    device = model.holder(seat)
    if device.was_shared and not device.shown():
        device.asked = seat
        device.press("table.pass.ready", model.names[seat])
    eventually(
        lambda: device.shown() or not model.hands[seat] or model.has_changed(),
        f"{model.names[seat]} cannot reach their hand",
    )


def answer(model, seat, random):
    device, name = model.holder(seat), model.names[seat]
    challenges = random.random() < CHALLENGE_CHANCE
    if challenges:
        control = device.button("table.pass.challenge", name).or_(device.player.button("challenge"))
    else:
        control = device.button("table.pass.nobody").or_(device.player.button("accept"))

    def press_it():
        if device.try_press(device.button("table.pass.ready", name)):
            device.asked = seat
        if challenges and device.try_press(device.button("table.pass.someone")):
            control.click()
            return True
        return device.try_press(control)

    eventually(press_it, f"{name} cannot answer the play")
    # One press answers for everyone on a shared device, in a request each.
    eventually(
        lambda: device.seats.isdisjoint(model.look()["answering"]), f"{name}'s answer was not sent"
    )


def move(model, seat, random):
    device = model.holder(seat)
    seen = model.table.look(seat)
    is_forced = model.has_forced_draw(seat)
    if not model.has_changed():
        uncover(model, seat)
    device.close_dialogs()
    if seen["game"] == "codinca":
        _flip_two_tiles(model, device.player, seen["view"], seat, random)
    elif not is_forced:
        device.player.make(_card_move(seen["legal"], random), seen["view"])

    def is_sent():
        device.confirm()
        if seen["game"] == "codinca":
            # A turn's actions are sent one after another.
            now = model.look()
            return now["to_move"] != seat or now["is_over"]
        return model.has_changed()

    eventually(is_sent, f"{model.names[seat]}'s move was not sent")


def _card_move(legal, random):
    # A pass shows no card, so it is a turn that can be taken back.
    plays = [one for one in legal if one.split()[0] not in ("pass", "exchange")]
    if "pass" in legal and (not plays or random.random() < PASS_CHANCE):
        return "pass"
    return random.choice(sorted(plays, key=len)[:8])


def _flip_two_tiles(model, player, view, seat, random):
    # Tiles of one's own can always be flipped, unless that would undo the last turn.
    own = [
        f"flip {column}{4 - row}"
        for row, tiles in enumerate(view["board"])
        for column, tile in zip("abcd", tiles, strict=True)
        if tile.lower() == view["elements"][seat][0]
    ]
    legal = model.table.look(seat)["legal"]
    flips = random.sample([flip for flip in own if flip in legal], 2)
    prompts = [say("codinca.bar.left", {"count": 1}), say("codinca.bar.both_taken")]
    for flip, prompt in zip(flips, prompts, strict=True):
        player.make(flip)
        words = player.page.locator(".turn-bar").get_by_text(prompt)
        eventually(lambda w=words: w.count() or model.has_changed(), f"{flip} did nothing")
        # A flip that matches a key ends the turn.
        if model.has_changed():
            return
    player.make("end")
