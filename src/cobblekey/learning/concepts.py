"""The programming concepts that the standard Action Cards and the card families teach."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache

from cobblekey.cards.deck import KINDS
from cobblekey.core.messages import languages, say

CONCEPTS = (
    "equals",
    "comparisons",
    "variables",
    "remainders",
    "if-else",
    "and-or",
    "strings",
    "match",
    "patterns",
    "for-loops",
    "totals",
    "while-loops",
    "lists",
    "indexes",
    "tuples",
    "dicts",
    "sets",
    "functions",
    "recursion",
)
"""In the order of a first course. Each has its words in ``concepts.toml``."""


def named_concept(typed: str) -> str:
    """The concept that has this id, or this name in any language. Other text is left as it is."""
    return _concepts_by_key().get(concept_key(typed), typed)


def concept_key(typed: str) -> str:
    """The same for spellings that differ only in letter case, spaces and hyphens."""
    return re.sub(r"[\s,_-]+", " ", unicodedata.normalize("NFKC", typed).casefold()).strip()


@cache
def _concepts_by_key() -> Mapping[str, str]:
    """A card with no concept counts under its kind, so those names are taken too."""
    messages = {kind: f"kind.{kind}" for kind in KINDS}
    messages |= {concept: f"concept.{concept}.name" for concept in CONCEPTS}
    return {
        concept_key(name): concept
        for concept, message in messages.items()
        for name in (concept, *(say(message, {}, language) for language in languages()))
    }
