"""Each misreading is Python wrong in its one way, and right in every other."""

import builtins
import random

import pytest

from benchmarks.check_up_readers import solves
from cobblekey.cards.deck import standard_deck
from cobblekey.cards.families import extra_cards, family_cards
from cobblekey.cards.language import compile_card
from cobblekey.cards.numbers import FACES
from cobblekey.core.messages import say
from cobblekey.learning.check_up.model import Card
from cobblekey.learning.misreadings import MISREADINGS, misread
from cobblekey.learning.refutation import refute

RUN = [FACES[card] for card in ("b1", "g2", "r4")]
RUNS_COMPARED = 1500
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


def shipped_cards():
    cards = (*standard_deck().actions.values(), *family_cards().values(), *extra_cards().values())
    return sorted({Card(card.kind, card.code) for card in cards})


def runs_for(card, rng, count):
    lengths = (1,) if card.takes_one else (1, 2, 3, 3, 4, 5)
    return [tuple(rng.choices(list(FACES), k=rng.choice(lengths))) for _ in range(count)]


@pytest.mark.slow
@pytest.mark.parametrize("name", MISREADINGS)
def test_a_misreading_agrees_with_a_separately_written_reader_on_every_shipped_card(name):
    rng, misjudged = random.Random(name), 0
    readings = {card: misread(card.program, name) for card in shipped_cards()}
    runs_each = RUNS_COMPARED // sum(map(bool, readings.values()))
    for card, reading in readings.items():
        for run in runs_for(card, rng, runs_each if reading else 1):
            said = (reading or card.program).run([FACES[face] for face in run]).solved
            assert said == solves(card.code, card.kind, run, (name,)), (card.code, run)
            misjudged += said != card.verdict(run).solved
    assert misjudged


@pytest.mark.slow
@pytest.mark.parametrize("name", MISREADINGS)
def test_a_refutation_shows_two_different_readings_in_the_cards_own_words(name):
    rng, refuted = random.Random(name), 0
    cards = [card for card in shipped_cards() if misread(card.program, name)]
    for card in cards:
        runs = runs_for(card, rng, RUNS_COMPARED // 2 // len(cards))
        wrong = (
            run
            for run in runs
            if solves(card.code, card.kind, run, (name,)) != solves(card.code, card.kind, run)
        )
        if run := next(wrong, None):
            refutation = refute(*card, run, name)
            python, pupil = refutation["python"], refutation["misreading"]["reading"]
            assert python["solves"] == card.verdict(run).solved != pupil["solves"]
            assert python["rows"] != pupil["rows"], (card.code, run)
            assert "_misread" not in str(refutation), (card.code, run)
            refuted += 1
    assert refuted


@pytest.mark.parametrize(
    ("name", "code", "line", "ending"),
    [
        ("strict-includes-equal", "n = 4\nreturn cards[2].value > n", 2, "`4 > 4` is `False`."),
        ("end-included", "return 2 in [n for n in range(2)]", 1, "`range(2)` is `[0, 1]`."),
        ("loop-runs-once", TOTAL + "return t == 7", 2, "again, with `c = green 2`."),
        (
            "loop-runs-once",
            "n = 0\nwhile n < 2:\n    n += 1\nreturn n == 2",
            2,
            "`1 < 2` is still `True`, so it goes round again.",
        ),
    ],
)
def test_a_refutation_says_what_python_does_where_the_readings_part(name, code, line, ending):
    shown = refute("for", code, ["b1", "g2", "r4"], name)["misreading"]
    assert shown["line"] == line
    assert shown["sentence"].endswith(ending)


TEACHERS_CARDS = [
    "return all(a.value < b.value for a, b in zip(cards, cards[1:]))",
    "return 1 < cards[0].value <= cards[1].value < 4 or not cards[2:]",
    "f = lambda n: n % 2 != 0 and n >= 1\nreturn sum(f(c.value) for c in cards) > 1",
    "def f(n):\n    if n <= 0:\n        return 0\n    return 1 + f(n - 1)\nreturn f(3) > 2",
    "n = 0\ndef add(c):\n    nonlocal n\n    for _ in range(c.value):\n        n += 1\n"
    "for c in cards:\n    add(c)\nreturn n == 7",
    "v = [c.value for c in cards]\nv[0], v[1] = v[1], v[0]\nv[1] += 1\nreturn v[:2] == [2, 2]",
    "t = 0\nfor a in cards:\n    for b in cards:\n        if a == b:\n            continue\n"
    "        t += 1\n    if t > 3:\n        break\nelse:\n    return False\nreturn t == 4",
    "match [c.value for c in cards]:\n    case [1, *rest] if len(rest) > 1:\n        return True\n"
    "    case [_, 2, _]:\n        return False\n    case other:\n        return not other",
    "range = len\n_misread0_item = cards[1]\nreturn range(cards[:2]) == _misread0_item.value",
    "d = {1: 'g', 2: 'r'}\ni = 0\nwhile (i := i + 1) < 3:\n    if cards[i].colour[0] != d[i]:\n"
    "        return False\nreturn True",
]


@pytest.mark.parametrize("code", TEACHERS_CARDS)
def test_a_teachers_card_is_read_and_refuted_with_no_exec(code, monkeypatch):
    program, refuted = compile_card(code, takes_one=False), 0
    say("refutation.plain", {}, "en")
    with monkeypatch.context() as patch:
        patch.delattr(builtins, "exec")
        patch.delattr(builtins, "eval")
        for name in MISREADINGS:
            for run in [("b1", "g2", "r4"), ("b0", "b1"), ("y3", "y3", "y3")]:
                faces = [FACES[face] for face in run]
                said = (misread(program, name) or program).run(faces).solved
                shown = refute("for", code, run, name)["misreading"]
                assert (shown is not None) == (said != program.run(faces).solved)
                if shown:
                    assert shown["reading"]["solves"] == said
                    assert "misread" not in str(shown).replace("_misread0_item", "")
                    refuted += 1
    assert refuted


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("return-carries-on", "while True:\n    return True"),
        ("return-carries-on", "def f(n):\n if n == 0:\n  return 1\n return f(n - 1)\nreturn f(1)"),
        ("not-ignored", "x = [0]\nwhile not x:\n    x = x + x\nreturn True"),
        ("and-as-or", "n = 2\nwhile n > 0 and n < 0:\n    n = n * n\nreturn True"),
    ],
)
def test_a_reading_that_runs_away_is_stopped_by_a_budget_and_can_be_refuted(name, code):
    verdict = misread(compile_card(code, takes_one=False), name).run(RUN)
    assert verdict.error and not verdict.solved
    refutation = refute("while", code, ["b1", "g2", "r4"], name)
    assert refutation["python"]["solves"]
    assert refutation["misreading"]["reading"]["error"] == verdict.error
