"""Whole games of Codinca, from the deal to the end screen."""

from itertools import takewhile

from playwright.sync_api import expect

from cobblekey import new_game
from cobblekey.core.messages import say
from tests.browser.codinca_player import Player, greedy_game
from tests.browser.static_site import cases_by_app
from tests.server.harness import until

SEED = 0


def play_out(table, start, players):
    """Play to the end. Seats that are not in ``players`` move by the API."""
    mover = None
    for before, move, after in greedy_game(start):
        seat = before.to_move
        if seat not in players:
            until(lambda seat=seat: table.look()["to_move"] == seat)
            table.play(seat, move)
        else:
            if seat != mover:
                players[seat].awaits_turn(before)
            players[seat].play(before, move, after)
        mover = seat
    return after


def assert_ended(table, end, players):
    (winner,) = end.winners
    name = table.look(winner)["seats"][winner]["name"]
    for seat, player in players.items():
        title = say("table.end.wins_you" if seat == winner else "table.end.wins", {"names": name})
        expect(player.page.get_by_role("dialog", name=title)).to_be_visible()
        player.press(player.button("table.end.look"))
        expect(player.page.get_by_role("dialog")).to_have_count(0)
        player.sees(end)
    view = table.look()["view"]
    assert (view["ending"], view["log"]) == ("four_keys", end.view(None).to_json()["log"])


@cases_by_app(
    ("device", "using"),
    on_server=[
        ("desktop", "mouse"),
        ("phone", "touch"),
        ("tablet", "touch"),
        ("desktop", "keyboard"),
    ],
    on_site=("desktop", "mouse"),
)
def test_a_game_is_played_to_its_end_screen(app, sit, device, using):
    start = new_game("codinca", players=2, seed=SEED)
    table = app.plant(start)
    players = {0: Player(sit(table, 0, device), using)}
    assert_ended(table, play_out(table, start, players), players)


def test_two_browsers_play_at_one_table(server, sit):
    start = new_game("codinca", players=2, seed=SEED)
    table = server.plant(start)
    players = {0: Player(sit(table, 0)), 1: Player(sit(table, 1, "phone"), "touch")}
    assert_ended(table, play_out(table, start, players), players)


def test_a_bots_turn_moves_the_tiles_and_can_be_watched_again(server, sit):
    start = new_game("codinca", players=2, seed=SEED, first=0)
    table = server.plant(start, [{"name": "Ada"}, {"bot": "greedy"}])
    player = Player(sit(table, 0, motion=True))
    for before, move, after in takewhile(lambda step: step[0].to_move == 0, greedy_game(start)):
        player.play(before, move, after)
    until(lambda: (view := table.look()["view"])["log"] and view["log"][-1]["seat"] == 1)
    until(lambda: table.look()["to_move"] == 0)
    answered = after
    for event in table.look()["view"]["log"]:
        if event["seat"] == 1 and event["verb"] != "claim":
            answered = answered.play(" ".join([event["verb"], *event.get("cells", [])]))
    player.awaits_turn(answered)
    player.press(player.button("codinca.recap.again"))
    player.sees(after)
    player.sees(answered)
