import pytest

import cobblekey
from cobblekey.cards.deck import read_deck, standard_deck

LOW = {"id": "Low", "kind": "condition", "points": 2, "code": "return card.value <= 3"}
FILE = """
[numbers]
asterisks = 0
points = 3

[[actions]]
id = "Low"
title = "Pequeño"
kind = "condition"
points = 2
copies = 6
code = "return card.value <= 3"
"""


def test_the_standard_deck_has_two_of_each_number_card_and_four_asterisks():
    numbers = standard_deck().numbers
    assert (len(numbers), numbers.count("*"), numbers.count("y7")) == (68, 4, 2)


def test_a_deck_reads_back_what_it_wrote():
    assert read_deck(standard_deck().to_json()).to_json() == standard_deck().to_json()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_sets_counts_points_and_copies(tmp_path, encoding):
    path = tmp_path / "deck.toml"
    path.write_text(FILE, encoding=encoding)
    deck = cobblekey.new_game("cobble", seed=1, deck=path).view(0).rules.deck
    assert list(deck.actions) == ["Lowa", "Lowb", "Lowc", "Lowd", "Lowe", "Lowf"]
    assert (deck.actions["Lowa"].title, deck.points["b0"], len(deck.numbers)) == ("Pequeño", 3, 64)


@pytest.mark.parametrize(
    ("actions", "words"),
    [
        ([LOW | {"id": "B3"}], "cannot be an Action Card’s id"),
        ([LOW, LOW | {"id": "LOW"}], "used twice"),
        ([LOW | {"kind": "loop"}], "kind of Low"),
        ([LOW | {"points": "two"}], "points of Low"),
        ([LOW | {"pionts": 2}], "pionts"),
        ([LOW | {"code": "x = 1\nimport os"}], "(?i)Low.*line 2"),
        ([LOW], "at least 6 Number Cards and 6 Action Cards"),
    ],
)
def test_a_bad_deck_is_refused_with_the_cause(actions, words):
    with pytest.raises(cobblekey.BadSetup, match=words):
        cobblekey.new_game("cobble", deck={"actions": actions})
