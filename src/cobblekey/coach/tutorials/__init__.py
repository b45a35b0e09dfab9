"""The tutorials. Each chapter is a position, a goal, and one way to reach it.

A game's chapters are in a TOML file in this folder, which ``TUTORIALS`` names. Their words are in
the catalogue under ``tutorial.<game>.<name>``.
"""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from functools import cache, reduce
from pathlib import Path
from typing import NamedTuple, NotRequired, cast

from typing_extensions import TypedDict

from cobblekey.cards.deck import standard_deck
from cobblekey.coach.tutorials.goals import OUTCOMES, ChapterGoalJson, has_event
from cobblekey.core import validate
from cobblekey.core.errors import BadSetup
from cobblekey.core.json_types import RecordJson
from cobblekey.core.state import State
from cobblekey.games import from_position, from_record

PositionFields = Mapping[str, object]
"""Some fields of a written position. Which there are depends on the game."""


class ChapterPointersJson(TypedDict):
    """The places on the board and the cards in the hand to highlight."""

    places: NotRequired[list[str]]
    cards: NotRequired[list[str]]


class ChapterJson(TypedDict):
    """One chapter of a tutorial. ``answer`` is one list of moves that meets its goal.

    ``outcome`` names a test of the position after the turn. If there is one, it alone decides.
    """

    name: str
    goal: ChapterGoalJson
    outcome: str | None
    answer: list[str]
    point: ChapterPointersJson
    record: RecordJson


class _ChapterSource(TypedDict):
    name: str
    goal: ChapterGoalJson
    outcome: NotRequired[str]
    answer: list[str]
    point: NotRequired[ChapterPointersJson]
    position: PositionFields
    before: NotRequired[list[str]]
    """Moves that are made for the player first."""


class _TutorialFile(TypedDict):
    position: PositionFields
    """Defaults for every chapter's position."""
    chapters: list[_ChapterSource]


class Tutorial(NamedTuple):
    file: Path
    define_cards: Callable[[PositionFields], PositionFields]
    """Gives the fields that define the standard cards which a position names."""


def _define_action_cards(position: PositionFields) -> PositionFields:
    actions = {
        card.id: {field: value for field, value in card._asdict().items() if field != "id"}
        for card in standard_deck().actions.values()
        if _names(position, card.id)
    }
    return {"actions": actions}


def _define_traps(position: PositionFields) -> PositionFields:
    from cobblekey.games.codinca.material import standard

    traps = standard().to_json()["traps"]
    return {"traps": {card: rows for card, rows in traps.items() if _names(position, card)}}


_FOLDER = Path(__file__).parent

TUTORIALS = {
    "cobble": Tutorial(_FOLDER / "cobble.toml", _define_action_cards),
    "league": Tutorial(_FOLDER / "league.toml", _define_action_cards),
    "codinca": Tutorial(_FOLDER / "codinca.toml", _define_traps),
}


def has_tutorial(game: str) -> bool:
    return game in TUTORIALS


@cache
def chapters(game: str) -> list[ChapterJson]:
    """Raises ``BadSetup`` for a game with no tutorial."""
    if not has_tutorial(game):
        raise BadSetup("no_tutorial", game=game)
    tutorial = TUTORIALS[game]
    source = cast(_TutorialFile, tomllib.loads(tutorial.file.read_text(encoding="utf-8")))
    defaults = {"game": game, **source["position"]}
    return [_chapter(tutorial, defaults, chapter) for chapter in source["chapters"]]


def meets_goal(game: str, name: str, moves: Sequence[str]) -> bool:
    """Whether a turn does what the chapter with this name asks."""
    by_name = {chapter["name"]: chapter for chapter in chapters(game)}
    chapter = by_name[validate.choice(name, "chapter", by_name)]
    before = from_record(chapter["record"])
    after = reduce(State.play, moves, before)
    if chapter["outcome"]:
        return OUTCOMES[chapter["outcome"]](after)
    return has_event(chapter["goal"], before, after)


def _chapter(tutorial: Tutorial, defaults: PositionFields, source: _ChapterSource) -> ChapterJson:
    position = {**defaults, **source["position"]}
    state = from_position({**position, **tutorial.define_cards(position)}, seed=0)
    for move in source.get("before", ()):
        state = state.play(move)
    return {
        "name": source["name"],
        "goal": source["goal"],
        "outcome": source.get("outcome"),
        "answer": source["answer"],
        "point": source.get("point", {}),
        "record": state.record(),
    }


def _names(part: object, card: str) -> bool:
    """Whether a card's id is among the values of some JSON, at any depth."""
    if isinstance(part, dict):
        return any(_names(value, card) for value in part.values())
    if isinstance(part, list):
        return any(_names(item, card) for item in part)
    return part == card
