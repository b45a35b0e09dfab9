from collections import Counter

import pytest

import cobblekey
from cobblekey import BadSetup
from cobblekey.games.codinca.actions import SIDES, trap_faces
from cobblekey.games.codinca.material import standard
from tests.games.codinca.drawing import LAYOUT, TRAPS, rows, table


def deal(players=2, seed=1, **options):
    return cobblekey.new_game("codinca", players, seed, **options)


def data(**changes):
    return standard().to_json() | changes


@pytest.mark.parametrize(
    "elements", [["earth", "fire"], ["earth", "air", "fire"], ["earth", "air", "fire", "water"]]
)
def test_each_seat_gets_an_element_four_keys_and_three_spirit_cards(elements):
    state = deal(len(elements))
    start = state.record()["start"]
    assert (rows(state), start["elements"]) == (LAYOUT.split(), elements)
    assert len({key for hand in start["keys"] for key in hand}) == 4 * len(elements)
    assert len({card for hand in start["spirits"] for card in hand}) == 3 * len(elements)


def test_players_may_pick_their_elements_and_who_starts():
    view = deal(3, elements=["water", "air", "earth"], first=2).view(None).to_json()
    assert (view["elements"], view["to_move"]) == (["water", "air", "earth"], 2)
    assert {deal(3, seed).to_move for seed in range(20)} == {0, 1, 2}


def test_the_twenty_traps_are_balanced_and_differ_from_every_side():
    traps = standard().traps
    assert [Counter("".join(trap)) for trap in traps] == [{"G": 6, "S": 6, ".": 4}] * 20
    assert len({trap_faces(trap, side) for trap in traps for side in SIDES}) == 80


def test_a_data_file_replaces_the_layout_keys_and_traps(tmp_path):
    file = tmp_path / "boxed.toml"
    keys = [f'{group} = ["GGGS", "GGGG"]' for group in ("line", "diagonal", "block", "corners")]
    traps = [f'Moon{number} = ["GGGG", "....", "....", "SSSS"]' for number in range(6)]
    layout = 'layout = ["eeAA", "eeAA", "FFww", "FFww"]'
    file.write_text("\n".join([layout, "[keys]", *keys, "[traps]", *traps]), encoding="utf-8")
    state = deal(data=file, first=0)
    assert rows(state)[0] == "eeAA"
    assert all(card.startswith("Moon") for card in state.view(0).to_json()["spirits"])
    record = state.record()
    file.unlink()
    assert cobblekey.from_record(record) == state


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"layout": ["EEEE"] * 4}, "four Earth tiles, but it has 16"),
        ({"layout": ["EfAA", "Eafw", "aewF", "WWeX"]}, "the row “WWeX”"),
        ({"layout": None}, "“layout” is missing"),
        ({"tarps": {}}, "“tarps”"),
        ({"keys": data()["keys"] | {"line": ["GGSS", "SSGG"]}}, "GGSS and SSGG are the same key"),
        ({"keys": data()["keys"] | {"block": ["GGS"]}}, "four letters"),
        ({"keys": data()["keys"] | {"block": ["GGGG"]}}, "need 2 cards in “keys.block”"),
        ({"traps": TRAPS}, "need 6 cards in “traps”"),
        ({"traps": {"T 1": TRAPS["T1"]}}, "cannot name a Spirit Card"),
        ({"traps": {"Ta": TRAPS["T1"], "TA": TRAPS["T1"]}}, "TA twice"),
        ({"traps": {"T1": ["GG"] * 4}}, "“traps.T1” has the row “GG”"),
        ({"traps": {f"T{n}": TRAPS["T1"] for n in range(201)}}, "limit of 200"),
    ],
)
def test_faulty_data_is_refused_with_its_cause(changes, words):
    with pytest.raises(BadSetup, match=words):
        deal(data=data(**changes))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"elements": ["earth", "earth"]}, "different pick"),
        ({"elements": ["earth"]}, "cannot be played by 1"),
        ({"to_move": 2}, "“to_move”"),
        ({"keys": [["line:GGSS"]]}, "must have 2 entries"),
        ({"keys": [["ring:GGSS"], []]}, "cannot be “ring”"),
        ({"keys": [["line:GGSS", "line:SSGG"], []]}, "line:GGSS twice"),
        ({"spirits": [["T1"], ["T1"]]}, "T1 twice"),
        ({"spirits": [["T9"], []]}, "cannot be “T9”"),
        ({"stage": "switched", "used": ["c4", "d4"]}, "“used” does not fit"),
        ({"last": {"a4": "Ee"}}, "“last” does not fit"),
        ({"scores": [0, 0]}, "“scores” does not fit"),
        ({"options": {"elements": ["air", "water"]}}, "“elements” does not fit"),
    ],
)
def test_a_faulty_position_is_refused_with_its_cause(changes, words):
    with pytest.raises(BadSetup, match=words):
        table(**changes)


def test_a_position_may_spell_a_key_from_its_other_end_or_bring_its_own():
    view = table(keys=[["line:SSGG", "diagonal:GGGS"], ["block:GGGG"]]).view(0).to_json()
    assert view["keys"] == ["line:GGSS", "diagonal:GGGS"]
