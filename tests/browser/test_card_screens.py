"""On short screens, the card boards keep the instruction, the buttons and the code in sight."""

import pytest
from playwright.sync_api import expect

import cobblekey
from tests.browser.card_player import PLAYERS, CobblePlayer
from tests.browser.conftest import DEVICES, SHORT_SCREENS
from tests.browser.test_card_boards import ACTIONS, POSITIONS, SECOND, THIRD, both_games
from tests.browser.test_coach_truth import open_chapter
from tests.browser.test_puzzles import opened
from tests.browser.visibility import assert_in_sight

# Seven lines, and one of 44 characters: the most that a standard card has.
LONGEST = """i = 1
last = len(cards)
while i < last:
    if cards[i].value <= cards[i - 1].value:
        return False
    i += 1
return True"""
LONG_ACTIONS = ACTIONS | {"W": ACTIONS["W"] | {"code": LONGEST}}
INSTRUCTION = ":is(.status__hint, .bar__prompt p, .turn-panel__prompt p):visible"
FONT_SIZE = "element => parseFloat(getComputedStyle(element).fontSize)"


def each_screen(page):
    for screen in SHORT_SCREENS:
        page.set_viewport_size(DEVICES[screen]["viewport"])
        yield screen


def assert_readable(listing):
    assert_in_sight(listing)
    assert listing.evaluate(FONT_SIZE) >= 12


def assert_next_action_in_sight(player, name="play"):
    assert_in_sight(player.page.locator(INSTRUCTION))
    assert_in_sight(player.button(name))


def seated(server, sit, game, settings=None, referee="strict", **changes):
    position = POSITIONS[game] | {"actions": LONG_ACTIONS} | changes
    table = server.plant(cobblekey.from_position(position, referee=referee), **settings or {})
    return table, PLAYERS[game](sit(table, 0, "short phone"), "touch")


@both_games
def test_a_refusal_and_a_trace_leave_the_next_action_in_sight(server, sit, game):
    _, player = seated(server, sit, game)
    page = player.page
    if game == "league":
        player.put("b3", "action:W")
    player.put("g5", SECOND[game])
    player.press(player.held("g1"))
    player.press(player.place(THIRD[game]))
    for _ in each_screen(page):
        assert_in_sight(page.locator(".notice"))
        assert_in_sight(page.locator(".cell--blamed, .slot--blamed"))
        assert_next_action_in_sight(player)

    page.set_viewport_size(DEVICES["short phone"]["viewport"])
    player.press(player.held("g1"))
    player.press(page.get_by_role("button", name="Solved · Trace"))
    for _ in each_screen(page):
        assert_readable(page.locator(".sheet .listing"))
        assert_in_sight(page.get_by_role("button", name="Step back"))
        assert_next_action_in_sight(player)


@both_games
def test_a_play_to_judge_and_its_ruling_show_all_their_code(server, sit, game):
    hands = [["g1"], ["b3", "r0"], ["b0"], ["b1"]][: len(POSITIONS[game]["hands"])]
    settings = {"answer_seconds": 600}
    table, player = seated(server, sit, game, settings, "challenge", to_move=1, hands=hands)
    page = player.page
    table.play(1, {"cobble": "lay 2,0=r0", "league": "solve W b3 r0"}[game])
    for _ in each_screen(page):
        assert_readable(page.locator(".listing:visible", has_text="while i < last"))
        assert_next_action_in_sight(player, "accept")
    player.press(player.button("challenge"))
    for _ in each_screen(page):
        assert_readable(page.locator(".ruling .listing"))
        assert_in_sight(page.locator(".ruling").get_by_role("button", name="Step back"))
        assert_in_sight(page.locator('.ruling [data-do="dismiss"]'))


@pytest.mark.parametrize(
    ("game", "card"), [("cobble", '.cell[data-card="F1"]'), ("league", ".row--own .offer >> nth=0")]
)
def test_one_tap_shows_a_cards_code_under_the_coach(person, game, card):
    page = person("small phone")
    player = PLAYERS[game](page, "touch")
    open_chapter(page, game, 2)
    player.press(page.locator(card))
    for _ in each_screen(page):
        assert_readable(
            page.locator(".sheet .listing:visible, .offer[aria-current] .listing:visible")
        )
        assert_in_sight(page.locator(".coach__words"))
        assert_next_action_in_sight(player, "pass")


@pytest.mark.parametrize(
    ("game", "players", "cards", "count"),
    [("cobble", 2, ".code-list", 3), ("league", 4, ".rows", 6), ("league", 6, ".rows", 8)],
)
def test_a_laptop_shows_the_code_that_a_player_must_read_with_no_tap(
    server, sit, game, players, cards, count
):
    state = cobblekey.new_game(game, players=players, seed=3)
    page = sit(server.plant(state, help="read"), state.to_move, "laptop")
    listings = page.locator(f"{cards} .listing")
    expect(listings).to_have_count(count)
    for listing in listings.all():
        assert_readable(listing)
    expect(page.locator(".inspector")).to_be_hidden()


def test_code_that_is_being_read_stays_while_others_play(server, sit):
    hands = [["g1"], ["r6", "C"]]
    table, player = seated(server, sit, "cobble", to_move=1, hands=hands)
    player.press(player.place("0,0"))
    table.play(1, "lay 1,1=C")
    expect(player.place("1,1")).to_have_attribute("data-card", "C")
    assert_readable(player.page.locator(".sheet .listing", has_text="while i < last"))


def test_each_of_four_runs_has_a_tab_that_can_be_read_and_pressed(server, sit):
    table = {"0,0": "W", "1,0": "b3", "-1,0": "b4", "0,1": "b5", "0,-1": "b6"}
    _, player = seated(server, sit, "cobble", table=table)
    player.press(player.place("0,0"))
    tabs = player.page.locator(".sheet button.band")
    expect(tabs).to_have_count(4)
    for index, _ in enumerate(each_screen(player.page)):
        player.press(tabs.nth(index))
        assert tabs.nth(index).locator(".band__name").bounding_box()["width"] >= 44
        for tab in tabs.all():
            assert_in_sight(tab)
            assert tab.bounding_box()["width"] >= 44


@pytest.mark.parametrize("screen", ["short phone", "sideways phone"])
def test_a_best_play_puzzle_opens_with_every_card_in_view(person, screen):
    page = person(screen)
    opened(page, "best-play", 3, 3)
    cards = page.locator(".cell[data-card]")
    cards.first.wait_for()
    for card in cards.all():
        assert_in_sight(card)
    CobblePlayer(page, "touch").press(page.locator(".hand__card").first)
    page.wait_for_function(
        "() => document.querySelector('.cell').getBoundingClientRect().width >= 44"
    )
