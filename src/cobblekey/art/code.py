"""A card's code as highlighted HTML."""

from functools import lru_cache
from html import escape
from itertools import groupby
from operator import itemgetter

from pygments.lexers.python import PythonLexer
from pygments.token import STANDARD_TYPES

from cobblekey.cards.language import BadCode
from cobblekey.cards.language.terms import terms
from cobblekey.core.direction import has_right_to_left

# Blank lines are kept, so that line numbers agree with those in errors and traces.
_LEXER = PythonLexer(stripnl=False)

# A character, its highlighting class, and the start and name of the term that it is part of.
_Character = tuple[str, str, tuple[int, str] | None]


def code_lines(code: str) -> list[str]:
    """One escaped string a line, with Pygments' short class names on its spans.

    Each word and sign is inside a span whose ``data-term`` names its message under ``glossary``.
    """
    return list(_code_lines(code))


@lru_cache(256)
def _code_lines(code: str) -> tuple[str, ...]:
    places = _terms_by_place(code)
    lines: list[list[_Character]] = [[]]
    place = 0
    for kind, text in _LEXER.get_tokens(code):
        for character in text:
            if character == "\n":
                lines.append([])
            else:
                lines[-1].append((character, STANDARD_TYPES.get(kind, ""), places.get(place)))
            place += 1
    return tuple(map(_line, lines[:-1]))


def _terms_by_place(code: str) -> dict[int, tuple[int, str]]:
    try:
        found = terms(code)
    except BadCode:
        return {}
    return {place: (start, name) for start, end, name in found for place in range(start, end)}


def _line(characters: list[_Character]) -> str:
    html = ""
    for term, stretch in groupby(characters, itemgetter(2)):
        spans = "".join(
            _span(style, "".join(map(itemgetter(0), same)))
            for style, same in groupby(stretch, itemgetter(1))
        )
        html += f'<span data-term="{escape(term[1])}">{spans}</span>' if term else spans
    return html


def _span(style: str, text: str) -> str:
    """``dir`` keeps a right-to-left name from swapping places with the signs that follow it."""
    if not style or text.isspace():
        return escape(text)
    direction = ' dir="auto"' if has_right_to_left(text) else ""
    return f'<span{direction} class="{style}">{escape(text)}</span>'
