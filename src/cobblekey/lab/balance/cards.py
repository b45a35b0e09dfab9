"""The card games' balance figures: which Action Cards scored, and which were dead."""

from collections import Counter
from collections.abc import Mapping
from typing import NotRequired, cast

from typing_extensions import TypedDict

from cobblekey.cards.deck import DeckJson
from cobblekey.cards.json_types import CardsPrivateJson, RunJson
from cobblekey.cards.translation import translated_material
from cobblekey.core.state import State
from cobblekey.lab.balance.json_types import Figures, PieceSummary

_PLAYS = ("lay", "replace", "solve")
_IDLE = ("pass", "exchange")


class _LogEntry(TypedDict):
    verb: str
    runs: NotRequired[list[RunJson]]
    cards: NotRequired[list[str]]


class _View(CardsPrivateJson):
    """The fields read here. The lab does not import the games' own types."""

    material: DeckJson
    log: list[_LogEntry]
    own: NotRequired[list[list[str]]]
    community: NotRequired[list[str]]


def read(end: State) -> tuple[Figures, dict[str, Figures]]:
    views = [cast(_View, end.view(seat).to_json()) for seat in range(end.players)]
    log = views[0]["log"]
    # A play that can be challenged scores only once it stands.
    scoring = ("stands",) if end.view(None).rules.players_judge else _PLAYS
    earned: Counter[str] = Counter()
    for entry in log:
        if entry["verb"] in scoring:
            for run in entry["runs"]:
                earned[run["action"]] += run["points"]
    seen = {*earned}.union(*map(_cards_seen, views))
    cards: dict[str, Figures] = {}
    for card in views[0]["material"]["actions"]:
        name = card["id"]
        cards[name] = {"solved": name in earned}
        if name in seen:
            cards[name]["dead"] = name not in earned
        if name in earned:
            cards[name]["earned"] = earned[name]
    idle = sum(entry["verb"] in _IDLE for entry in log)
    turns = idle + sum(entry["verb"] in _PLAYS for entry in log)
    dead = sum(figures.get("dead", 0) for figures in cards.values())
    return {"turns": turns, "idle_turns": idle, "dead_cards": dead}, cards


def _cards_seen(view: _View) -> set[str]:
    """The cards that a seat holds, has exchanged, or sees face up."""
    seen = {*view["hand"], *view.get("community", ())}
    seen.update(*view.get("own", ()))
    for entry in view["log"]:
        if entry["verb"] == "exchange":
            seen.update(entry.get("cards", ()))
    return seen


def describe(material: Mapping[str, object], language: str) -> dict[str, PieceSummary]:
    # The worker processes only read games, and need not load NumPy for this.
    from cobblekey.decks.checker import measure

    deck = translated_material(cast(DeckJson, material), language)
    pieces: dict[str, PieceSummary] = {}
    for card in deck["actions"]:
        odds = measure(card, deck["numbers"])
        pieces[card["id"]] = {
            "title": card["title"],
            "points": card["points"],
            "chance": odds["chance"],
            "exact": odds["exact"],
            "suggested_points": odds["suggested_points"],
        }
    return pieces
