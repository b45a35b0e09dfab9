"""Undoing what word processors, phones and spreadsheets do to a card's code."""

import ast
import re
from collections.abc import Iterator
from textwrap import dedent

from cobblekey.cards.decision_tree import decision_tree_for
from cobblekey.cards.language import BadCode
from cobblekey.cards.language.source import MAX_CHARACTERS, parse, split_lines
from cobblekey.decks.values import INVISIBLE, UNUSUAL_SPACES

_DOUBLE = '"“”„«»'
_SINGLE = "'‘’‚"  # noqa: RUF001
_SIGNS = str.maketrans(
    {"–": "-", "—": "-", "−": "-", "×": "*", "≤": "<=", "≥": ">=", "≠": "!=", "\t": " "}  # noqa: RUF001
)
_LINE_END = re.compile("\r\n|[\r\v\x85\u2028\u2029]")
_INDENT = re.compile(r"^[ \t]+(?=\S)", re.MULTILINE)
_COLOR = re.compile(r"\.color\b")
_TAB_WIDTHS = (4, 8, 2)


def _literal_pattern(double: str, single: str) -> re.Pattern[str]:
    """Finds comments and strings, so that what is inside them is left alone."""
    strings = (rf"(?<!\\)[{marks}](?:[^{marks}\\\n]|\\.)*+[{marks}]" for marks in (double, single))
    return re.compile(rf"""(#.*|"{{3}}[\s\S]*?"{{3}}|'{{3}}[\s\S]*?'{{3}}|{"|".join(strings)})""")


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
            return _expand_tabs(candidate, takes_one).lstrip("\n")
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
        elif not part.startswith("#"):
            quote = '"' if part[0] in _DOUBLE else "'"
            inside = part[1:-1]
            if parts[index - 1].endswith(("f", "F")):
                inside = _COLOR.sub(".colour", inside)
            parts[index] = quote + inside + quote
    return "".join(parts).removeprefix("\n")


def _straighten_signs(code: str) -> str:
    """Indents are left for ``_expand_tabs``. They are the odd parts of the split."""
    parts = re.split(r"(\n[ \t]*)", code)
    parts[::2] = [_COLOR.sub(".colour", part.translate(_SIGNS)) for part in parts[::2]]
    return "".join(parts)


def _expand_tabs(text: str, takes_one: bool) -> str:
    """Where tabs and spaces are mixed, a tab is as wide as makes the code work."""
    indents = "".join(_INDENT.findall(text))
    mixed = "\t" in indents and " " in indents
    widths = _TAB_WIDTHS if mixed else _TAB_WIDTHS[:1]
    valid = []
    errors = []
    for width in widths:
        lines = (_expand_indent(line, width) for line in text.split("\n"))
        code = dedent("\n".join(lines))
        try:
            decision_tree_for(code, takes_one)
            valid.append(code)
        except BadCode as error:
            errors.append(error)
    if not valid:
        raise errors[0]
    if mixed and len({ast.dump(parse(split_lines(code), "cards")) for code in valid}) > 1:
        tabbed = (n for n, line in enumerate(text.split("\n"), 1) if re.match(r" *\t", line))
        raise BadCode("deck_mixed_indent", line=next(tabbed))
    return valid[0]


def _expand_indent(line: str, tab: int) -> str:
    rest = line.lstrip(" \t")
    return line[: len(line) - len(rest)].expandtabs(tab) + rest
