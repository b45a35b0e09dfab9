"""Card families: Action Cards made from a template, with varied colours, numbers and signs.

Each file beside this one holds the families of one unit of the course. In a family's ``code``,
``$name`` is a slot that each of its ``cards`` fills. The same slots fill its title and face, which
are in ``locales/*/families.toml``. Stored progress names cards by id, and an id is a card's place
in its file, so new cards go at the end.
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from string import Template
from typing import NamedTuple

from cobblekey.cards.deck import ActionCardJson
from cobblekey.core.messages import DEFAULT_LANGUAGE, say

_FOLDER = Path(__file__).parent


class FamilyCard(NamedTuple):
    id: str
    unit: str
    family: str
    kind: str
    concept: str
    level: int
    points: int
    code: str
    slots: Mapping[str, str | int]

    def to_json(self, language: str = DEFAULT_LANGUAGE, copies: int = 1) -> ActionCardJson:
        """The card as an entry of a deck's ``actions``."""
        key = f"family.card.{self.family}"
        return {
            "id": self.id,
            "kind": self.kind,
            "points": self.points,
            "copies": copies,
            "title": say(f"{key}.title", self.slots, language),
            "face": say(f"{key}.face", self.slots, language).split("|"),
            "concept": self.concept,
            "level": self.level,
            "code": self.code,
        }


@cache
def family_cards() -> Mapping[str, FamilyCard]:
    """Every card of every unit, by id."""
    files = sorted(_FOLDER.glob("*.toml"))
    return {card.id: card for file in files for card in _read_unit(file)}


@cache
def extra_cards() -> Mapping[str, FamilyCard]:
    """The cards for class decks on concepts that no unit teaches, by id."""
    return {card.id: card for card in _read_unit(_FOLDER / "extra" / "extra.toml")}


def _read_unit(file: Path) -> list[FamilyCard]:
    unit = tomllib.loads(file.read_text(encoding="utf-8"))
    cards: list[FamilyCard] = []
    for family in unit["families"]:
        for slots in family["cards"]:
            cards.append(
                FamilyCard(
                    id=f"{unit['letter']}{len(cards) + 1}",
                    unit=file.stem,
                    family=family["name"],
                    kind=family["kind"],
                    concept=family["concept"],
                    level=family["level"],
                    points=slots["points"],
                    code=Template(family["code"]).substitute(slots).rstrip(),
                    slots=slots,
                )
            )
    return cards
