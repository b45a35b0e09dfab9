"""The Codinca board's controls, refusals and layout."""

import pytest
from playwright.sync_api import expect

from cobblekey import new_game
from cobblekey.core.messages import say
from tests.browser.accessibility import assert_accessible
from tests.browser.codinca_player import Player
from tests.server.harness import until

SMALL_TARGETS = """() => [...document.querySelectorAll("a[href], button, input")]
  .filter((target) => {
    const { width, height } = target.getBoundingClientRect();
    return width > 1 && Math.min(width, height) < 43.5;
  })
  .map((target) => `${target.className}: ${target.offsetWidth} by ${target.offsetHeight}`)"""
CUT_OFF_IN_SEATS = """() => [...document.querySelectorAll(".seat, .seat__name")]
  .filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.textContent)"""


def deal(players=2, **options):
    return new_game("codinca", players=players, seed=1, first=0, **options)


def spirits(state):
    return state.view(0).to_json()["spirits"]


def first(state, verb):
    return next(str(move) for move in state.legal_moves() if move.verb == verb)


def play_all(player, state, moves):
    for move in moves:
        player.play(state, move, state := state.play(move))
    return state


def finish_turn(player, state):
    """Make the first legal moves until the turn has passed."""
    while state.to_move == 0:
        state = play_all(player, state, [str(state.legal_moves()[0])])
    return state


def assert_stored(table, state):
    until(lambda: table.look()["to_move"] == state.to_move)
    assert table.look(0)["view"]["log"] == state.view(0).to_json()["log"]


@pytest.fixture
def seated(server, sit):
    """Plants a game, and returns its table and the player in seat 0."""

    def seat(state, device="desktop", using=None, **keywords):
        table = server.plant(state)
        using = using or ("mouse" if device == "desktop" else "touch")
        player = Player(sit(table, 0, device, **keywords), using)
        player.sees(state)
        return table, player

    return seat


@pytest.mark.parametrize("device", ["desktop", "phone"])
def test_tiles_and_spirit_cards_can_be_dragged(seated, device):
    state = deal()
    table, player = seated(state, device, motion=True)
    switch, card = first(state, "switch"), spirits(state)[0]
    player.drag(*map(player.tile, switch.split()[1:]))
    player.sees(state := state.play(switch))
    player.pick_card(card, "push")
    player.drag(player.card(card), player.handle("push 2 left"))
    player.sees(state := state.play(f"push {card} 2 left"))
    assert_stored(table, finish_turn(player, state))


@pytest.mark.parametrize(("device", "using"), [("phone", "touch"), ("desktop", "keyboard")])
def test_spirit_cards_push_rotate_and_trap(seated, device, using):
    state = deal()
    table, player = seated(state, device, using)
    one, two, three = spirits(state)
    moves = [f"push {two} c up", f"rotate {three} b2 ccw", f"trap {one} west"]
    state = play_all(player, state, moves)
    expect(player.page.get_by_text(say("codinca.spirit.none"))).to_be_visible()
    assert_stored(table, finish_turn(player, state))


def test_a_hidden_trap_is_sent_at_once_and_the_turn_goes_on(seated):
    state = deal(blind_traps=True)
    table, player = seated(state)
    state = play_all(player, state, [first(state, "switch"), f"trap {spirits(state)[0]} north"])
    until(lambda: table.look()["view"]["spirit_counts"] == [2, 3])
    assert_stored(table, finish_turn(player, state))


def test_undo_takes_back_a_step_and_its_card_before_anything_is_sent(seated):
    start = deal()
    table, player = seated(start)
    card = spirits(start)[0]
    play_all(player, start, [f"rotate {card} a1 cw"])
    expect(player.card(card)).to_have_count(0)
    player.press(player.button("codinca.bar.undo"))
    player.sees(start)
    expect(player.card(card)).to_be_visible()
    assert table.look()["view"]["log"] == []


def test_a_refusal_gives_its_reason_and_changes_nothing(seated):
    table, player = seated(start := deal(), "phone")
    notice = player.page.locator(".notice__text")
    state = play_all(player, start, ["flip a1"])
    player.make("flip a1")
    expect(notice).to_have_text(say("error.codinca_flip_again"))
    player.sees(state)
    player.press(player.button("table.ok"))
    expect(notice).to_be_hidden()
    player.press(player.button("codinca.bar.cancel"))
    assert_stored(table, finish_turn(player, state))
    expect(player.page.locator(".pips")).to_have_count(0)
    player.press(player.tile("b2"))
    expect(notice).to_have_text(say("error.codinca_not_your_turn"))


def test_a_reload_returns_to_the_seat_that_was_taken(server, sit):
    table = server.table("codinca", [{"name": "Ada"}, {}], options={"first": 1})
    player = Player(page := sit(table, None, "phone"), "touch")
    assert_accessible(page)
    page.get_by_label(say("table.join.nickname")).fill("Bashir")
    player.press(player.button("table.join.sit"))
    keys = page.locator(".own-keys .key-card")
    expect(keys).to_have_count(4)
    held = keys.evaluate_all("cards => cards.map((card) => card.dataset.key)")
    page.reload()
    expect(page.locator('.seat[data-seat="1"] .seat__name')).to_have_text("You")
    expect(page.locator(".status__lead")).to_have_text(say("table.status.your_turn"))
    assert keys.evaluate_all("cards => cards.map((card) => card.dataset.key)") == held


def screens(player, table, state):
    """Bring up each thing that the board can show, pausing on it."""
    page, card = player.page, spirits(state)[0]
    player.make("flip a1")
    player.make("flip a1")
    expect(page.locator(".notice")).to_be_visible()
    yield "refusal"
    for use, place in [("push", "push a up"), ("rotate", "block a1"), ("trap", "trap east")]:
        player.pick_card(card, use)
        player.handle(place).wait_for()
        if use != "push":
            player.press(player.handle(place))
        yield use
    player.press(page.locator(".own-keys .key-card").first)
    yield "key"
    player.press(player.button("table.close"))
    for seat in range(state.players):
        table.ask("/stop", seat, {"agree": True})
    player.button("table.end.again").wait_for()
    yield "ending"


def test_everything_fits_a_small_phone_and_is_big_enough_to_tap(seated):
    table, player = seated(state := deal(4), "phone")
    for screen in screens(player, table, state):
        assert player.page.evaluate("document.documentElement.scrollWidth") <= 360, screen
        assert player.page.evaluate(SMALL_TARGETS) == [], screen
        assert player.page.evaluate(CUT_OFF_IN_SEATS) == [], screen


@pytest.mark.parametrize(("device", "theme"), [("desktop", "light"), ("phone", "dark")])
def test_the_board_is_accessible(seated, device, theme):
    table, player = seated(state := deal(4), device, theme=theme)
    for screen in screens(player, table, state):
        # The other two uses draw the same handles as a Trap does.
        if screen not in ("push", "rotate"):
            assert_accessible(player.page)
