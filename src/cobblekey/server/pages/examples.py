"""Draws the pictures of the rules pages from ``examples.toml``."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from cobblekey import art
from cobblekey.art import scenes
from cobblekey.cards.numbers import NUMBER_PILE_CARDS
from cobblekey.core.messages import say

GOOD_VERDICTS = frozenset({"solved", "allowed", "scores", "match"})


class Example(NamedTuple):
    drawing: art.Drawing
    code: Sequence[str]
    verdict: str | None
    points: int

    @property
    def is_good(self) -> bool:
        return self.verdict in GOOD_VERDICTS


@cache
def written() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def example(name: str, language: str) -> Example:
    facts = written()["examples"][name]
    code = art.code_lines(written()["actions"][facts["code"]]["code"]) if "code" in facts else []
    drawing = _drawing(facts, language).scaled(0.42 if "board" in facts else 0.66)
    return Example(drawing, code, facts.get("verdict"), facts.get("points", 0))


def _drawing(facts: Mapping[str, Any], language: str) -> art.Drawing:
    if "board" in facts:
        return _boards(facts)
    if "table" in facts:
        new = _cells(facts["move"].partition(" ")[2])
        return _table(_cells(facts["table"]) | new, new if facts["table"] else {}, language)
    if "run" in facts:
        return _table({(x, 0): card for x, card in enumerate(facts["run"])}, {}, language)
    pieces = {name: _piece(name, language) for name in facts.get("pieces") or [facts["code"]]}
    glowing = facts.get("lit", ())
    return scenes.row(
        [scenes.lit(pieces[name]) if name in glowing else pieces[name] for name in pieces]
    )


def _piece(name: str, language: str) -> art.Drawing:
    if name in NUMBER_PILE_CARDS:
        return art.number_card(name)
    if name in written()["actions"]:
        face = say(f"rulebook.face.{name}", language=language).split("|")
        return art.action_card({**written()["actions"][name], "face": face})
    if ":" in name:
        return art.key_pattern(name)
    return art.stored(name) if name.startswith("avatar") else art.tile(*name.split("-"))


def _cells(placements: str) -> dict[scenes.Cell, str]:
    parts = (placement.replace("=", ",").split(",") for placement in placements.split())
    return {(int(x), int(y)): card for x, y, card in parts}


def _table(
    cards: Mapping[scenes.Cell, str], new: Mapping[scenes.Cell, str], language: str
) -> art.Drawing:
    pieces = {cell: _piece(card, language) for cell, card in cards.items()}
    pieces |= {cell: scenes.lit(pieces[cell]) for cell in new}
    return scenes.grid(pieces, [cell for cell in cards if cards[cell] not in NUMBER_PILE_CARDS])


def _boards(facts: Mapping[str, Any]) -> art.Drawing:
    before = facts["board"]
    cells = [(x, y) for x in range(4) for y in range(4)]
    if "key" in facts:
        earth = [(x, y) for x, y in cells if before[y][x] in "Ee"]
        key = art.key_pattern(facts["key"]).scaled(3)
        return scenes.row([key, scenes.board(before, earth)], gap=60)
    if "after" not in facts:
        return scenes.row([scenes.board(before)])
    after = facts["after"]
    changed = [(x, y) for x, y in cells if before[y][x] != after[y][x]]
    between = art.trap_pattern(facts["trap"]) if "trap" in facts else scenes.ARROW
    return scenes.row(
        [scenes.board(before, changed), between.scaled(2.4), scenes.board(after, changed)], gap=26
    )
