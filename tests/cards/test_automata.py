"""A card's automaton gives the plain interpreter's verdict on every run."""

import itertools
import pickle
import random
import tomllib
from pathlib import Path

import pytest

from cobblekey.cards import automaton
from cobblekey.cards.automaton import DEAD, Automata
from cobblekey.cards.decision_tree import DecisionTree
from cobblekey.cards.deck import standard_deck
from cobblekey.cards.numbers import FACES
from cobblekey.cards.symbolic import compiler, execution
from tests.cards.language import programs

BEGINNERS = tomllib.loads(
    (Path(__file__).parents[2] / "benchmarks/beginner_cards.toml").read_text(encoding="utf-8")
)
# The grammar's variables, with values and lengths that depend on the cards.
OPENING = """\
c, n, m, x, s = cards[0], cards[0].value, cards[-1].value % 3, 0.5, cards[0].colour
xs, t = [c.value for c in cards if c.colour != "red"] + [2], (m, 1)
d, g = {0: 2, 1: n, m: 3}, {0, n % 4}
grid, it, out = [[1, n], xs], [m, 4], []
f = lambda n, m=1: n * 2 - m
"""
OTHER_CARDS = {
    "prints": "xs = [c.value for c in cards]\nprint(f'{1 // xs[0]} of', xs)\nreturn sum(xs) > 9",
    "totals": "t = {'red': 0, 'blue': 0, 'green': 0}\nfor c in cards: t[c.colour] += c.value\n"
    "return t['red'] > t['blue']",
    "commonest": "xs = [c.colour for c in cards]\nreturn max(xs, key=xs.count) == 'red'",
    "subset": "return {1, 2} <= {c.value for c in cards}",
    "star": "first, *rest, last = cards\nreturn first.value + last.value == len(rest)",
}
ENDINGS = [
    "(n + m + len(out) + len(d) + len(g) + len(t)) % 2",
    "sum(i * v for i, v in enumerate(xs, 1)) % 2",
    "sum(i * (k + v) for i, (k, v) in enumerate(d.items(), 1)) % 2",
    "(sum(g) + sum(grid[0]) + cards[0].value + c.value + len(s)) % 2",
]


def accepts(state, run):
    for card in run:
        state = state[card]
    return state is not DEAD


def random_card(rng):
    """A statement whose effect shows in the verdict, or an expression that gives it."""
    rule = rng.choice(["statement", "statement", "bool", "int", "list"])
    if rule == "statement":
        return f"{OPENING}{programs.statement(rng, 2, False)}\nreturn {rng.choice(ENDINGS)}"
    expression = programs.write(rng, rule, rng.randint(1, 2))
    if rule == "list":
        return f"{OPENING}xs = {expression}\nreturn {ENDINGS[1]}"
    return f"{OPENING}return {expression}" + (" % 2" if rule == "int" else "")


def check_random_cards(seed, count, monkeypatch):
    """How many cards were compiled and took some runs but not others."""
    rng = random.Random(seed)
    telling = 0
    for _ in range(count):
        program = programs.accepted(random_card(rng))
        length = rng.randint(1, 3)
        solving = compiler.execute(program, length, 20_000).solving if program else None
        if solving is None:
            continue
        start = automaton.start_of(solving)
        few = rng.sample(sorted(FACES), 8)
        runs = [rng.choices(few, k=length) for _ in range(25)]
        verdicts = [program.run([FACES[card] for card in run]) for run in runs]
        for run, verdict in zip(runs, verdicts, strict=True):
            assert accepts(start, run) == verdict.solved, f"{run}\n{program.code}"
        telling += len({verdict.solved for verdict in verdicts}) == 2
        # It must never under-estimate the steps of a run that solves the card.
        if steps := max((each.steps for each in verdicts if each.solved), default=0):
            with monkeypatch.context() as patch:
                patch.setattr(execution, "MAX_STEPS", steps - 1)
                assert compiler.execute(program, length, 20_000).solving is None, program.code
    return telling


@pytest.mark.parametrize("seed", range(2))
def test_random_cards_agree_with_the_interpreter(seed, monkeypatch):
    assert check_random_cards(seed, 250, monkeypatch) > 50


@pytest.mark.parametrize("name", BEGINNERS | OTHER_CARDS)
def test_a_beginners_card_has_an_automaton_that_agrees_with_the_interpreter(name):
    automata = Automata((BEGINNERS | OTHER_CARDS)[name], takes_one=False)
    rng = random.Random(0)
    for length, _ in itertools.product(range(1, 7), range(40)):
        # Every other run follows the automaton, since few random ones solve a card.
        state, run = automata[length], []
        follows = rng.random() < 0.5 and state is not DEAD
        for _ in range(length):
            run.append(rng.choice([c for c in FACES if not follows or state[c] is not DEAD]))
            state = state[run[-1]]
        assert (state is not DEAD) == automata.program.run([FACES[card] for card in run]).solved


def test_every_standard_card_has_automata_for_long_runs():
    for tree in standard_deck().trees.values():
        assert all(tree.automata[length] is not None for length in range(1, 11))


@pytest.mark.parametrize(
    "code",
    [
        "for a in range(250):\n for b in range(250): pass\nreturn True",
        "def down(n):\n return n == 0 or down(n - 1)\nreturn down(64)",
        "xs = [0] * 60\nreturn len(xs * 60) > 0",
        "xs = []\nfor _ in range(30): xs = [xs]\nreturn xs == [xs[0]]",
        "return 2 ** 2000 > 0",
        "for colour in (seen := {'red', 'blue'}): pass\nreturn True",
    ],
)
def test_code_that_the_interpreter_stops_is_never_taken_as_solved(code):
    automata = Automata(code, takes_one=False)
    assert automata.program.run([FACES["b1"]]).error
    assert automata[1] is None or automata[1] is DEAD


def test_which_lengths_have_automata_does_not_depend_on_the_order_of_asking(monkeypatch):
    monkeypatch.setattr(automaton, "MAX_WORK", 3000)
    code = BEGINNERS["reds count double; the total is 25"]
    upwards, downwards = Automata(code, False), Automata(code, False)
    found = {length: upwards[length] is None for length in range(1, 9)}
    assert found == {length: downwards[length] is None for length in range(8, 0, -1)}
    assert set(found.values()) == {True, False}


def test_unpickling_a_card_does_not_compile_it():
    tree = pickle.loads(pickle.dumps(DecisionTree("return never_compiled", takes_one=True)))
    assert tree.code == "return never_compiled"
