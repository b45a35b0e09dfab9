"""A card's code as highlighted HTML."""

import re

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from cobblekey.core.direction import has_right_to_left

# Blank lines are kept, so that line numbers agree with those in errors and traces.
_LEXER = PythonLexer(stripnl=False)
_FORMATTER: "HtmlFormatter[str]" = HtmlFormatter(nowrap=True)
_SPAN = re.compile(r"<span( [^>]*>[^<]*)")


def code_lines(code: str) -> list[str]:
    """One escaped string a line, with Pygments' short class names on its spans."""
    html = highlight(code, _LEXER, _FORMATTER).removesuffix("\n")
    return _SPAN.sub(_isolated, html).split("\n")


def _isolated(span: re.Match[str]) -> str:
    """``dir`` keeps a right-to-left name from swapping places with the signs that follow it."""
    return f'<span dir="auto"{span[1]}' if has_right_to_left(span[1]) else span[0]
