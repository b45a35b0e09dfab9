"""Every word and sign that a card may use has its sentence, in every language."""

import ast
import html
import keyword
import re
import token

import pytest

from cobblekey.art import code_lines
from cobblekey.cards.language import allow_list, compile_card
from cobblekey.cards.language.built_ins import BUILT_INS
from cobblekey.cards.language.methods import METHOD_NAMES
from cobblekey.cards.language.terms import terms
from cobblekey.core.messages import catalogue
from tests.cards.language.programs import corpus, program

UPDATES = ["+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^"]
EVERYTHING = "\n".join(
    [
        """\
n: int = 0  # a note
def f(a, /, b: int = 1, *more, **named) -> int:
    nonlocal n
    ...
g = lambda x: x; del g
for _ in cards[1:]:
    if not n and n or n is None or n is not True:
        break
    elif n in [1] or n not in (2, 3):
        continue
    else:
        pass
else:
    assert n == 1 != 2 < 3 <= 4 > 5 >= \\
        6
while (m := False):
    f(*cards, b=-1, **{"a": +1})
match cards:
    case [1 | 2 as one, *_] if one:
        pass
    case {"a": None} | int():
        pass
every = ({c.value for c in cards if c}, {c: 1 for c in cards}, [c.colour for c in cards], {~n})
lazy = (f"{n}" if n else "" for card in cards)""",
        *[f"n {sign}= n {sign} 1" for sign in UPDATES],
        "return n",
    ]
)
REFUSED = {
    *["async", "await", "class", "except", "finally", "from", "global", "import", "raise", "try"],
    *["with", "yield", "@", "@="],
    # Later Pythons list these.
    *["!", "lazy", "type"],
}


def named(code):
    return [(code[start:end], name) for start, end, name in terms(code)]


def test_the_sample_holds_all_the_syntax_keywords_and_signs_that_cards_accept():
    tree = compile_card(EVERYTHING, takes_one=False).tree
    assert {type(node).__name__ for node in ast.walk(tree)} == allow_list._ALLOWED
    pythons = {*keyword.kwlist, *keyword.softkwlist, *token.EXACT_TOKEN_TYPES}
    assert pythons - REFUSED - {text for text, _ in named(EVERYTHING)} == set()


def test_every_term_has_a_sentence_and_every_sentence_a_term():
    more = ["card", *BUILT_INS, *[f"card.{method}" for method in METHOD_NAMES]]
    used = {name for code in [EVERYTHING, *more] for _, name in named(code)}
    sentences = {key.partition(".")[2] for key in catalogue() if key.startswith("glossary.")}
    # The page writes the ``def solves`` line.
    assert used | {"solves"} == sentences


@pytest.mark.parametrize(
    ("code", "text", "names"),
    [
        ("for c in cards:\n    n = c in cards", "in", ["in_loop", "in"]),
        ("n = c not in [c for c in cards]", "in", ["not_in", "in_loop"]),
        ("def f(a=1):\n    b = f(a=2)", "=", ["default", "assign", "named_argument"]),
        ("n = [cards[0], [c for c in cards]]", "]", ["index", "comprehension", "list"]),
        ("if cards[1:]:\n    n: int = {1: 2}", ":", ["slice", "block", "hint", "pair"]),
        ("match 1 | 2:\n    case 1 | 2:\n        pass", "|", ["bit_or", "alternatives"]),
        ("for _ in cards:\n    match 1:\n        case _: pass", "_", ["unused", "wildcard"]),
        ("n = (1, (2 + 3) * sum(c for c in cards))", "(", ["tuple", "group", "call"]),
        ("match = 1\nmatch match:\n    case 1: pass", "match", ["variable", "match", "variable"]),
        ("é = 'é' - 1\nn = -é", "-", ["minus", "negative"]),
        ("sum = 0\nreturn sum", "sum", ["variable", "variable"]),
        ("def f(n):\n    return n", "n", ["parameter", "parameter"]),
    ],
)
def test_the_uses_of_one_sign_are_told_apart(code, text, names):
    assert [name for written, name in named(code) if written == text] == names


def test_random_cards_are_marked_up_whole_and_unchanged():
    for card, _ in corpus(program, 80):
        markup = "\n".join(code_lines(card.code))
        assert html.unescape(re.sub("<[^>]*>", "", markup)) == card.code
        marked = re.findall(r'data-term="([^"]*)"', markup)
        assert all(f"glossary.{name}" in catalogue() for name in marked), card.code
        covered = "".join(text for text, _ in named(card.code))
        assert "".join(covered.split()) == "".join(card.code.split())
