"""A card's code has its `def`, explains its words, and is worked out a part at a time."""

import pytest
from playwright.sync_api import expect

import cobblekey
from tests.browser.card_player import PLAYERS
from tests.browser.test_card_boards import ACTIONS, POSITIONS
from tests.browser.visibility import assert_in_sight

CODE = """low = cards[0].value < 4
print("low", low, sep=": ")
return low or len(cards) > 2 and not low"""


def seated(server, sit, game, device, **keywords):
    position = POSITIONS[game] | {"actions": ACTIONS | {"W": ACTIONS["W"] | {"code": CODE}}}
    page = sit(server.plant(cobblekey.from_position(position)), 0, device, **keywords)
    return page, PLAYERS[game](page, "mouse" if device == "laptop" else "touch")


@pytest.mark.parametrize(
    ("locale", "sentence"), [("en-GB", "one Boolean is"), ("es-ES", "un booleano o los dos")]
)
def test_a_tap_explains_a_word_and_the_next_tap_still_reaches_the_board(
    server, sit, locale, sentence
):
    page, player = seated(server, sit, "cobble", "short phone", locale=locale)
    player.press(player.place("0,0"))
    listing = page.locator(".sheet .listing")
    expect(listing.locator(".listing__def")).to_have_text("def solves(cards):")
    expect(listing.locator(".listing__number")).to_have_text(["1", "2", "3"])
    for _ in range(2):
        listing.locator('[data-term="or"]').tap()
    expect(page.locator(".glossary")).to_contain_text(sentence)
    assert_in_sight(page.locator(".glossary"))
    player.press(player.held("g5"))
    expect(page.locator(".glossary")).to_have_count(0)
    expect(player.held("g5")).to_have_attribute("aria-pressed", "true")


def test_the_arrows_go_through_the_words_from_one_tab_stop(server, sit):
    page, player = seated(server, sit, "cobble", "laptop")
    player.press(player.place("0,0"))
    code = page.locator(".inspector__code")
    code.focus()
    for key, sentence in [
        ("ArrowRight", "def makes a function"),
        ("ArrowDown", "This is a variable"),
        ("ArrowRight", "stores it in the variable"),
    ]:
        page.keyboard.press(key)
        expect(page.locator(".glossary")).to_contain_text(sentence)
        expect(page.locator("#announcer")).to_contain_text(sentence)
    page.keyboard.press("Escape")
    expect(page.locator(".glossary")).to_have_count(0)
    expect(code).to_be_focused()
    expect(code.locator("[tabindex], button")).to_have_count(0)


def test_a_league_card_is_chosen_by_the_first_tap_and_explained_by_the_next(server, sit):
    page, _ = seated(server, sit, "league", "laptop")
    card = page.locator('.offer[data-card="W"]')
    card.locator('[data-term="or"]').click()
    expect(card).to_have_attribute("aria-current", "true")
    expect(page.locator(".glossary")).to_have_count(0)
    card.locator('[data-term="built_in.len"]').click()
    expect(page.locator(".glossary")).to_contain_text("how many items")
    expect(card).to_have_attribute("aria-current", "true")


@pytest.mark.parametrize("device", ["short phone", "sideways phone", "laptop"])
def test_a_step_is_worked_out_beside_its_code_and_shows_what_was_printed(server, sit, device):
    page, player = seated(server, sit, "cobble", device)
    player.press(player.place("0,0"))
    if device != "laptop":
        player.press(page.get_by_role("button", name="Solved · Trace"))
    expect(page.locator(".printed__text")).to_have_text("low: True")
    for name in ("Work it out", "Next part"):
        player.press(page.get_by_role("button", name=name))
    expect(page.locator(".working mark").first).to_have_text("low")
    expect(page.locator(".working s")).to_have_text("len(cards) > 2 and not low")
    for part in (".sheet .listing", ".working__button", ".working li >> nth=-1"):
        assert_in_sight(page.locator(part))
    for _ in range(2):
        player.press(page.get_by_role("button", name="Step back"))
    expect(page.locator(".working")).to_have_count(0)
    expect(page.locator(".printed__text")).to_have_text("")
