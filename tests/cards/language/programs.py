"""Random card code, written from grammar.txt. Plain Python, so that any interpreter can run it."""

import random
import re
from functools import cache
from pathlib import Path
from textwrap import indent

from cobblekey.cards.language import BadCode, compile_card
from cobblekey.cards.language.built_ins import BUILT_INS
from cobblekey.cards.language.methods import METHOD_NAMES
from cobblekey.cards.numbers import FACES

OPENING = """\
c, n, m, x, s = cards[0], 2, 5, 0.5, "red hen"
xs, t, d, g = [4, 0, 7, 4], (3, 1), {0: 2, 1: 0, 3: 3}, {0, 2, 3}
grid, it, out = [[1, 2], [3, 4]], iter(range(5)), []
f = lambda n, m=1: n * 2 - m
"""
VARIABLES = "c, n, m, x, s, xs, t, d, g, grid, out, cards"

_HOLE = re.compile(r"\$([a-z]+)")
_EXPRESSIONS = {"int", "float", "bool", "str", "list", "tuple", "dict", "set", "lazy", "cards"}
_OWNERS = {"s": str, "xs": list, "t": tuple, "d": dict, "g": set, "n": int, "x": float}


@cache
def _rules():
    """For each rule, the choices that end the recursion, and all its choices."""
    text = Path(__file__).with_name("grammar.txt").read_text(encoding="utf-8")
    text = re.sub(r"(?m)^#.*\n", "", text).replace("\n    ;;", " ;;")
    lines = {}
    for section in text.strip().split("\n\n"):
        name, *rows = section.split("\n")
        lines[name.strip("[]")] = [row.split(" ;; ") for row in rows]
    methods = sorted(METHOD_NAMES)
    owned = [f"{at}.{name}" for at in _OWNERS for name in methods if hasattr(_OWNERS[at], name)]
    # Only later Pythons have this one, and the cards written must be the same on all.
    owned = [method for method in owned if method != "n.is_integer"]
    lines |= {"builtin": [sorted(BUILT_INS)], "method": [methods], "bound": [owned]}
    return {name: (rows[0], [each for row in rows for each in row]) for name, rows in lines.items()}


def write(rng, rule, depth):
    if rule in _EXPRESSIONS and depth > 0 and rng.randrange(100) == 99:
        rule = "any"  # Now and then the wrong sort of value, as a beginner would give.
    choice = rng.choice(_rules()[rule][depth > 0])
    below = depth if rule == "any" else depth - 1
    text = _HOLE.sub(lambda hole: write(rng, hole[1], below), choice)
    return f"({text})" if rule in _EXPRESSIONS and not text.isidentifier() else text


def _block(rng, depth, in_loop, most=2):
    return "\n".join(statement(rng, depth, in_loop) for _ in range(rng.randint(1, most)))


def statement(rng, depth, in_loop):
    lines = []
    for line in rng.choice(_rules()["statement"][depth > 0]).split(r"\n"):
        code = line.lstrip(">")
        if code in ("$block", "$loop", "$body"):
            looping = code == "$loop" or (code == "$block" and in_loop)
            text = _block(rng, depth - 1, looping)
        elif code == "$leave":
            text = rng.choice(["break", "continue"] if in_loop else ["return", "return out"])
        else:
            text = _HOLE.sub(lambda hole: write(rng, hole[1], rng.randint(1, 3)), code)
        lines.append(indent(text, "    " * (len(line) - len(code))))
    return "\n".join(lines)


def program(rng):
    """Code that returns all its variables, so that any wrong step shows in the result."""
    return f"{OPENING}{_block(rng, 2, False, most=3)}\nreturn {VARIABLES}"


def question(rng):
    """Code whose verdict turns on the cards."""
    return f"{OPENING}{_block(rng, 2, False)}\nreturn {write(rng, 'bool', 3)}"


def misuse(rng):
    return f"{OPENING}return {write(rng, 'misuse', 1)}, {VARIABLES}"


def random_run(rng):
    """One to four cards, drawn from few enough that twins are common."""
    few = [rng.choice(list(FACES.values())) for _ in range(4)]
    return [rng.choice(few) for _ in range(rng.randint(1, 4))]


def accepted(code):
    try:
        return compile_card(code, takes_one=False)
    except BadCode:
        return None


@cache
def corpus(writer, count, seed=0):
    """The accepted programs among so many, each with a run."""
    rng = random.Random(seed)
    written = [(accepted(writer(rng)), random_run(rng)) for _ in range(count)]
    return [(card, run) for card, run in written if card]
