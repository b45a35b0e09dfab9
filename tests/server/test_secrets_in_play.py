"""Twin games that differ only in hidden cards, through the moves that touch those cards."""

import json
import random

import pytest

import cobblekey
from tests.games.playing import random_game, spread
from tests.server.positions import RIGHT_PLAY, cobble
from tests.server.test_secrets import transcript
from tests.server.test_take_backs import CODINCA

only_the_mover_can_tell = pytest.mark.parametrize(
    ("who", "same"), [(0, False), (1, True), (None, True)]
)


@only_the_mover_can_tell
def test_a_drawn_card_is_known_only_to_its_seat(server, who, same):
    pile = ["y4", "y5", "y6", "b0", "*", "g7"]
    one, other = (
        transcript(server, cobble(pile=order), who, [RIGHT_PLAY, "draw 5 0"])
        for order in (pile, pile[::-1])
    )
    assert (one == other) is same


@only_the_mover_can_tell
def test_keys_and_the_card_spent_on_a_push_are_known_only_to_their_seat(server, who, same):
    one, other = (
        transcript(
            server,
            cobblekey.from_position(
                CODINCA | {"spirits": [[card], []], "keys": [[key], ["corners:SSSS"]]}
            ),
            who,
            [f"push {card} 1 left", "flip a4", "flip b4"],
        )
        for card, key in (("T1", "line:GGSS"), ("T2", "block:SSSS"))
    )
    assert (one == other) is same


def test_not_even_the_mover_learns_the_order_of_a_pile(server):
    one, other = (
        transcript(server, cobble(pile=pile), 0, ["exchange r7 number", "pass"])
        for pile in (["y4", "y5", "y6"], ["y4", "y6", "y5"])
    )
    assert one == other


@pytest.mark.parametrize(
    ("game", "players", "who"),
    [
        ("cobble", 2, 1),
        ("cobble", 2, None),
        ("league", 4, 1),
        ("league", 4, None),
        ("codinca", 2, None),
    ],
)
def test_hidden_cards_change_no_byte_in_the_middle_of_a_game(server, game, players, who):
    state = spread(random_game(game, players), 4)[1]
    twin = state.view(who).sample(random.Random(1))
    assert twin.view(0) != state.view(0)
    one, other = (json.loads(transcript(server, each, who)) for each in (state, twin))
    # A sample has no moves of its own to take back, so that one refusal gives another reason.
    unlike = [pair for pair in zip(one, other, strict=True) if pair[0] != pair[1]]
    assert [theirs for _, theirs in unlike if "take_back_nothing" not in str(theirs)] == []


def test_other_hands_and_the_piles_travel_as_counts(server):
    view = server.plant(cobble(first_hand=["g1", "r7"], pile=["y4", "y5", "y6"])).look(1)["view"]
    assert view["hand"] == ["r0"]
    assert view["held"] == [{"number": 2, "action": 0}, {"number": 1, "action": 0}]
    assert view["piles"] == {"number": 3, "action": 0}
    view = server.plant(cobblekey.from_position(CODINCA)).look(1)["view"]
    assert (view["spirits"], view["spirit_counts"]) == (["T2"], [1, 1])
