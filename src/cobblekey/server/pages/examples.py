"""Draws the pictures of the rules pages from ``examples.toml``."""

import tomllib
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, cast

from typing_extensions import TypedDict

from cobblekey import art
from cobblekey.art import scenes
from cobblekey.cards.numbers import NUMBER_PILE_CARDS
from cobblekey.core.messages import say

GOOD_VERDICTS = frozenset({"solved", "allowed", "scores", "match"})

_BOARD_SCALE = 0.42
_CARD_SCALE = 0.66


class SampleCard(TypedDict):
    kind: str
    points: int
    code: str


class ExampleSource(TypedDict, total=False):
    """One entry of the file, whose comments say which fields go together."""

    pieces: list[str]
    lit: list[str]
    code: str
    run: list[str]
    table: str
    move: str
    board: list[str]
    after: list[str]
    key: str
    trap: list[str]
    verdict: str
    points: int
    because: str


class ExamplesFile(TypedDict):
    actions: dict[str, SampleCard]
    examples: dict[str, ExampleSource]


class Example(NamedTuple):
    drawing: art.Drawing
    code: Sequence[str]
    verdict: str | None
    points: int

    @property
    def is_good(self) -> bool:
        return self.verdict in GOOD_VERDICTS


@cache
def examples_file() -> ExamplesFile:
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    return cast(ExamplesFile, tomllib.loads(text))


def example(name: str, language: str) -> Example:
    source = examples_file()["examples"][name]
    code: Sequence[str] = []
    if "code" in source:
        code = art.code_lines(examples_file()["actions"][source["code"]]["code"])
    if "board" in source:
        drawing = _boards(source).scaled(_BOARD_SCALE)
    else:
        drawing = _pieces(source, language).scaled(_CARD_SCALE)
    return Example(drawing, code, source.get("verdict"), source.get("points", 0))


def _pieces(source: ExampleSource, language: str) -> art.Drawing:
    if "table" in source:
        before = _cells(source["table"])
        laid = _cells(source["move"].partition(" ")[2])
        # In a kickoff every card is new, so none is highlighted.
        return _table(before | laid, laid if before else (), language)
    if "run" in source:
        return _table({(x, 0): card for x, card in enumerate(source["run"])}, (), language)
    names = source["pieces"] if "pieces" in source else [source["code"]]
    pieces = {name: _piece(name, language) for name in names}
    for name in source.get("lit", ()):
        pieces[name] = scenes.lit(pieces[name])
    return scenes.row(list(pieces.values()))


def _piece(name: str, language: str) -> art.Drawing:
    """A Number Card, a sample Action Card, a key, an avatar or a tile, by the form of its name."""
    actions = examples_file()["actions"]
    if name in NUMBER_PILE_CARDS:
        return art.number_card(name)
    if name in actions:
        card = actions[name]
        face = say(f"rulebook.face.{name}", language=language).split("|")
        return art.action_card(
            {"kind": card["kind"], "points": card["points"], "code": card["code"], "face": face}
        )
    if ":" in name:
        return art.key_pattern(name)
    if name.startswith("avatar"):
        return art.stored(name)
    element, side = name.split("-")
    return art.tile(element, side)


def _cells(placements: str) -> dict[scenes.Cell, str]:
    """Reads text such as ``0,0=Low 1,0=b3``."""
    parts = (placement.replace("=", ",").split(",") for placement in placements.split())
    return {(int(x), int(y)): card for x, y, card in parts}


def _table(
    cards: Mapping[scenes.Cell, str], highlighted: Collection[scenes.Cell], language: str
) -> art.Drawing:
    pieces = {cell: _piece(card, language) for cell, card in cards.items()}
    for cell in highlighted:
        pieces[cell] = scenes.lit(pieces[cell])
    return scenes.grid(pieces, [cell for cell in cards if cards[cell] not in NUMBER_PILE_CARDS])


def _boards(source: ExampleSource) -> art.Drawing:
    """A Codinca board: beside a key, on its own, or before and after a move."""
    before = source["board"]
    cells = [(x, y) for x in range(4) for y in range(4)]
    if "key" in source:
        earth = [(x, y) for x, y in cells if before[y][x] in "Ee"]
        key = art.key_pattern(source["key"]).scaled(3)
        return scenes.row([key, scenes.board(before, earth)], gap=60)
    if "after" not in source:
        return scenes.row([scenes.board(before)])
    after = source["after"]
    changed = [(x, y) for x, y in cells if before[y][x] != after[y][x]]
    between = art.trap_pattern(source["trap"]) if "trap" in source else scenes.ARROW
    return scenes.row(
        [scenes.board(before, changed), between.scaled(2.4), scenes.board(after, changed)], gap=26
    )
