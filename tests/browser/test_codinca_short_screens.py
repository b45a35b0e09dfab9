"""On a short screen, Codinca keeps its instruction, its next action and its board in sight."""

from playwright.sync_api import expect

from cobblekey.core.messages import say
from tests.browser.codinca_player import Player
from tests.browser.conftest import DEVICES, SHORT_SCREENS
from tests.browser.test_coach_truth import open_chapter
from tests.browser.test_codinca_board import deal, spirits
from tests.browser.visibility import IN_SIGHT

BIG_PHONE_ON_ITS_SIDE = {"width": 932, "height": 360}
SIZES = [*(DEVICES[name]["viewport"] for name in SHORT_SCREENS), BIG_PHONE_ON_ITS_SIDE]
ALWAYS = (
    '.turn-bar__words, .turn-bar > .button, .tile[data-piece="a1"], .tile[data-piece="d4"], '
    ".own-keys .key-card, .spirit-uses .button"
)
OUT_OF_SIGHT = f"(all) => all.filter((one) => !({IN_SIGHT})(one)).map((one) => one.className)"
SCROLLS = "(main) => main.scrollHeight > main.clientHeight || main.scrollWidth > main.clientWidth"


def assert_fits(page, *selectors):
    for selector in selectors:
        page.locator(selector).first.wait_for()
    for size in SIZES:
        page.set_viewport_size(size)
        parts = page.locator(", ".join([ALWAYS, *selectors]))
        assert parts.evaluate_all(OUT_OF_SIGHT) == [], size
        assert not page.locator("main").evaluate(SCROLLS), size
    page.set_viewport_size(SIZES[0])


def test_a_game_fits_with_every_seats_count_of_spirit_cards(server, sit):
    start = deal(4)
    table = server.plant(state := start.play(f"push {spirits(start)[0]} 1 left"))
    player = Player(page := sit(table, 0, "short phone"), "touch")
    player.press(player.tile("a3"))
    assert_fits(page, ".spirit-count", ".turn-bar__instruction", '[data-key="flip"]')
    for seat, count in enumerate(state.view(0).to_json()["spirit_counts"]):
        held = page.locator(f'.seat[data-seat="{seat}"] .spirit-count')
        expect(held).to_have_text(str(count), use_inner_text=True)
        expect(held).to_have_accessible_name(say("codinca.spirit.held", {"count": count}))
    player.press(page.locator('[data-key="flip"]'))
    player.make("flip a3")
    assert_fits(page, ".notice", ".turn-bar__instruction")


def test_the_tutorial_fits_and_names_the_row_to_push(person):
    player = Player(page := person("short phone"), "touch")
    open_chapter(page, "codinca", 4)
    player.press(page.locator(".spirit-card"))
    assert_fits(page, ".coach__words", ".handle")
    for way in ("left", "right"):
        expect(player.handle(f"push 1 {way}")).to_have_text("1")
    open_chapter(page, "codinca", 5)
    player.make("flip a1")
    player.press(player.tile("b2"))
    assert_fits(page, ".coach__words", ".turn-bar__instruction", '[data-key="flip"]')


def test_the_review_fits_and_says_whose_turn_is_next(server, sit):
    state = deal()
    for _ in range(6):
        state = state.play(state.legal_moves()[0])
    player = Player(page := sit(server.plant(state.stop()), 0, "short phone"), "touch")
    page.get_by_role("link", name="Review").click()
    page.locator(".dialog--review").wait_for()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Later turn").click()
    expect(page.locator(".turn-bar__words")).to_have_text(say("codinca.bar.next_you"))
    page.get_by_role("button", name=say("coach.review.mode.try"), exact=True).click()
    expect(page.locator(".turn-bar__instruction")).to_have_text(say("codinca.bar.start"))
    player.press(player.tile("b2"))
    assert_fits(page, ".coach .button", ".turn-bar__instruction", '[data-key="flip"]')
