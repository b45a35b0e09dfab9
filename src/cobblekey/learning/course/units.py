"""The course's units, as ``units.toml`` lists them."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cobblekey.cards.families import FamilyCard, family_cards
from cobblekey.cards.hands import Cards
from cobblekey.core import validate


class Step(NamedTuple):
    """Some code to read. The child predicts its answer for each of ``runs``."""

    name: str
    kind: str
    code: str
    runs: tuple[Cards, ...]


class Unit(NamedTuple):
    """``number`` counts from 1. ``units.toml`` describes the other fields."""

    id: str
    number: int
    teaches: tuple[str, ...]
    concepts: tuple[str, ...]
    game: str
    rules: tuple[str, ...]
    asterisks: int
    steps: tuple[Step, ...]

    @property
    def cards(self) -> list[FamilyCard]:
        return [card for card in family_cards().values() if card.unit == self.id]


@cache
def units() -> Mapping[str, Unit]:
    """By id, in the order of the course."""
    course = tomllib.loads(Path(__file__).with_name("units.toml").read_text(encoding="utf-8"))
    return {
        unit["id"]: Unit(
            id=unit["id"],
            number=number,
            teaches=tuple(unit["teaches"]),
            concepts=tuple(unit["concepts"]),
            game=unit["game"],
            rules=tuple(unit["rules"]),
            asterisks=unit["asterisks"],
            steps=tuple(
                Step(step["name"], step["kind"], step["code"].rstrip(), _runs(step["runs"]))
                for step in unit["steps"]
            ),
        )
        for number, unit in enumerate(course["units"], 1)
    }


def find_unit(name: object) -> Unit:
    """Raises ``BadSetup`` if there is no unit with this id."""
    return units()[validate.choice(name, "unit", units())]


def _runs(written: list[str]) -> tuple[Cards, ...]:
    return tuple(tuple(run.split()) for run in written)
