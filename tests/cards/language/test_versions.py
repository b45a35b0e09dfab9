"""Cards keep to Python 3.11 on every Python. Each expected value here is what 3.11 gives."""

import ast
import hashlib
import random
import sys
import unicodedata
import warnings

import pytest

from cobblekey.cards.language import BadCode, characters, compile_card, parser
from cobblekey.cards.language.machine import RunError
from cobblekey.cards.numbers import Face
from tests.cards.language.cpython import in_language

RUN = [Face(3, "red")]
on_python_3_11 = pytest.mark.skipif(sys.version_info >= (3, 12), reason="3.11 is the reference")


def result_of(code):
    verdict, value = in_language(compile_card(code, takes_one=False), RUN)
    return verdict.error or value


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("return {**{c.value: 1} for c in cards}", "syntax"),
        ("return [*[c] for c in cards]", "syntax"),
        ("return sum(*[1] for c in cards)", "syntax"),
        ("match 3:\n    case +3: return True", "syntax"),
        ("match {}:\n    case {+3: 1}: return True", "syntax"),
        ("return [i := 1 for cards[i] in [1]]", "syntax"),
        ("return t'red'", "syntax"),
        ("lazy import math", "syntax"),
        ("type Hand = list", "syntax"),
        ("def first[T](): pass", "syntax"),
        ('return f"{cards[0].colour == "red"}"', "syntax"),
        ('return f"{1!r }"', "syntax"),
        ('return f"{1:{2:{3}}}"', "syntax"),
        ("return f\"{'\\n'}\"", "syntax"),
        ('return "\\N{EM}"', "syntax"),
        ('return "\\N{SHAKING FACE}"', "syntax"),
        ('return "\U0001fae8"', "character"),
        ("\U0001e030 = 1", "character"),
        ("a\u30fbb = 1", "character"),
        ('return f"{a\u200db}"', "character"),
    ],
)
def test_what_only_a_later_python_reads_is_refused(code, reason):
    with pytest.raises(BadCode) as caught:
        compile_card(code, takes_one=False)
    assert caught.value.to_json()["code"] == f"code_{reason}"
    assert caught.value.facts["line"] == 1 + code.count("\n")


@pytest.mark.parametrize(
    ("code", "result"),
    [
        ('return format(1.5, ".4_f")', "value"),
        ('return f"{1.5:.,f}"', "value"),
        ('return format(1234.5, ".>10_.1f")', "...1_234.5"),
        ('return "{.value}".format(cards[0])', "unsupported"),
        ('return "{0.value}{}".format(cards[0])', "3Card(value=3, colour='red')"),
        ('return "{0}{}".format(1)', "value"),
        ("return cards[0].value.is_integer()", "method"),
        ('return "a".splitlines("yes")', "type"),
        ("n: (m := 1) = 2\nreturn n", 2),
        ('return "a" f"{1 + 1 = }" rf"\\n{2:\\>2}"', "a1 + 1 = 2\\n\\2"),
        ('return f"{n for n in []}"', "unsupported"),
        ('return "ƛɤ".upper(), "ʕ".islower(), "ʕa".title()', ("ƛɤ", True, "ʕa")),
        ('return repr("\u2427"), "%r" % "\u2427"', ("'\\u2427'",) * 2),
        ('return f"{[chr(0x2427)]}"', "['\\u2427']"),
        ('return "京".isnumeric()', "unsupported"),
        ("return chr(0x4E00)", "unsupported"),
        ('return "%c" % 0x4E00', "unsupported"),
        ("return 1  # \U0001fae8", 1),
    ],
)
def test_what_a_later_python_does_differently_is_done_as_in_3_11(code, result):
    assert result_of(code) == result


@pytest.mark.parametrize("name", ["tổng", "合計", "합계", "مجموع", "סכום", "योग१", "ผลรวม", "℘"])
def test_a_name_and_a_text_may_be_in_any_script(name):
    code = f'{name} = "{name}"\nreturn f"{{{name}=}}", {name}.upper(), "%s" % {name}'
    assert result_of(code) == (f"{name}={name!r}", name.upper(), name)


def test_two_spellings_of_a_name_are_one_name():
    assert result_of("to\u0302\u0309ng = 2\n\ufb01n = 3\nreturn t\u1ed5ng * fin") == 6


@on_python_3_11
def test_the_table_of_characters_is_that_of_python_3_11():
    for character in map(chr, range(sys.maxunicode + 1)):
        is_assigned = unicodedata.category(character) not in ("Cn", "Co", "Cs")
        assert characters.is_assigned(character) is is_assigned


def answers_about(character):
    yield characters.escape_unassigned(repr(character))
    if not characters.unknown_in_code(character):
        yield character.isidentifier(), f"a{character}".isidentifier()
        yield unicodedata.normalize("NFKC", character)
    yield character.isalpha(), character.isdigit(), character.isdecimal(), character.isspace()
    for name in ("isnumeric", "islower", "isupper", "upper", "casefold"):
        yield characters.text_method(character, name)()
    yield characters.text_method(f"{character}a{character}Σ{character}", "title")()


def test_every_character_that_a_card_may_hold_behaves_as_in_unicode_14():
    """If a new Python fails this, add the characters that it changed to characters.py."""
    digest = hashlib.sha256()
    for character in map(chr, range(0x20000)):
        if not characters.unknown_in_text(character):
            try:
                digest.update(ascii(list(answers_about(character))).encode())
            except RunError:
                digest.update(b"unsupported")
    assert digest.hexdigest()[:16] == "7ced14a2bf055703"


def tree_or_none(parse, text):
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.dump(parse(text))
    except SyntaxError:
        return None


@on_python_3_11
def test_f_strings_are_read_as_python_3_11_reads_them():
    pieces = [*"{}{}n=!r: '\"\\#()[]*,é\n", "{n}", "{n!r}", "{n:", "{n=}", "!=", "\\N{EN DASH}"]
    rng = random.Random(1)
    read = 0
    for _ in range(3000):
        quote = rng.choice(['"', "'", '"""'])
        body = "".join(rng.choices(pieces, k=rng.randint(1, 5)))
        text = f"{rng.choice(['f', 'rf', 'n, F'])}{quote}{body}{quote} 'é'\n"
        expected = tree_or_none(ast.parse, text)
        assert tree_or_none(parser.parse_module, text) == expected, text
        read += expected is not None
    assert read > 500
