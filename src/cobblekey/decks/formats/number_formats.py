"""What a spreadsheet shows for a value in a number format, with a point for the decimal mark."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

MAX_FORMAT = 255

_TOKEN = re.compile(
    r"""
    "(?P<quoted>[^"]*)" | \\(?P<escaped>.) | \[\$(?P<currency>[^\]-]*)[^\]]*\]
    | (?P<unseen> [_*]. | \[(?:black|blue|cyan|green|magenta|red|white|yellow|color\ ?\d+)\] )
    | (?P<number> general | @
        | (?:[#0?]+\\?\ )? [#0?]+/(?:[1-9]\d{0,3}|[#0?]{1,4})
        | [#0?]+(?:,[#0?]+)* (?:\.[#0?]*)? (?:e[+-][#0]+)? | \.[#0?]+ )
    | (?P<sign>[^\w\[,.]) | (?P<unknown>.)
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_SECTION = re.compile(r'(?:"[^"]*"|[\\_*].|[^;])*', re.DOTALL)
_MAX_SHOWN = 1e15
_WIDE = Context(prec=2 * MAX_FORMAT)


def general(number: float) -> str:
    """A spreadsheet keeps 15 digits, so that 0.1 + 0.2 shows as 0.3."""
    return f"{number:.15g}".upper()


def shown_number(number: float, number_format: str) -> str | None:
    """None for a format that is not understood: a condition, a scale, or digits in pieces."""
    sections = _sections(number_format)
    section = sections[0]
    sign = "-" if number < 0 else ""
    if number < 0 and len(sections) > 1 and "@" not in sections[1]:
        section, sign = sections[1], ""
    elif number == 0 and len(sections) > 2 and "@" not in sections[2]:
        section = sections[2]
    tokens = list(_TOKEN.finditer(section))
    kinds = [token.lastgroup for token in tokens]
    if "unknown" in kinds or kinds.count("number") > 1 or abs(number) >= _MAX_SHOWN:
        return None
    percents = sum(token["sign"] == "%" for token in tokens)
    if percents > 1:
        return None
    size = Decimal(general(abs(number))) * 100**percents
    pieces = [_digits(size, token[0]) if token["number"] else _literal(token) for token in tokens]
    return (sign + "".join(pieces).strip()) or None


def shown_text(text: str, number_format: str) -> str:
    """Text with whatever its format puts round it, as ``"Card "@`` does."""
    tokens = list(_TOKEN.finditer(_sections(number_format)[-1]))
    if [token["number"] for token in tokens if token["number"]] != ["@"]:
        return text
    return "".join(text if token["number"] else _literal(token) for token in tokens)


def _sections(number_format: str) -> list[str]:
    """The formats for positive numbers, negative ones, zero and text."""
    sections = []
    at = 0
    while at <= len(number_format):
        found = _SECTION.match(number_format, at)
        assert found, "the pattern matches empty text"
        sections.append(found[0])
        at = found.end() + 1
    return sections


def _literal(token: re.Match[str]) -> str:
    return token["quoted"] or token["escaped"] or token["currency"] or token["sign"] or ""


def _digits(size: Decimal, pattern: str) -> str:
    pattern = pattern.upper()
    if pattern in ("GENERAL", "@"):
        return general(float(size))
    if "/" in pattern:
        return _fraction(Fraction(size), pattern)
    if "E" in pattern:
        return _scientific(size, pattern)
    return _fixed(size, pattern)


def _fixed(size: Decimal, pattern: str) -> str:
    before, point, after = pattern.partition(".")
    places = Decimal(10) ** -len(after)
    whole, _, decimals = f"{size.quantize(places, ROUND_HALF_UP, _WIDE):f}".partition(".")
    if "," in before:
        whole = f"{int(whole):,}"
    whole = whole.lstrip("0").zfill(before.count("0"))
    return whole + point + decimals.rstrip("0").ljust(after.count("0"), "0")


def _scientific(size: Decimal, pattern: str) -> str:
    digits, _, power = pattern.partition("E")
    # With three places before the point, the exponent is a multiple of three.
    step = max(len(digits.partition(".")[0]), 1)
    exponent = size.adjusted() // step * step if size else 0
    if _fixed(size.scaleb(-exponent), digits) == _fixed(Decimal(10**step), digits):
        exponent += step
    sign = "-" if exponent < 0 else power[0].replace("-", "")
    return f"{_fixed(size.scaleb(-exponent), digits)}E{sign}{abs(exponent):0{len(power) - 1}}"


def _fraction(size: Fraction, pattern: str) -> str:
    above, _, below = pattern.partition("/")
    if below[0] in "#0?":
        size = size.limit_denominator(10 ** len(below) - 1)
        denominator = size.denominator
    else:
        denominator = int(below)
    numerator = int(size * denominator + Fraction(1, 2))
    if " " not in above:
        return f"{numerator}/{denominator}"
    whole, numerator = divmod(numerator, denominator)
    if not numerator:
        return str(whole)
    return f"{whole or ''} {numerator}/{denominator}".strip()
