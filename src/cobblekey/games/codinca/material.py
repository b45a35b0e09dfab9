"""Codinca's material and its schema: the starting layout, the Key Cards and the Traps.

``decks/codinca.py`` tidies what people type, and then calls the same checks as ``read_material``.
"""

import re
import tomllib
from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from typing_extensions import TypedDict

from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.games.codinca.actions import Pattern
from cobblekey.games.codinca.board import read_board, read_rows, write_board
from cobblekey.games.codinca.keys import GROUPS, arrangements, group_of, in_order, read_faces

MAX_TRAPS = 200
CARD_ID = re.compile(r"[A-Z][A-Za-z0-9]{0,15}")


class CodincaDataJson(TypedDict):
    """The layout's rows, each group's Key Cards, and each Trap's rows by its id."""

    layout: list[str]
    keys: dict[str, list[str]]
    traps: dict[str, list[str]]


DATA_FIELDS = tuple(CodincaDataJson.__annotations__)


class Material(NamedTuple):
    """``traps`` holds the pattern printed on each of ``cards``."""

    layout: int
    keys: tuple[str, ...]
    cards: tuple[str, ...]
    traps: tuple[Pattern, ...]

    def to_json(self) -> CodincaDataJson:
        return {
            "layout": write_board(self.layout),
            "keys": {
                group: [key[-4:] for key in self.keys if group_of(key) == group] for group in GROUPS
            },
            "traps": write_traps(self.cards, self.traps),
        }


@cache
def standard() -> Material:
    text = Path(__file__).with_name("standard.toml").read_text(encoding="utf-8")
    return read_material(tomllib.loads(text))


@lru_cache(maxsize=16)
def matches(keys: tuple[str, ...]) -> Mapping[int, str]:
    """A lookup from an arrangement of four tiles to the key that it matches."""
    return {arrangement: key for key in keys for arrangement in arrangements(key)}


def read_material(source: object) -> Material:
    """The material in a mapping shaped like ``CodincaDataJson``. Raises ``BadSetup``."""
    data = validate.mapping(source, "data", only=DATA_FIELDS)
    layout = read_board(data.get("layout"), "layout")
    keys = _read_keys(data.get("keys"))
    traps = read_traps(data.get("traps"))
    return Material(layout, keys, tuple(traps), tuple(traps.values()))


def _read_keys(value: object) -> tuple[str, ...]:
    groups = validate.mapping(value, "keys", only=GROUPS)
    keys: list[str] = []
    for group in GROUPS:
        field = f"keys.{group}"
        accepted: list[str] = []
        for written in validate.items(groups.get(group), field):
            faces = read_faces(written, field)
            check_key_is_new(group, faces, accepted)
            accepted.append(faces)
        keys += [f"{group}:{faces}" for faces in accepted]
    return in_order(keys)


def check_key_is_new(group: str, faces: str, earlier: Collection[str]) -> None:
    """Refuse a key that matches the same arrangements as an earlier one of its group."""
    for other in dict.fromkeys(earlier):
        if arrangements(f"{group}:{other}") == arrangements(f"{group}:{faces}"):
            raise BadSetup("codinca_same_key", field=f"keys.{group}", first=other, second=faces)


def check_trap_ids(cards: Collection[str]) -> None:
    if len(cards) > MAX_TRAPS:
        raise BadSetup("too_long", field="traps", limit=MAX_TRAPS)
    seen: set[str] = set()
    for card in cards:
        if not CARD_ID.fullmatch(card):
            raise BadSetup("codinca_card_id", found=excerpt(card))
        if card.lower() in seen:
            raise BadSetup("codinca_card_twice", field="traps", card=card)
        seen.add(card.lower())


def read_traps(value: object) -> dict[str, Pattern]:
    """Patterns by card, with T2 before T10."""
    written = validate.mapping(value, "traps")
    check_trap_ids(written)
    cards = sorted(written, key=lambda card: (len(card), card))
    return {card: read_rows(written[card], f"traps.{card}", "GS.") for card in cards}


def write_traps(cards: tuple[str, ...], traps: tuple[Pattern, ...]) -> dict[str, list[str]]:
    return {card: list(pattern) for card, pattern in zip(cards, traps, strict=True)}
