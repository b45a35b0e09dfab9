"""``rounds`` and ``level`` shorten a card game."""

from collections import Counter

import pytest

import cobblekey
from cobblekey.cards.deck import standard_deck

TABLES = [("cobble", 2), ("cobble", 5), ("league", 4), ("league", 6)]
ANY = {"kind": "condition", "points": 1, "code": "return True"}


def finish(state):
    """The last state, and how many turns each seat began once Cobble's table had a card."""
    player, turns = cobblekey.bot("beginner", seed=1), Counter()
    while not state.is_over:
        view = state.view(state.to_move)
        move, seen = player.choose(view), view.to_json()
        before_kickoff = seen.get("table") == {} and move.verb == "pass"
        turns[state.to_move] += seen["phase"] == "play" and not before_kickoff
        state = state.play(move)
    return state, turns


def dealt(state):
    return state.record()["material"]["actions"]


@pytest.mark.parametrize("referee", ["strict", "challenge"])
@pytest.mark.parametrize(("game", "players"), TABLES)
def test_the_game_ends_when_every_seat_has_had_its_turns(game, players, referee):
    start = cobblekey.new_game(game, players, seed=4, level=1, rounds=3, referee=referee)
    assert start.view(None).to_json()["turns_left"] == 3 * players
    state, turns = finish(start)
    assert (state.ending, turns) == ("last_round", dict.fromkeys(range(players), 3))
    assert cobblekey.from_record(state.record()) == state


def test_cobbles_rounds_are_counted_from_the_kickoff():
    position = {
        "game": "cobble",
        "to_move": 0,
        "scores": [0, 0],
        "actions": {"A": ANY},
        "table": {},
        "hands": [["b1"], ["A", "b2", "b3"]],
        "number_pile": [],
        "action_pile": [],
    }
    state = cobblekey.from_position(position, rounds=1).play("pass").play("lay 0,0=A 1,0=b2")
    assert not state.is_over
    assert state.play("pass").ending == "last_round"


@pytest.mark.parametrize("level", [1, 2, 3])
def test_only_cards_up_to_the_level_are_dealt(level):
    easy = {card.id for card in standard_deck().actions.values() if card.level <= level}
    assert {card["id"] for card in dealt(cobblekey.new_game("cobble", level=level))} == easy


def test_cards_with_no_level_stay_and_copies_fill_a_large_table():
    actions = [ANY | {"id": "A"}, ANY | {"id": "Ax2", "level": 1}, ANY | {"id": "H", "level": 2}]
    state = cobblekey.new_game("league", 6, deck={"actions": actions}, level=1)
    assert Counter(card["level"] for card in dealt(state)) == {0: 9, 1: 9}
    assert cobblekey.from_record(state.record()) == state


def test_a_deck_with_no_card_that_easy_is_refused():
    with pytest.raises(cobblekey.BadSetup, match="no Action Card of level 1"):
        cobblekey.new_game("cobble", deck={"actions": [ANY | {"id": "H", "level": 2}]}, level=1)
