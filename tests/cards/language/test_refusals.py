"""Code outside the language is refused with its line and the reason."""

import ast
import gc
import random

import pytest

from cobblekey.cards.language import BadCode, compile_card
from tests.cards.language.programs import question, random_run

# The fault is on the last line of each.
REFUSED = [
    ("import math", "import"),
    ("from math import pi", "import"),
    ("global total", "global"),
    ("cards[0].value = 3", "change_card"),
    ("del cards[0].colour", "change_card"),
    ("return cards[0].color", "misspelt_attribute"),
    ("return cards[0].suit", "unknown_attribute"),
    ("return lenn(cards)", "misspelt_name"),
    ("Return True", "misspelt_name"),
    ("Total 3", "syntax"),
    ("return zebra", "unknown_name"),
    ("return cards[0].colour == red", "colour_quotes"),
    ("return cards.__class__", "underscores"),
    ("return n is 1", "is"),
    ("def f(n: Number): pass", "hint"),
    ("for n in {1, 2}: pass", "set_order"),
    ("break", "outside_loop"),
    ("if n > 1", "colon"),
    ("if n = 1: pass", "equals"),
    ("return (n + 1", "bracket"),
    ("return 'red", "quote"),
    ("return “red”", "strange_character"),
    ("return '\ue000'", "character"),
    ("return n\x00", "character"),
    ("  return n", "indent"),
    ("return n +", "syntax"),
    ("match n:\n    case abs(): pass", "pattern"),
    ("return " + "9" * 400, "too_big"),
    (f"return '{'a' * 2001}'", "too_big"),
    ("return " + "[" * 40 + "]" * 40, "too_deep"),
    ("return " + "1+" * 300 + "1", "too_deep"),
    ("#" * 4000, "too_long"),
    ("pass\n" * 98 + "pass", "too_many_lines"),
]


def refusal_of(code):
    with pytest.raises(BadCode) as caught:
        compile_card(code, takes_one=False)
    return caught.value


@pytest.mark.parametrize(("code", "reason"), REFUSED, ids=[reason for _, reason in REFUSED])
def test_a_refusal_gives_the_line_and_the_reason(code, reason):
    line = 3 + code.count("\n")
    error = refusal_of(f"n = 1\n\n{code}")
    assert (error.code, error.facts["line"]) == (f"code_{reason}", line)
    assert str(error).startswith(f"Line {line}: ")


def test_refused_code_leaves_no_deep_tree_for_a_browser_to_free():
    error = refusal_of("return " + "~" * 600 + "1")
    nested = [
        node
        for node in gc.get_objects()
        if type(node) is ast.UnaryOp and isinstance(getattr(node, "operand", None), ast.UnaryOp)
    ]
    assert error.code == "code_too_deep"
    assert len(nested) < 300


def test_the_deepest_code_that_is_allowed_fits_under_a_long_chain_of_elif():
    chain = "if 0: pass\n" + "elif 0: pass\n" * 98
    card = compile_card(chain + "else: return " + "abs(" * 27 + "1" + ")" * 27, takes_one=False)
    assert card.run([]).solved


@pytest.mark.parametrize(
    ("code", "word"),
    [
        ("class Hand: pass", "class"),
        ("try: pass\nfinally: pass", "try"),
        ("raise n", "raise"),
        ("with n: pass", "with"),
        ("yield n", "yield"),
        ("async def f(): pass", "async"),
        ("@abs\ndef f(): pass", "@"),
        ("return n @ n", "@"),
        ("return 2j", "2j"),
        ("return b'red'", "b'red'"),
    ],
)
def test_python_that_cards_leave_out_is_named(code, word):
    error = refusal_of(f"n = 1\n{code}")
    assert (error.code, error.facts) == ("code_not_allowed", {"line": 2, "word": word})


@pytest.mark.parametrize("name", ["open", "eval", "exec", "input", "getattr", "globals", "id"])
def test_other_built_ins_are_refused_even_where_they_would_never_run(name):
    error = refusal_of(f"return True\n{name}()")
    assert error.facts["line"] == 2
    assert name in str(error)


@pytest.mark.parametrize("code", ["", "  \n", "# To do"])
def test_a_card_needs_some_code(code):
    assert refusal_of(code).code == "code_empty"


def test_a_case_that_matches_everything_must_come_last():
    error = refusal_of("match cards[0].colour:\n    case red: pass\n    case 'blue': pass")
    assert (error.code, error.facts["line"]) == ("code_case_order", 2)


@pytest.mark.parametrize("code", ["    n = 1\n    import math", "\ufeffn = 1\r\nimport math"])
def test_pasted_code_keeps_its_line_numbers(code):
    assert refusal_of(code).to_json() == {"code": "code_import", "facts": {"line": 2}}


def test_a_typo_is_refused_on_one_of_the_cards_lines_or_else_runs():
    rng = random.Random(2)
    refused = 0
    for _ in range(300):
        code = question(rng)
        at = rng.randrange(len(code))
        code = code[:at] + rng.choice(["", *"()[]:,.='\"\n\t x0"]) + code[at + 1 :]
        try:
            line = compile_card(code, takes_one=False).run(random_run(rng)).line
        except BadCode as error:
            refused += 1
            line = error.facts["line"]
            assert str(error).startswith(f"Line {line}: ")
        assert 1 <= line <= code.count("\n") + 1, code
    assert 100 < refused < 300
