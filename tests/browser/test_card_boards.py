"""What the Cobble and League boards do between a player's first tap and a finished move."""

import pytest
from playwright.sync_api import expect

import cobblekey
from tests.browser.accessibility import assert_accessible
from tests.browser.card_player import PLAYERS

RISING = """i = 1
while i < len(cards):
    if cards[i].value <= cards[i - 1].value:
        return False
    i += 1
return True"""
ACTIONS = {
    "W": {"kind": "while", "points": 2, "title": "Rising", "code": RISING},
    "C": {"kind": "condition", "points": 3, "title": "Low", "code": "return card.value <= 3"},
    "D": {"kind": "data", "points": 1, "title": "Any", "code": "return len(cards) > 0"},
}
SHARED = {"to_move": 0, "actions": ACTIONS, "number_pile": ["y1", "y2", "y3", "y4", "y5"]}
POSITIONS = {
    "cobble": SHARED
    | {
        "game": "cobble",
        "scores": [0, 0],
        "table": {"0,0": "W", "1,0": "b3"},
        "hands": [["g1", "g5", "r7", "C"], ["r0", "r6"]],
        "action_pile": ["D"],
    },
    "league": SHARED
    | {
        "game": "league",
        "scores": [0, 0, 0, 0],
        "own": [["C"], ["D"], [], []],
        "community": ["W"],
        "hands": [["b3", "g1", "g5", "r7"], ["r0", "r6"], ["b0"], ["b1"]],
        "action_pile": [],
    },
}
# Each game's places for a run of "Rising" that goes on from the blue 3.
SECOND = {"cobble": "2,0", "league": "next"}
THIRD = {"cobble": "3,0", "league": "next"}
both_games = pytest.mark.parametrize("game", PLAYERS)


@pytest.fixture
def begin(server, sit):
    """Seats a player whose run of "Rising" holds a blue 3."""

    def make(game, device="desktop", using="mouse", to_move=0, options=None, **more):
        state = cobblekey.from_position(POSITIONS[game] | {"to_move": to_move}, **options or {})
        table = server.plant(state, answer_seconds=600)
        player = PLAYERS[game](sit(table, 0, device, **more), using)
        if game == "league":
            player.put("b3", "action:W")
        return table, player

    return make


def hand_of(player):
    return player.page.locator(".hand__card").evaluate_all("all => all.map(c => c.dataset.card)")


@both_games
def test_a_lit_place_previews_the_score_and_undo_takes_a_card_back(begin, game):
    table, player = begin(game)
    player.press(player.held("g5"))
    expect(player.lit(SECOND[game])).to_have_text("+4")
    player.press(player.lit(SECOND[game]))
    player.put("r7", THIRD[game])
    expect(player.button("play")).to_contain_text("for 5")
    player.press(player.button("undo"))
    expect(player.button("play")).to_contain_text("for 4")
    expect(player.held("r7")).to_be_visible()
    assert table.look()["scores"][0] == 0
    player.press(player.button("play"))
    expect(player.page.locator(".move", has_text="+4")).to_have_count(1)


@both_games
def test_a_wrong_card_is_refused_with_the_run_the_card_and_the_line(begin, game):
    _, player = begin(game)
    page = player.page
    player.put("g5", SECOND[game])
    player.press(player.held("g1"))
    player.press(player.place(THIRD[game]))
    expect(page.locator(".notice")).to_contain_text(
        "The run blue 3, green 5, green 1 does not solve “Rising”. "
        "After looking at green 5, the code says no at line 4."
    )
    expect(page.locator(".sheet .listing__line[aria-current]")).to_contain_text("return False")
    expect(page.locator(".cell--blamed, .slot--blamed")).to_have_count(1)
    expect(player.button("play")).to_contain_text("for 4")


@both_games
@pytest.mark.parametrize(("device", "using"), [("desktop", "mouse"), ("phone", "touch")])
def test_dragging_places_a_card_and_reorders_the_hand(begin, game, device, using):
    _, player = begin(game, device, using)
    player.drag(player.held("r7"), player.held("g1"))
    expect(player.page.locator('.hand [data-card="r7"] + [data-card="g1"]')).to_be_visible()
    player.drag(player.held("g5"), player.place(SECOND[game]))
    expect(player.button("play")).to_contain_text("for 4")


