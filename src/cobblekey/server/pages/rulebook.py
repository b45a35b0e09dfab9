"""A rules page, put together from the catalogue.

A section is the messages under ``rulebook.<section>``, in the order of the English file. How a
message's name begins says what it is: ``ruling_``, ``step_`` (numbered), ``item_`` (bulleted) or
``picture_`` (the caption of the example with the rest of that name). Any other is a paragraph.
"""

import re
from functools import cache
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup, escape

from cobblekey.core.messages import catalogue, say
from cobblekey.server.pages.examples import Example, example

SECTIONS = {
    "cobble": "cobble_aim cards solving dealing runs kickoff laying other_turns scoring "
    "asterisks challenges cobble_end",
    "league": "league_aim cards solving league_setup league_turn league_example silence "
    "challenges league_end",
    "codinca": "codinca_aim tiles keys codinca_turn spirits claiming no_reverse codinca_end",
}
_KINDS = ("ruling", "step", "item", "picture")


class Passage(NamedTuple):
    words: Markup
    example: Example | None


class Section(NamedTuple):
    name: str
    title: str
    blocks: list[tuple[str, list[Passage]]]
    """Neighbouring passages of one kind, with that kind."""


@cache
def sections(game: str, language: str) -> list[Section]:
    return [_section(name, language) for name in SECTIONS[game].split()]


def _section(section: str, language: str) -> Section:
    prefix = f"rulebook.{section}."
    names = [key.removeprefix(prefix) for key in catalogue() if key.startswith(prefix)]
    names.remove("title")

    def passage(name: str) -> Passage:
        kind, _, rest = name.partition("_")
        words = marked_up(say(prefix + name, language=language))
        return Passage(words, example(rest, language) if kind == "picture" else None)

    blocks = [(kind, [passage(name) for name in run]) for kind, run in groupby(names, _kind)]
    return Section(section, say(prefix + "title", language=language), blocks)


def _kind(name: str) -> str:
    kind = name.partition("_")[0]
    return kind if kind in _KINDS else "text"


def marked_up(words: str) -> Markup:
    """Escaped, with ``**a new term**`` in bold and a name in backticks as code."""
    bold = re.sub(r"\*\*(.+?)\*\*", r"<strong>\1</strong>", str(escape(words)))
    return Markup(re.sub(r"`(.+?)`", r"<code>\1</code>", bold))
