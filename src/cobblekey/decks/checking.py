"""Warnings about a deck that can be read: cards that make no puzzle, and too few cards."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from cobblekey.cards.decision_tree import DecisionTree, decision_tree_for
from cobblekey.cards.deck import ONE_CARD_KINDS
from cobblekey.cards.hands import FULL_HAND
from cobblekey.cards.numbers import COLOURS
from cobblekey.decks import odds
from cobblekey.decks.cards import number_pile, pile_sizes
from cobblekey.decks.diagnostics import WHOLE, Findings, Place
from cobblekey.decks.reading import Reading
from cobblekey.games import GAMES
from cobblekey.games.cobble.rules import DEALT_OF_EACH
from cobblekey.games.codinca.dealing import SPIRITS_EACH
from cobblekey.games.league.rules import OWN_ACTIONS

WORK_FOR_A_DECK = 2_000_000

_EACH_NEEDS = {"cobble": (DEALT_OF_EACH, DEALT_OF_EACH), "league": (FULL_HAND, OWN_ACTIONS + 1)}
_QUOTED_WORD = re.compile(r"""["']([A-Za-z]+)["']""")


def check(reading: Reading) -> Reading:
    """Add the warnings that need the cards to be run or counted."""
    if reading.material is None:
        return reading
    if reading.kind == "codinca":
        _check_codinca(reading.material, reading)
        return reading
    if not reading.faults:
        _check_size(reading.material, reading)
    work = 0
    for index in runnable(reading):
        card, place = reading.material["actions"][index], reading.places[index]
        if work > WORK_FOR_A_DECK:
            reading.warn(place, "deck_not_tried")
            break
        found = _first_examples(judge_of(card))
        work += found.work
        _check_card(card, found, place, reading)
    return reading


def runnable(reading: Reading) -> list[int]:
    """The Action Cards whose code can be run, whatever other faults they have."""
    broken = {fault.place.card for fault in reading.faults if fault.field in ("kind", "code")}
    return [index for index in range(len(reading.places)) if index not in broken]


def judge_of(card: Mapping[str, Any]) -> DecisionTree:
    return decision_tree_for(card["code"], card["kind"] in ONE_CARD_KINDS)


def measure(card: Mapping[str, Any], numbers: Mapping[str, Any]) -> dict[str, Any]:
    """A card's ``chance`` from three cards, whether that is ``exact``, and ``suggested_points``."""
    found = _odds(judge_of(card), tuple(number_pile(numbers).items()))
    if found is None:
        return {"chance": None, "exact": False, "suggested_points": None}
    return {
        "chance": round(found.chance, 6),
        "exact": found.exact,
        "suggested_points": found.points,
    }


# The editor sends the whole deck after each change, and only one card of it is new.
@lru_cache(maxsize=1024)
def _first_examples(judge: DecisionTree) -> odds.Examples:
    return odds.examples(judge, 1)


@lru_cache(maxsize=256)
def _odds(judge: DecisionTree, pile: tuple[tuple[str, int], ...]) -> odds.Odds | None:
    return odds.odds(judge, dict(pile))


def _check_card(
    card: Mapping[str, Any], found: odds.Examples, place: Place, findings: Findings
) -> None:
    name, code, stopped = card["id"], card["code"], found.stopped
    if stopped and (stopped.ending == "budget" or not found.solving):
        findings.warn(place, "deck_card_stops", id=name, line=stopped.line, error=stopped.error)
    if not found.solving:
        findings.warn(place, "deck_unsolvable" if found.certain else "deck_none_found", id=name)
        if "return" not in code:
            findings.warn(place, "deck_no_return", id=name)
    elif not found.failing:
        findings.warn(place, "deck_always_solved", id=name)
    if not re.search(r"\.(upper|title|capitalize)\(", code):
        for word in dict.fromkeys(_QUOTED_WORD.findall(code)):
            if word not in COLOURS and word.lower() in COLOURS:
                findings.warn(place, "deck_colour_case", id=name, found=word, colour=word.lower())


def _check_size(material: Mapping[str, Any], findings: Findings) -> None:
    numbers, actions = pile_sizes(material)
    for game, (numbers_each, actions_each) in _EACH_NEEDS.items():
        seats = min(numbers // numbers_each, actions // actions_each)
        if players := next((count for count in GAMES[game].player_counts if count > seats), 0):
            needs = {"numbers": players * numbers_each, "actions": players * actions_each}
            has = {"has_numbers": numbers, "has_actions": actions}
            findings.warn(WHOLE, "deck_small", game=game, players=players, **needs, **has)


def _check_codinca(data: Mapping[str, Any], findings: Findings) -> None:
    seats = min(len(data["traps"]) // SPIRITS_EACH, *map(len, data["keys"].values()))
    if players := next((count for count in GAMES["codinca"].player_counts if count > seats), 0):
        findings.warn(WHOLE, "deck_small_codinca", players=players, traps=players * SPIRITS_EACH)
    for card, pattern in data["traps"].items():
        if set("".join(pattern)) == {"."}:
            findings.warn(WHOLE, "deck_blank_trap", id=card)
