"""A run that cannot finish stops, unsolved, with its line and the reason."""

import inspect
import sys

import pytest

from cobblekey.cards.language import compile_card
from cobblekey.cards.numbers import Face
from cobblekey.core.messages import say
from tests.cards.language.cpython import ERRORS, NO_ANSWER

COUNTDOWN = "def f(n):\n    if n == 1:\n        return True\n    return f(n - 1)\nreturn f({})"
NESTED = "xs = 0\nfor _ in range({}): xs = [xs]\nreturn str(xs)"


def run(code):
    return compile_card(code, takes_one=False).run([Face(3, "red"), Face(5, "blue")])


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("while True: pass", "steps"),
        ("for n in range(10 ** 9): pass", "steps"),
        ("return any(n < 0 for n in range(10 ** 9))", "steps"),
        ("def f(n): return n < 1 or f(n - 1) + f(n - 1)\nf(40)", "steps"),
        ("def f(): return f()\nf()", "depth"),
        ("f = lambda n: max([n], key=f); f(1)", "depth"),
        ("return 9 ** 9 ** 9", "size"),
        ("return 1 << 10 ** 9", "size"),
        ("while True: n *= n", "size"),
        ("return 'a' * 10 ** 9", "size"),
        ("return [0] * 10 ** 9", "size"),
        ("return list(range(10 ** 9))", "size"),
        ("return 'a'.center(10 ** 9)", "size"),
        ("return f'{n:1000000000}'", "size"),
        ("for c in cards: cards.append(c)", "size"),
        ("cards.append(cards); return str(cards)", "size"),
    ],
)
def test_endless_or_huge_work_stops_at_its_line(code, error):
    verdict = run(f"n = 2\n{code}\nreturn True")
    assert (verdict.ending, verdict.error, verdict.line) == ("budget", error, 2)
    assert not verdict.solved
    assert verdict.steps <= 100_000


@pytest.mark.parametrize(
    ("code", "most", "error"),
    [
        ("return [0] * {}", 2000, "size"),
        ("return 'a' * {}", 2000, "size"),
        ("return 2 ** ({} - 1)", 1024, "size"),
        ("return format(1, '{}')", 200, "size"),
        (NESTED, 20, "size"),
        (COUNTDOWN, 64, "depth"),
    ],
)
def test_a_budget_ends_where_the_manual_says(code, most, error):
    assert run(code.format(most)).solved
    assert run(code.format(most + 1)).error == error


def test_a_caller_with_little_stack_left_gets_the_same_verdict():
    card = compile_card(COUNTDOWN.format(64), takes_one=False)

    def from_below(levels):
        return from_below(levels - 1) if levels else card.run([])

    verdict = from_below(sys.getrecursionlimit() - len(inspect.stack(0)) - 60)
    assert verdict.solved
    assert verdict == card.run([])


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("return list(colours)", "set_order"),
        ("return colours.pop()", "set_order"),
        ("return str(len)", "unsupported"),
        ("return (-1) ** 0.5", "unsupported"),
        ("return iter(cards.pop, 0)", "unsupported"),
        ("return list[int]", "unsupported"),
        ("return dict[1:2]", "unsupported"),
        ("return {1: []}.items() & colours", "unsupported"),
        ("return {}.keys().isdisjoint(colours)", "unsupported"),
        ("return isinstance(1, int | str)", "unsupported"),
        ("return None | int", "unsupported"),
        ("return isinstance(1, zip)", "unsupported"),
        ("return type('Hand', (), {})", "unsupported"),
        ("return str(encoding='ascii')", "unsupported"),
    ],
)
def test_a_run_stops_rather_than_differ_from_python(code, error):
    verdict = run(f"colours = {{c.colour for c in cards}}\n{code}")
    assert (verdict.solved, verdict.error, verdict.line) == (False, error, 2)


@pytest.mark.parametrize("error", sorted(NO_ANSWER | set(ERRORS)))
def test_each_way_to_stop_has_words(error):
    assert " " in say(f"run_error.{error}", {})
