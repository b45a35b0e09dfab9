"""What is in the box: the starting layout, the Key Cards and the Traps."""

import re
from collections.abc import Mapping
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
    return read_material(Path(__file__).with_name("standard.toml"))


@lru_cache(maxsize=16)
def matches(keys: tuple[str, ...]) -> Mapping[int, str]:
    """The key that each matching arrangement matches."""
    return {found: key for key in keys for found in arrangements(key)}


def read_material(source: object) -> Material:
    data = validate.toml_or_mapping(source, "data")
    validate.mapping(data, "data", only=("layout", "keys", "traps"))
    layout, keys = read_board(data.get("layout"), "layout"), _read_keys(data.get("keys"))
    traps = read_traps(data.get("traps"))
    return Material(layout, keys, tuple(traps), tuple(traps.values()))


def _read_keys(value: object) -> tuple[str, ...]:
    groups = validate.mapping(value, "keys", only=GROUPS)
    keys: dict[frozenset[int], str] = {}
    for group in GROUPS:
        field = f"keys.{group}"
        for faces in validate.items(groups.get(group), field):
            key = f"{group}:{read_faces(faces, field)}"
            if twin := keys.get(arrangements(key)):
                raise BadSetup("codinca_same_key", field=field, first=twin[-4:], second=key[-4:])
            keys[arrangements(key)] = key
    return in_order(list(keys.values()))


def read_traps(value: object) -> dict[str, Pattern]:
    """Patterns by card, with T2 before T10."""
    written = validate.mapping(value, "traps")
    if len(written) > MAX_TRAPS:
        raise BadSetup("too_long", field="traps", limit=MAX_TRAPS)
    seen: set[str] = set()
    for card in written:
        if not CARD_ID.fullmatch(card):
            raise BadSetup("codinca_card_id", found=excerpt(card))
        if card.lower() in seen:
            raise BadSetup("codinca_card_twice", field="traps", card=card)
        seen.add(card.lower())
    cards = sorted(written, key=lambda card: (len(card), card))
    return {card: read_rows(written[card], f"traps.{card}", "GS.") for card in cards}


def write_traps(cards: tuple[str, ...], traps: tuple[Pattern, ...]) -> dict[str, list[str]]:
    return {card: list(pattern) for card, pattern in zip(cards, traps, strict=True)}
