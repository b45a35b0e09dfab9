import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cobblekey
from cobblekey.games import GAMES
from tests.games.playing import random_game

JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 9) | st.floats() | st.sampled_from(["", "b3", "*"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("0,0"), inner),
    max_leaves=4,
)
WORDS = (
    "lay replace draw solve give exchange switch flip push rotate trap end 0,0= = , b3 * a1 T1 2"
)
quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def early(game):
    return random_game(game, GAMES[game].player_counts[0])[6]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"game": "chess"}, "cobble, league, codinca"),
        ({"game": "league", "players": 5}, "4, 6"),
        ({"game": "cobble", "seed": "x"}, "seed"),
        ({"game": "cobble", "refree": "strict"}, "refree"),
        ({"game": "cobble", "referee": "lax"}, "strict, challenge"),
        ({"game": "cobble", "deck": "missing.toml"}, "missing.toml"),
    ],
)
def test_a_game_that_cannot_be_dealt_says_why(arguments, words):
    with pytest.raises(cobblekey.BadSetup, match=words):
        cobblekey.new_game(**arguments)


@pytest.mark.parametrize("game", GAMES)
@quick
@given(words=st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=5))
def test_any_text_is_a_listed_move_or_is_refused_in_words(game, words):
    state = early(game)
    try:
        played = state.play(" ".join(words))
    except cobblekey.IllegalMove as refusal:
        assert str(refusal)
    else:
        assert played.record()["moves"][-1]["move"] in map(str, state.legal_moves())


@pytest.mark.parametrize("game", GAMES)
@quick
@given(data=st.data(), junk=JUNK)
def test_a_damaged_record_is_refused_in_words_or_still_plays(game, data, junk):
    record = part = copy.deepcopy(early(game).record())
    while True:
        key = data.draw(st.sampled_from(list(part) if type(part) is dict else range(len(part))))
        if not (part[key] and type(part[key]) in (dict, list) and data.draw(st.integers(0, 3))):
            break
        part = part[key]
    part[key] = junk
    try:
        state = cobblekey.from_record(record)
    except cobblekey.BadRecord as refusal:
        assert str(refusal)
    else:
        assert state.view(0).to_json()
        assert state.is_over or state.legal_moves()


def test_a_record_from_a_newer_release_says_to_upgrade():
    with pytest.raises(cobblekey.BadRecord, match="Upgrade"):
        cobblekey.from_record(early("cobble").record() | {"format": 999})


def test_a_record_with_other_points_is_refused():
    record = early("league").record()
    record["moves"][0]["points"] += 1
    with pytest.raises(cobblekey.BadRecord, match="Move 1"):
        cobblekey.from_record(record)
