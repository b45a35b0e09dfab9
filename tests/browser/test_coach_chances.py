"""The review and hints at the page, once the coach has its estimate of winning."""

from itertools import islice

from playwright.sync_api import expect

import cobblekey
from cobblekey.coach import hints
from cobblekey.core.messages import say
from tests.browser.accessibility import assert_accessible
from tests.browser.codinca_player import Player
from tests.browser.test_table_actions import press
from tests.coach.test_blocking import played
from tests.coach.test_chances import states_of, threatened
from tests.server.harness import until


def test_a_review_graphs_chances_faults_a_missed_block_and_praises_one(start_server, sit):
    state = threatened()
    block = cobblekey.hint(state.view(0)).moves
    server = start_server(COBBLEKEY_PLAIN_COACH="0")
    table = server.plant(played(state, ["flip a4", "flip b4"]).stop())
    page = sit(table, 0, "short phone")
    until(lambda: table.ask("/review").json()["turns"][0]["chance"] is not None)

    page.get_by_role("link", name="Review").click()
    summary, coach = page.locator(".dialog--review"), page.locator(".coach")
    expect(summary.get_by_role("img", name=say("coach.review.chances"))).to_be_visible()
    expect(summary).to_contain_text("chance of winning, and had 0%")
    winners = table.look()["view"]["winners"]
    results = [f"{100 // len(winners) * (seat in winners)}%" for seat in range(2)]
    expect(summary.locator("figcaption").first.locator("b")).to_have_text(results)
    assert_accessible(page)
    press(page, "Try again", summary)
    expect(coach).to_contain_text("Find a turn")
    player = Player(page, "touch")
    for move in block:
        before, state = state, state.play(move)
        player.play(before, move, state)
    expect(coach).to_contain_text("You found it")
    press(page, "Best")
    expect(coach).to_contain_text("(gold, gold, gold, gold). This blocks it.")

    page = sit(server.plant(state.stop()), 0)
    page.get_by_role("link", name="Review").click()
    press(page, "See it", page.locator(".dialog--review"))
    expect(page.locator(".coach")).to_contain_text("Good block! Fire was")

    def departs(state):
        view = state.view(state.to_move)
        return cobblekey.hint(view).moves != hints.advise(view).moves

    state = next(filter(departs, islice(states_of("codinca"), 40)))
    hint = server.plant(state).ask("/hint", state.to_move, {"step": 3}).json()
    assert hint["moves"] == list(cobblekey.hint(state.view(state.to_move)).moves)
