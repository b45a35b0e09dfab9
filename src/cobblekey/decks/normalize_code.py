"""Undoing what word processors, keyboards and spreadsheets do to a card's code."""

import ast
import re
from collections.abc import Iterator
from itertools import product
from textwrap import dedent

from cobblekey.cards.decision_tree import decision_tree_for
from cobblekey.cards.language import BadCode
from cobblekey.cards.language.source import MAX_CHARACTERS, parse, split_lines
from cobblekey.decks.keyboards import (
    WIDE_DOUBLE_QUOTE,
    WIDE_HASH,
    WIDE_SINGLE_QUOTE,
    WIDE_SPACE,
    ascii_signs,
)
from cobblekey.decks.values import INVISIBLE, UNUSUAL_SPACES

_DOUBLE = '"“”„«»' + WIDE_DOUBLE_QUOTE
_SINGLE = "'‘’‚" + WIDE_SINGLE_QUOTE  # noqa: RUF001
_SIGNS = str.maketrans(
    {"–": "-", "—": "-", "−": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="}  # noqa: RUF001
    | {"≦": "<=", "≧": ">=", "\t": " ", WIDE_SPACE: " "}
)
_LINE_END = re.compile("\r\n|[\r\v\x85\u2028\u2029]")
_INDENT = re.compile(rf"^[ \t{WIDE_SPACE}]+(?=\S)", re.MULTILINE)
_COLOR = re.compile(r"\.color\b")
_TAB_WIDTHS = (4, 8, 2)
_WIDE_SPACE_WIDTHS = (1, 2, 4)


def _literal_pattern(double: str, single: str) -> re.Pattern[str]:
    """Finds comments and strings, so that what is inside them is left alone."""
    strings = (rf"(?<!\\)[{marks}](?:[^{marks}\\\n]|\\.)*+[{marks}]" for marks in (double, single))
    long_strings = (rf"{quote * 3}[\s\S]*?{quote * 3}" for quote in "\"'")
    return re.compile(f"([#{WIDE_HASH}].*|{'|'.join([*long_strings, *strings])})")


_ANY_QUOTES = _literal_pattern(_DOUBLE, _SINGLE)
_STRAIGHT_QUOTES = _literal_pattern('"', "'")


def normalize_code(typed: str, takes_one: bool) -> str:
    """The code as it was meant. Raises ``BadCode``, with a line of the code as it was typed."""
    if len(typed) > 2 * MAX_CHARACTERS:
        # This raises the language's own error for long code, before any slow work.
        split_lines(typed)
    text = INVISIBLE.sub("", UNUSUAL_SPACES.sub(" ", _LINE_END.sub("\n", typed)))
    text = "\n".join(line.rstrip() for line in text.split("\n")).rstrip()
    errors = []
    for candidate in dict.fromkeys(_candidates(text)):
        try:
            return _expand_indents(candidate, takes_one).lstrip("\n")
        except BadCode as error:
            errors.append(error)
    raise errors[0]


def _candidates(text: str) -> Iterator[str]:
    """What the text may have meant, the likeliest first."""
    for literals in (_ANY_QUOTES, _STRAIGHT_QUOTES):
        yield _straighten(text, literals)
    if "\n" not in text and "\\n" in text:
        # Some exports write a line break as a backslash and an n.
        yield _straighten(text.replace("\\n", "\n").replace("\\t", "\t").rstrip(), _ANY_QUOTES)


def _straighten(text: str, literals: re.Pattern[str]) -> str:
    # Even parts are code, and odd parts are comments and strings. The line break in front makes
    # the first line's indent look like any other.
    parts = literals.split("\n" + text)
    for index, part in enumerate(parts):
        if index % 2 == 0:
            parts[index] = _straighten_signs(part)
        elif part[0] in ("#", WIDE_HASH):
            parts[index] = f"#{part[1:]}"
        else:
            quote = '"' if part[0] in _DOUBLE else "'"
            inside = part[1:-1]
            if parts[index - 1].endswith(("f", "F")):
                inside = _COLOR.sub(".colour", inside)
            parts[index] = quote + inside + quote
    return "".join(parts).removeprefix("\n")


def _straighten_signs(code: str) -> str:
    """Indents are left for ``_expand_indents``. They are the odd parts of the split."""
    parts = re.split(rf"(\n[ \t{WIDE_SPACE}]*)", code)
    parts[::2] = [_COLOR.sub(".colour", ascii_signs(part.translate(_SIGNS))) for part in parts[::2]]
    return "".join(parts)


def _expand_indents(text: str, takes_one: bool) -> str:
    """Where kinds of space are mixed, a tab or a wide space is as wide as makes the code work."""
    kinds = set("".join(_INDENT.findall(text)))
    mixed = len(kinds) > 1
    tabs = _TAB_WIDTHS if mixed and "\t" in kinds else _TAB_WIDTHS[:1]
    wides = _WIDE_SPACE_WIDTHS if mixed and WIDE_SPACE in kinds else _WIDE_SPACE_WIDTHS[:1]
    valid = []
    errors = []
    for tab, wide in product(tabs, wides):
        lines = (_expand_indent(line, tab, wide) for line in text.split("\n"))
        code = dedent("\n".join(lines))
        try:
            decision_tree_for(code, takes_one)
            valid.append(code)
        except BadCode as error:
            errors.append(error)
    if not valid:
        raise errors[0]
    if mixed and len({ast.dump(parse(split_lines(code), "cards")) for code in valid}) > 1:
        uneven = re.compile(rf" *[\t{WIDE_SPACE}]")
        line = next(n for n, line in enumerate(text.split("\n"), 1) if uneven.match(line))
        raise BadCode("deck_mixed_indent" if "\t" in kinds else "deck_wide_indent", line=line)
    return valid[0]


def _expand_indent(line: str, tab: int, wide: int) -> str:
    rest = line.lstrip(f" \t{WIDE_SPACE}")
    return line[: len(line) - len(rest)].replace(WIDE_SPACE, " " * wide).expandtabs(tab) + rest
