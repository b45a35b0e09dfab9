"""A card's code as highlighted HTML."""

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

# Blank lines are kept, so that line numbers agree with those in errors and traces.
_LEXER = PythonLexer(stripnl=False)
_FORMATTER: "HtmlFormatter[str]" = HtmlFormatter(nowrap=True)


def code_lines(code: str) -> list[str]:
    """One escaped string a line, with Pygments' short class names on its spans."""
    return highlight(code, _LEXER, _FORMATTER).removesuffix("\n").split("\n")
