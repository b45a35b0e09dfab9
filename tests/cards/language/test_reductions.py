"""A trace's reductions and printed text are those of CPython."""

import ast
import contextlib
import io
import random

import pytest

from cobblekey.cards.language import compile_card
from cobblekey.cards.language.tracing import MAX_PRINTED, MAX_REDUCTION_TEXT
from cobblekey.cards.numbers import Face
from tests.cards.language.cpython import NO_ANSWER, in_python
from tests.cards.language.programs import corpus, program

RUN = [Face(3, "red"), Face(5, "blue")]
MARKS = {"plain": "{}", "worked": "«{}»", "skipped": "~{}~"}
NUMBERS = ["{n} + {n}", "{n} - {n}", "{n} * {n}", "{n} // {n}", "{n} % {n}", "({n}) ** 2", "-{n}"]
GRAMMAR = {
    "n": [*NUMBERS, "({n})", "abs({n})", "max({n}, {n})", "({n} if {b} else {n})", "({n} or {n})"],
    "b": [
        *["{b} or {b}", "{b} and {b}", "{b} or {b} and not {b}", "not {b}", "({b})"],
        *["{n} < {n}", "{n} == {n}", "{n} <= {n} < {n}", "{n} in [{n}, 2]"],
    ],
}
LEAVES = {"n": ["x", "y", "z", "2", "0"], "b": ["a", "b", "c", "True"]}


def trace(code):
    return compile_card(code, takes_one=False).trace(RUN)


def working(code):
    return [
        "".join(MARKS[piece["role"]].format(piece["text"]) for piece in each["pieces"])
        + f" → {each['value']}"
        for each in trace(code).steps[-1]["reductions"]
    ]


def printed(traced):
    return "".join(step["printed"] for step in traced.steps)


def test_not_is_worked_out_before_and_and_and_before_or():
    assert working("a, b, c = False, True, False\nreturn a or b and not c") == [
        "«a» or b and not c → False",
        "False or «b» and not c → True",
        "False or True and not «c» → False",
        "False or True and «not False» → True",
        "False or «True and True» → True",
        "«False or True» → True",
    ]


def test_what_python_never_runs_is_marked_as_skipped():
    assert working("a, b, c = True, True, False\nreturn a or b and not c") == [
        "«a» or b and not c → True",
        "«True or »~b and not c~ → True",
    ]


def test_arithmetic_comes_before_its_comparison_and_brackets_go_with_their_sum():
    assert working("i = 1\nreturn (cards[i - 1].value + 1) * 2 > len(cards)") == [
        "(cards[«i» - 1].value + 1) * 2 > len(cards) → 1",
        "(cards[«1 - 1»].value + 1) * 2 > len(cards) → 0",
        "(«cards[0].value» + 1) * 2 > len(cards) → 3",
        "«(3 + 1)» * 2 > len(cards) → 4",
        "«4 * 2» > len(cards) → 8",
        "8 > «len(cards)» → 2",
        "«8 > 2» → True",
    ]


def test_a_list_that_a_call_changes_is_shown_as_it_now_is():
    assert working("xs = [1, 2]\nreturn xs + [xs.pop()]")[-1] == "«[1] + [2]» → [1, 2]"


def expression(rng, kind, depth):
    if depth == 0:
        return rng.choice(LEAVES[kind])
    first, *rest = rng.choice(GRAMMAR[kind]).split("{")
    return first + "".join(
        expression(rng, part[0], rng.randrange(depth)) + part[2:] for part in rest
    )


def python_order(code, names):
    """The value of each variable, call and operation, in the order that CPython finds them."""
    found = []

    class Noting(ast.NodeTransformer):
        def visit(self, node):
            self.generic_visit(node)
            is_variable = isinstance(node, ast.Name) and node.id in names
            is_negation = isinstance(getattr(node, "op", None), ast.USub)
            is_operation = isinstance(
                node, ast.BinOp | ast.BoolOp | ast.Call | ast.Compare | ast.IfExp | ast.UnaryOp
            )
            if is_variable or is_operation:
                return ast.Call(ast.Name("note", ast.Load()), [node, ast.Constant(is_negation)], [])
            return node

    def note(value, is_negation):
        if not is_negation:
            found.append(repr(value))
        return value

    tree = ast.fix_missing_locations(Noting().visit(ast.parse(code, mode="eval")))
    with contextlib.suppress(ZeroDivisionError):
        eval(compile(tree, "card", "eval"), names | {"note": note})  # noqa: S307
    return found