@both_games
def test_the_hands_order_and_a_half_built_play_survive_other_players_moves(begin, game):
    table, player = begin(game, to_move=1)
    player.drag(player.held("r7"), player.held("g1"))
    player.put("g5", SECOND[game])
    order = hand_of(player)
    assert order.index("r7") < order.index("g1")
    for seat in range(1, len(table.tokens)):
        table.play(seat, "pass")
    expect(player.button("play")).to_contain_text("for 4")
    assert hand_of(player) == order


@both_games
def test_the_trace_steps_back_through_the_code(begin, game):
    _, player = begin(game, "phone", "touch")
    page = player.page
    player.put("g5", SECOND[game])
    player.press(page.get_by_role("button", name="Solved · Trace"))
    for _ in range(3):
        player.press(page.get_by_role("button", name="Step back"))
    expect(page.locator(".step[aria-current]")).to_contain_text("5 <= 3")
    expect(page.locator(".sheet .listing__line[aria-current]")).to_contain_text("cards[i - 1]")
    expect(page.locator(".run__card--read")).to_have_count(2)


@both_games
@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("device", ["desktop", "phone"])
def test_a_board_in_use_is_accessible_with_large_targets(begin, game, device, theme):
    _, player = begin(game, device, theme=theme)
    player.put("g5", SECOND[game])
    player.press(player.held("r7"))
    player.page.locator(".inspector--traced").wait_for()
    assert_accessible(player.page)
    sides = player.page.locator("button:visible").evaluate_all(
        "all => all.map(b => b.getBoundingClientRect()).flatMap(b => [b.width, b.height])"
    )
    assert min(sides) >= 44


@both_games
def test_a_challenge_runs_the_code_for_all_and_takes_a_wrong_play_back(begin, sit, game):
    table, player = begin(game, options={"referee": "challenge"})
    page, rival = player.page, PLAYERS[game](sit(table, 1, "phone"), "touch")
    player.put("g1", SECOND[game])
    player.press(player.button("play"))
    rival.button("challenge").wait_for()
    for each in (page, rival.page):
        expect(each.locator(".sheet .listing")).to_contain_text("while i <")
        expect(each.locator(".verdict")).to_have_count(0)
        assert "Rising" not in each.locator("body").inner_text()
    rival.press(rival.button("challenge"))
    for each in (page, rival.page):
        expect(each.locator(".ruling")).to_contain_text("is wrong. It is taken back.")
        expect(each.locator(".ruling .step", has_text="1 <= 3")).to_be_visible()
        assert_accessible(each)
    player.dismiss_rulings()
    expect(player.held("g1")).to_be_visible()
    assert table.look()["scores"][0] == 0


def test_a_card_is_exchanged_for_one_from_a_chosen_pile(begin):
    _, player = begin("cobble", "phone", "touch")
    player.make("exchange g1 action", None)
    expect(player.held("D")).to_be_visible()
    assert "g1" not in hand_of(player)


def test_the_table_pans_zooms_and_fits_itself(begin):
    _, player = begin("cobble")
    page, card = player.page, player.place("1,0")
    fitted = card.bounding_box()
    player.drag(card, player.place("1,1"))
    player.press(player.button("zoom_in"))
    moved = card.bounding_box()
    assert moved["y"] > fitted["y"] + 40
    assert moved["width"] > fitted["width"]
    player.press(page.get_by_role("button", name="Show the whole table"))
    assert card.bounding_box() == fitted


@both_games
def test_a_scored_run_sends_its_points_to_the_score(begin, game):
    _, player = begin(game, motion=True)
    player.put("g5", SECOND[game])
    player.page.evaluate(
        """() => new MutationObserver(() => {
          window.flown ??= document.querySelector(".flier")?.textContent;
        }).observe(document.body, { childList: true })"""
    )
    player.press(player.button("play"))
    assert player.page.wait_for_function("() => window.flown").json_value() == "+4"


@both_games
def test_a_spectator_sees_the_table_and_no_hand(server, sit, game):
    page = sit(server.plant(cobblekey.from_position(POSITIONS[game])), None)
    page.locator('[data-card="W"]').click()
    expect(page.locator(".sheet .listing")).to_contain_text("while i <")
    expect(page.locator('[data-card="g5"], .hand')).to_have_count(0)
    assert_accessible(page)
