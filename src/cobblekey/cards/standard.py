"""The standard deck's file."""

import tomllib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cobblekey.cards.deck import DeckJson

STANDARD_ASTERISKS = 4


@cache
def standard_file() -> "DeckJson":
    """The deck as its file has it: one entry for a card, however many copies it has."""
    file = tomllib.loads(Path(__file__).with_name("standard.toml").read_text(encoding="utf-8"))
    file["numbers"].setdefault("counts", {})
    return {
        "format": file["format"],
        "name": file["name"],
        "numbers": file["numbers"],
        "actions": file["actions"],
    }