def is_negation(code):
    return isinstance(getattr(ast.parse(code, mode="eval").body, "op", None), ast.USub)


def test_reductions_come_in_the_order_of_cpython_and_every_line_keeps_the_value():
    rng = random.Random(15)
    skips = 0
    for _ in range(600):
        names = {name: rng.random() < 0.5 for name in "abc"}
        names |= {name: rng.randint(-3, 4) for name in "xyz"}
        code = expression(rng, "b", 3)
        if len(code) > 120:
            continue
        traced = trace(f"{', '.join(names)} = {tuple(names.values())}\nreturn {code}")
        values = []
        for each in traced.steps[-1]["reductions"]:
            pieces = each["pieces"]
            part = "".join(piece["text"] for piece in pieces if piece["role"] != "plain")
            assert repr(eval(part, dict(names))) == each["value"], code  # noqa: S307
            if not is_negation(part):
                values.append(each["value"])
            if traced.verdict.error is None:
                # Skipped code would raise here if Python ran it.
                line = "".join("(1 // 0)" if p["role"] == "skipped" else p["text"] for p in pieces)
                assert repr(eval(line, dict(names))) == repr(eval(code, dict(names))), code  # noqa: S307
            skips += any(piece["role"] == "skipped" for piece in pieces)
        if code.strip("()") not in LEAVES["b"]:
            assert values == python_order(code, names), code
    assert skips > 100


def test_printed_text_is_what_cpython_writes():
    rng = random.Random(15)
    values = ["n", "x", "s", "xs", "t", "d", "c", "cards", "None", "*xs", "say(n)", "n > 2"]
    options = ["", "", "sep=''", "sep=', '", "end=''", "end='!\\n'", "sep=None, end=None"]
    compared = 0
    for card, run in corpus(program, 80):
        lines = card.code.split("\n")
        lines.insert(4, "def say(v):\n    print('say', v, end=';')\n    return v")
        for place in (5, -1):
            arguments = [*rng.sample(values, rng.randint(0, 3)), rng.choice(options)]
            lines.insert(place, f"print({', '.join(arguments)}) or say(0)")
        code = "\n".join(lines)
        traced = compile_card(code, takes_one=False).trace(run)
        if traced.cut or traced.verdict.error in NO_ANSWER:
            continue
        with contextlib.redirect_stdout(io.StringIO()) as output:
            in_python(code, run)
        assert printed(traced) == output.getvalue(), code
        compared += 1
    assert compared > 50


def test_text_is_printed_on_the_step_that_wrote_it():
    traced = trace("for c in cards:\n    print(c.value, c.colour, sep='-', end=' ')\nreturn True")
    assert [step["printed"] for step in traced.steps] == ["", "3-red ", "", "5-blue ", ""]


def test_printed_text_and_reductions_are_bounded_and_no_reduction_stops_halfway():
    sum_of_ns = " + ".join(["n"] * 20)
    traced = trace(f"for n in range(150):\n    print('x' * 900)\n    m = {sum_of_ns}\nreturn True")
    assert printed(traced) == (("x" * 900 + "\n") * 3)[:MAX_PRINTED] + "…"
    reductions = [step["reductions"] for step in traced.steps if step["line"] == 3]
    assert {len(each) for each in reductions} == {39, 0}
    pieces = [piece for row in reductions for each in row for piece in each["pieces"]]
    assert sum(len(piece["text"]) for piece in pieces) <= MAX_REDUCTION_TEXT
    assert traced.verdict.solved


@pytest.mark.parametrize("wrap", ["same({})", "[{}]", "({},)", "(1 and [{}])"])
def test_the_deepest_recursion_can_be_traced(wrap):
    call = "down(n + 1)"
    for _ in range(10):
        call = wrap.format(call)
    code = f"def same(v):\n    return v\ndef down(n):\n    return {call}\nreturn down(0)"
    assert trace(code).verdict.error == "depth"
