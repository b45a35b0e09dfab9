"""What a finished game tells about its cards or keys. Nothing else in the lab knows a game."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from cobblekey.core.state import State

Json = dict[str, Any]
Figures = dict[str, float]

_PLAYS = ("lay", "replace", "solve")
_IDLE = ("pass", "exchange")


class Reader(NamedTuple):
    """``read`` takes each seat's last view, and gives figures for the game and for each piece."""

    pieces: str
    columns: tuple[str, ...]
    read: Callable[[Sequence[Json]], tuple[Figures, dict[str, Figures]]]
    describe: Callable[[Json], dict[str, Json]]


def _read_cards(views: Sequence[Json]) -> tuple[Figures, dict[str, Figures]]:
    table, log = views[0], views[0]["log"]
    scoring = _PLAYS if table["options"]["referee"] == "strict" else ("stands",)
    earned: Counter[str] = Counter()
    for event in log:
        for run in event["runs"] if event["verb"] in scoring else ():
            earned[run["action"]] += run["points"]
    seen = {*earned, *table.get("community", ())}
    seen.update(*table.get("own", ()), *(view["hand"] for view in views))
    for view in views:
        seen.update(*(one.get("cards", ()) for one in view["log"] if one["verb"] == "exchange"))
    cards: dict[str, Figures] = {}
    for name in (card["id"] for card in table["material"]["actions"]):
        cards[name] = {"solved": name in earned}
        if name in seen:
            cards[name]["dead"] = name not in earned
        if name in earned:
            cards[name]["earned"] = earned[name]
    idle = sum(event["verb"] in _IDLE for event in log)
    turns = idle + sum(event["verb"] in _PLAYS for event in log)
    dead = sum(card.get("dead", 0) for card in cards.values())
    return {"turns": turns, "idle_turns": idle, "dead_cards": dead}, cards


def _describe_cards(material: Json) -> dict[str, Json]:
    # The worker processes only read games, and need not load NumPy for this.
    from cobblekey.decks.checking import measure

    return {
        card["id"]: {"title": card["title"], "points": card["points"]}
        | measure(card, material["numbers"])
        for card in material["actions"]
    }


def _read_keys(views: Sequence[Json]) -> tuple[Figures, dict[str, Figures]]:
    table, keys = views[0], dict[str, Figures]()
    for seat, view in enumerate(views):
        wins = (seat in table["winners"]) / len(table["winners"])
        for key in (*view["keys"], *table["claimed"][seat]):
            keys[key] = {"claimed": key not in view["keys"], "holder_wins": wins}
    turns, since_claim = 0, Counter[int]()
    for seat, events in groupby(table["log"], lambda event: event["seat"]):
        if seat is None:
            continue
        turns += 1
        since_claim[seat] += 1
        for event in events:
            if event["verb"] == "claim":
                keys[event["key"]]["cost"] = since_claim.pop(seat)
    return {"turns": turns, "spirits_left": sum(table["spirit_counts"])}, keys


def _describe_keys(material: Json) -> dict[str, Json]:
    return {f"{group}:{key}": {} for group, keys in material["keys"].items() for key in keys}


_CARDS = Reader("cards", ("solved", "dead", "earned"), _read_cards, _describe_cards)
READERS = {
    "cobble": _CARDS,
    "league": _CARDS,
    "codinca": Reader("keys", ("cost", "claimed", "holder_wins"), _read_keys, _describe_keys),
}


def facts_of(start: State, end: State) -> Json:
    views = [end.view(seat).to_json() for seat in range(end.players)]
    whole, pieces = READERS[end.game].read(views)
    return {"first": start.to_move, "whole": whole, "pieces": pieces}
