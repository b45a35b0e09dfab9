"""Each misreading is Python wrong in its one way, and right in every other."""

import pytest

from cobblekey.cards.deck import standard_deck
from cobblekey.cards.language import compile_card
from cobblekey.cards.numbers import FACES
from cobblekey.learning.misreadings import MISREADINGS, misread

RUN = [FACES[card] for card in ("b1", "g2", "r4")]
TOTAL = "t = 0\nfor c in cards:\n    t += c.value\n"

# Each of these is true as the pupil reads it, and false in Python.
MISREAD = [
    ("strict-includes-equal", "return 4 > 4 and 4 < 4"),
    ("or-equal-left-out", "return [4 >= 4, 4 <= 4] == [False, False]"),
    ("comparison-reversed", "return 1 > 2 and 2 <= 1"),
    ("and-as-or", "return False and True"),
    ("or-as-and", "return (True or False) == False"),
    ("not-ignored", "return (not True) and 1 != 1 and 1 not in [1]"),
    ("counts-from-one", "return [cards[i].value for i in (0, 1, 2, -1)] == [1, 1, 2, 4]"),
    ("counts-from-one", "x = [0, 0]\nx[1] = 5\nreturn x == [5, 0] and {0: 7, 1: 8}[1] == 8"),
    ("end-included", "return list(range(2)) + list(range(3, 1, -1)) == [0, 1, 2, 3, 2, 1]"),
    ("end-included", "return 'abc'[:1] + 'abc'[1:-1] + 'abc'[2:0:-1] == 'abbccba'"),
    ("return-carries-on", "def f():\n    return 1\n    return 2\nreturn False\nreturn f() == 2"),
    ("loop-runs-once", TOTAL + "return t == 1"),
    ("loop-runs-once", "n = 0\nwhile n < 5:\n    n += 1\nelse:\n    n += 10\nreturn n == 11"),
    ("update-forgotten", TOTAL + "return t == 4"),
    ("update-forgotten", "t = 1\nfor c in cards:\n    t = t * c.value\nreturn t == 4"),
    ("remainder-as-division", "n = 7\nn %= 2\nreturn n == 3 and 7 % 3 == 2"),
    (
        "last-case-wins",
        "match 2:\n case 2: return False\n case 1 | 2: return True\n case _: return False",
    ),
    ("assigns-one-by-one", "a, b = 1, 2\na, b = b, a\nreturn a == b == 2"),
]


def test_every_misreading_has_an_example():
    assert {name for name, _ in MISREAD} == set(MISREADINGS)


@pytest.mark.parametrize(("name", "code"), MISREAD)
def test_a_misreading_gives_the_pupils_answer(name, code):
    program = compile_card(code, takes_one=False)
    assert not program.run(RUN).solved
    assert misread(program, name).run(RUN).solved


def test_a_card_that_a_misreading_leaves_alone_has_no_reading():
    assert misread(compile_card("return card.value >= 4", True), "strict-includes-equal") is None


def test_an_endless_loop_is_not_solved():
    program = compile_card("n = 1\nwhile n < 0:\n    n += 1\nreturn True", takes_one=False)
    assert not misread(program, "comparison-reversed").run(RUN).solved


@pytest.mark.parametrize("name", MISREADINGS)
def test_a_misreading_shows_on_some_standard_card(name):
    cards = standard_deck().actions.values()
    readings = [misread(compile_card(card.code, card.takes_one), name) for card in cards]
    assert any(readings)
