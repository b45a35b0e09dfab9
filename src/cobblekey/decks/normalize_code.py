"""Undoing what word processors, phones and spreadsheets do to a card's code."""

import ast
import re
from collections.abc import Iterator
from textwrap import dedent

from cobblekey.cards.decision_tree import decision_tree_for
from cobblekey.cards.language import BadCode
from cobblekey.cards.language.source import MAX_CHARACTERS, parse, split_lines
from cobblekey.decks.values import ODD_SPACES, UNSEEN

_DOUBLE, _SINGLE = '"“”„«»', "'‘’‚"  # noqa: RUF001
_SIGNS = str.maketrans(
    {"–": "-", "—": "-", "−": "-", "×": "*", "≤": "<=", "≥": ">=", "≠": "!=", "\t": " "}  # noqa: RUF001
)
_LINE_END = re.compile("\r\n|[\r\v\x85\u2028\u2029]")
_INDENT = re.compile(r"^[ \t]+(?=\S)", re.MULTILINE)
_COLOR = re.compile(r"\.color\b")
_TAB_WIDTHS = (4, 8, 2)


def _pieces(double: str, single: str) -> re.Pattern[str]:
    """Finds comments and strings, so that what is inside them is left alone."""
    strings = (rf"(?<!\\)[{marks}](?:[^{marks}\\\n]|\\.)*+[{marks}]" for marks in (double, single))
    return re.compile(rf"""(#.*|"{{3}}[\s\S]*?"{{3}}|'{{3}}[\s\S]*?'{{3}}|{"|".join(strings)})""")


_ANY_QUOTES, _STRAIGHT_QUOTES = _pieces(_DOUBLE, _SINGLE), _pieces('"', "'")


def tidy_code(typed: str, takes_one: bool) -> str:
    """The code as it was meant. Raises ``BadCode``, with a line of the code as it was typed."""
    if len(typed) > 2 * MAX_CHARACTERS:
        split_lines(typed)
    text = UNSEEN.sub("", ODD_SPACES.sub(" ", _LINE_END.sub("\n", typed)))
    text = "\n".join(line.rstrip() for line in text.split("\n")).rstrip()
    first = None
    for reading in dict.fromkeys(_readings(text)):
        try:
            return _with_tabs_settled(reading, takes_one).lstrip("\n")
        except BadCode as refusal:
            first = first or refusal
    assert first
    raise first


def _readings(text: str) -> Iterator[str]:
    for pieces in (_ANY_QUOTES, _STRAIGHT_QUOTES):
        yield _straightened(text, pieces)
    if "\n" not in text and "\\n" in text:
        # Some exports write a line break as a backslash and an n.
        yield _straightened(text.replace("\\n", "\n").replace("\\t", "\t").rstrip(), _ANY_QUOTES)


def _straightened(text: str, pieces: re.Pattern[str]) -> str:
    parts = pieces.split(text)
    for at, part in enumerate(parts):
        if at % 2 == 0:
            # Tabs that indent are settled later.
            runs = re.split(r"(\n[ \t]*)", part if at else "\n" + part)
            runs[::2] = [_COLOR.sub(".colour", run.translate(_SIGNS)) for run in runs[::2]]
            parts[at] = "".join(runs)[0 if at else 1 :]
        elif part[0] != "#":
            quote = '"' if part[0] in _DOUBLE else "'"
            inside = part[1:-1]
            if parts[at - 1].endswith(("f", "F")):
                inside = _COLOR.sub(".colour", inside)
            parts[at] = quote + inside + quote
    return "".join(parts)


def _with_tabs_settled(text: str, takes_one: bool) -> str:
    """Where tabs and spaces are mixed, a tab is as wide as makes the code work."""
    indents = "".join(_INDENT.findall(text))
    mixed = "\t" in indents and " " in indents
    working, refusals = [], []
    for width in _TAB_WIDTHS if mixed else _TAB_WIDTHS[:1]:
        lines = (_indented(line, width) for line in text.split("\n"))
        code = dedent("\n".join(lines))
        try:
            decision_tree_for(code, takes_one)
            working.append(code)
        except BadCode as refusal:
            refusals.append(refusal)
    if not working:
        raise refusals[0]
    if mixed and len({ast.dump(parse(split_lines(code), "cards")) for code in working}) > 1:
        tabbed = (n for n, line in enumerate(text.split("\n"), 1) if re.match(r" *\t", line))
        raise BadCode("deck_mixed_indent", line=next(tabbed))
    return working[0]


def _indented(line: str, tab: int) -> str:
    rest = line.lstrip(" \t")
    return line[: len(line) - len(rest)].expandtabs(tab) + rest
