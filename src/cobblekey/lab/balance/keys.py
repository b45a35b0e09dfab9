"""Codinca's balance figures: how long each key took to claim, and whether its holder won."""

from collections import Counter
from collections.abc import Mapping
from itertools import groupby
from typing import NotRequired, cast

from typing_extensions import TypedDict

from cobblekey.core.state import State
from cobblekey.lab.balance.json_types import Figures, PieceSummary


class _LogEntry(TypedDict):
    seat: int | None
    verb: str
    key: NotRequired[str]


class _View(TypedDict):
    """The fields read here. The lab does not import the games' own types."""

    keys: list[str]
    claimed: list[list[str]]
    spirit_counts: list[int]
    log: list[_LogEntry]


class _Material(TypedDict):
    keys: dict[str, list[str]]


def read(end: State) -> tuple[Figures, dict[str, Figures]]:
    views = [cast(_View, end.view(seat).to_json()) for seat in range(end.players)]
    keys: dict[str, Figures] = {}
    for seat, view in enumerate(views):
        wins = (seat in end.winners) / len(end.winners)
        for key in (*view["keys"], *view["claimed"][seat]):
            keys[key] = {"claimed": key not in view["keys"], "holder_wins": wins}
    turns = 0
    since_claim: Counter[int] = Counter()
    for mover, entries in groupby(views[0]["log"], lambda entry: entry["seat"]):
        if mover is None:
            continue
        turns += 1
        since_claim[mover] += 1
        for entry in entries:
            if entry["verb"] == "claim":
                keys[entry["key"]]["cost"] = since_claim.pop(mover)
    return {"turns": turns, "spirits_left": sum(views[0]["spirit_counts"])}, keys


def describe(material: Mapping[str, object], language: str) -> dict[str, PieceSummary]:
    groups = cast(_Material, material)["keys"]
    return {f"{group}:{key}": {} for group, keys in groups.items() for key in keys}
