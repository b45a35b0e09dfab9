"""Builds a rules page from the outline in ``rulebook.toml`` and the words in the catalogue."""

import re
import tomllib
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple, cast

from markupsafe import Markup, escape
from typing_extensions import TypedDict

from cobblekey.core.messages import say
from cobblekey.server.pages.examples import Example, example

_PASSAGE_KINDS = ("ruling", "change", "step", "item", "picture", "table")


class Outline(TypedDict):
    pages: dict[str, list[str]]
    """The sections of each game's page."""
    sections: dict[str, list[str]]
    """The passages of each section."""


class Passage(NamedTuple):
    words: Markup
    example: Example | None


class Section(NamedTuple):
    name: str
    title: str
    blocks: list[tuple[str, list[Passage]]]
    """Neighbouring passages of one kind, with that kind."""


@cache
def outline() -> Outline:
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    return cast(Outline, tomllib.loads(text))


def has_rules_page(game: str) -> bool:
    return game in outline()["pages"]


@cache
def sections(game: str, language: str) -> list[Section]:
    return [_section(name, language) for name in outline()["pages"][game]]


def _section(section: str, language: str) -> Section:
    blocks = [
        (kind, [_passage(section, name, language) for name in names])
        for kind, names in groupby(outline()["sections"][section], _kind)
    ]
    return Section(section, say(f"rulebook.{section}.title", language=language), blocks)


def _passage(section: str, name: str, language: str) -> Passage:
    words = marked_up(say(f"rulebook.{section}.{name}", language=language))
    if _kind(name) == "picture":
        return Passage(words, example(name.removeprefix("picture_"), language))
    return Passage(words, None)


def _kind(name: str) -> str:
    prefix = name.partition("_")[0]
    return prefix if prefix in _PASSAGE_KINDS else "text"


def marked_up(words: str) -> Markup:
    """Escaped HTML, with ``**a new term**`` in bold and a name in backticks as code."""
    bold = re.sub(r"\*\*(.+?)\*\*", r"<strong>\1</strong>", str(escape(words)))
    return Markup(re.sub(r"`(.+?)`", r"<code>\1</code>", bold))
