import itertools

import pytest

import cobblekey
from cobblekey import counterexample
from cobblekey.cards.language import compile_card
from cobblekey.cards.numbers import FACES

TOTAL = "return sum(card.value for card in cards) == 9"
AS_TEXT = "return str(sorted(str(card) for card in cards)).count('value=7')"


def solves(code, run):
    return compile_card(code, takes_one=False).run([FACES[card] for card in run]).solved


def differ(code, reference, run):
    return solves(code, run) != solves(reference, run)


@pytest.mark.parametrize(
    ("code", "reference", "length"),
    [
        ("return cards[0].value > 3", "return cards[0].value >= 3", 1),
        ("return cards[0].value > 3", "return cards[-1].value > 3", 2),
        ("return sum(card.value for card in cards[:2]) == 9", TOTAL, 3),
        (f"if cards[3:] and cards[3].value == 5:\n    return False\n{TOTAL}", TOTAL, 4),
        (f"if len(cards) == 7:\n    return False\n{TOTAL}", TOTAL, 7),
        (f"{AS_TEXT} == 2", "return False", 2),
        ("return cards[1].value >= 0", "return True", 1),
        ("while cards[-1].value == 6 and cards[1:]:\n    pass\nreturn True", "return True", 2),
    ],
)
def test_the_run_tells_them_apart_and_is_a_shortest(code, reference, length):
    run = counterexample(code, reference)
    assert len(run) == length
    assert differ(code, reference, run)
    assert len(counterexample(reference, code)) == length


@pytest.mark.slow
def test_one_run_of_three_among_them_all_is_found():
    only = ("y7", "y7", "g3")
    shown = str([FACES[card] for card in only]).replace("Face", "Card")
    assert counterexample(f"return str(cards) == {shown!r}", "return False") == only


@pytest.mark.parametrize(
    ("code", "reference"),
    [
        ("return 7 in [c.value for c in cards]", "return max(c.value for c in cards) > 6"),
        ("while True:\n    pass", "return False"),
        ("return 1 // 0", "return False"),
    ],
)
def test_code_that_does_the_same_has_none(code, reference):
    assert counterexample(code, reference) is None


def test_one_card_is_compared_as_trying_every_card_would():
    codes = [
        f"return card.value {sign} {n}" for sign in ("<", "<=", "!=", ">") for n in (0, 3, 4, 7)
    ]
    accepted = {
        code: {name for name, face in FACES.items() if compile_card(code, True).run([face]).solved}
        for code in codes
    }
    for one, other in itertools.product(codes, repeat=2):
        expected = [(card,) for card in accepted[one] ^ accepted[other]] or [None]
        assert counterexample(one, other, kind="condition") in expected


@pytest.mark.parametrize(
    "arguments",
    [("return (", TOTAL), (TOTAL, "import os"), (None, TOTAL), (TOTAL, TOTAL, "spell")],
)
def test_what_is_no_card_is_refused(arguments):
    with pytest.raises(cobblekey.BadSetup):
        counterexample(*arguments)
