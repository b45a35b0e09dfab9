import json
import random
from contextlib import ExitStack

import pytest

import cobblekey
from cobblekey.games import GAMES
from tests.server.harness import heard
from tests.server.positions import cobble, league


def transcript(server, state, who, moves=()):
    """All that the server sends one caller, on every route and the socket, as moves are made."""
    table, sent = server.plant(state), []
    with ExitStack() as stack:
        socket = stack.enter_context(table.live(who))
        for move in (None, *moves):
            if move:
                table.play(table.look()["to_move"], move)
            sent.append(json.dumps(heard(socket)))
            for path, body in (
                ("", None),
                ("/cards", None),
                ("/invite", None),
                ("/guide", {"draft": []}),
                ("/moves", {"version": 0, "move": "pass"}),
                ("/moves", {"version": table.look()["version"], "move": "lay 9,9=b0"}),
            ):
                sent.append(table.ask(path, who, body).text)
    return "\n".join(sent).replace(table.code, "CODE")


@pytest.mark.parametrize("who", [0, 1, None])
@pytest.mark.parametrize("game", GAMES)
def test_the_opening_deal_of_hidden_cards_changes_no_byte(server, game, who):
    dealt = cobblekey.new_game(game, seed=5)
    twin = dealt.view(who).sample(random.Random(1))
    assert twin.record()["start"] != dealt.record()["start"]
    assert transcript(server, dealt, who) == transcript(server, twin, who)


@pytest.mark.parametrize(("who", "same"), [(0, False), (1, True), (None, True)])
def test_an_exchanged_card_is_known_only_to_its_seat(server, who, same):
    one = transcript(server, cobble(), who, ["exchange g1 number"])
    other = cobble(first_hand=["y4", "y6"], pile=["r7", "y5", "g1"])
    assert (one == transcript(server, other, who, ["exchange y6 number"])) is same


@pytest.mark.parametrize(("who", "same"), [(0, False), (2, False), (1, True), (None, True)])
def test_cards_given_and_discarded_are_known_only_to_the_team(server, who, same):
    one = league(["b0", "b1", "b2", "b3", "b4", "b5"], ["y0", "y1", "y2", "y3"])
    other = league(["b0", "y0", "y1", "y2", "y3", "b5"], ["b4", "b3", "b2", "b1"])
    first = transcript(server, one, who, ["solve C1 b0", "give b1 b2", "discard b1 r0"])
    second = transcript(server, other, who, ["solve C1 b0", "give y0 y3", "discard r4 r5"])
    assert (first == second) is same


@pytest.mark.parametrize("game", GAMES)
def test_the_seed_is_never_sent(server, game):
    seed = 918273645546372819
    sent = transcript(server, cobblekey.new_game(game, seed=seed), 0)
    assert str(seed) not in sent
    assert '"seed"' not in sent
