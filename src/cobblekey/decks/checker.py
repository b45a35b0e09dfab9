"""Warnings about a deck that can be read: cards that make no puzzle, and too few cards."""

import re
from functools import lru_cache

from typing_extensions import TypedDict

from cobblekey.cards.decision_tree import DecisionTree, decision_tree_for
from cobblekey.cards.deck import (
    ONE_CARD_KINDS,
    ActionCardJson,
    DeckJson,
    NumberCardsJson,
    number_pile,
)
from cobblekey.cards.numbers import COLOURS
from cobblekey.decks import odds
from cobblekey.decks.cards import pile_sizes
from cobblekey.decks.diagnostics import WHOLE_FILE, Diagnostics, Location
from cobblekey.decks.drafts import ActionCardDraft, is_codinca
from cobblekey.decks.games import games_taking
from cobblekey.decks.reader import ParsedDeck
from cobblekey.games import GAMES
from cobblekey.games.codinca.material import CodincaDataJson

MAX_STEPS_PER_DECK = 2_000_000

_QUOTED_WORD = re.compile(r"""["']([A-Za-z]+)["']""")


class CardOdds(TypedDict):
    """The ``chance`` that three cards solve a card, or None if its code is too slow to tell."""

    chance: float | None
    exact: bool
    suggested_points: int | None


def check(parsed: ParsedDeck) -> ParsedDeck:
    """Add the warnings that need the cards to be run or counted."""
    if parsed.material is None:
        return parsed
    if is_codinca(parsed.material):
        _check_codinca(parsed.material, parsed)
        return parsed
    if not parsed.faults:
        deck = parsed.valid_material()
        assert not is_codinca(deck)
        _check_size(deck, parsed)
    steps = 0
    for index, card in runnable_cards(parsed).items():
        location = parsed.locations[index]
        if steps > MAX_STEPS_PER_DECK:
            parsed.warn(location, "deck_not_tried")
            break
        examples = _first_examples(tree_of(card))
        steps += examples.steps
        _check_card(card, examples, location, parsed)
    return parsed


def runnable_cards(parsed: ParsedDeck) -> dict[int, ActionCardDraft]:
    """The Action Cards whose code can be run, by index, whatever other faults they have."""
    if parsed.material is None or is_codinca(parsed.material):
        return {}
    broken = {fault.location.card for fault in parsed.faults if fault.field in ("kind", "code")}
    cards = enumerate(parsed.material["actions"])
    return {index: card for index, card in cards if index not in broken}


def tree_of(card: ActionCardJson | ActionCardDraft) -> DecisionTree:
    return decision_tree_for(card["code"], card["kind"] in ONE_CARD_KINDS)


def measure(card: ActionCardJson | ActionCardDraft, numbers: NumberCardsJson) -> CardOdds:
    found = _odds(tree_of(card), tuple(number_pile(numbers).items()))
    if found is None:
        return {"chance": None, "exact": False, "suggested_points": None}
    return {
        "chance": round(found.chance, 6),
        "exact": found.exact,
        "suggested_points": found.points,
    }


# Cached because the editor sends the whole deck after each change, and only one card is new.
@lru_cache(maxsize=1024)
def _first_examples(tree: DecisionTree) -> odds.Examples:
    return odds.examples(tree, 1)


@lru_cache(maxsize=256)
def _odds(tree: DecisionTree, pile: tuple[tuple[str, int], ...]) -> odds.Odds | None:
    return odds.odds(tree, dict(pile))


def _check_card(
    card: ActionCardDraft, examples: odds.Examples, location: Location, diagnostics: Diagnostics
) -> None:
    def warn(code: str, **facts: object) -> None:
        diagnostics.warn(location, code, id=card["id"], **facts)

    stopped = examples.stopped
    if stopped and (stopped.ending == "budget" or not examples.solving):
        warn("deck_card_stops", line=stopped.line, error=stopped.error)
    if not examples.solving:
        warn("deck_unsolvable" if examples.certain else "deck_none_found")
        if "return" not in card["code"]:
            warn("deck_no_return")
    elif not examples.failing:
        warn("deck_always_solved")
    if not re.search(r"\.(upper|title|capitalize)\(", card["code"]):
        for word in dict.fromkeys(_QUOTED_WORD.findall(card["code"])):
            if word not in COLOURS and word.lower() in COLOURS:
                warn("deck_colour_case", found=word, colour=word.lower())


def _smallest_table_over(seats: int, game: str) -> int | None:
    """The first player count that a deck with cards for ``seats`` players is too small for."""
    return next((count for count in GAMES[game].player_counts if count > seats), None)


def _check_size(deck: DeckJson, diagnostics: Diagnostics) -> None:
    numbers, actions = pile_sizes(deck)
    for game, needs in games_taking("cards").items():
        seats = min(numbers // needs.numbers, actions // needs.actions)
        if players := _smallest_table_over(seats, game):
            diagnostics.warn(
                WHOLE_FILE,
                "deck_small",
                game=game,
                players=players,
                numbers=players * needs.numbers,
                actions=players * needs.actions,
                has_numbers=numbers,
                has_actions=actions,
            )


def _check_codinca(data: CodincaDataJson, diagnostics: Diagnostics) -> None:
    for game, needs in games_taking("codinca").items():
        # Each player is also dealt one key of each group.
        seats = min(len(data["traps"]) // needs.traps, *map(len, data["keys"].values()))
        if players := _smallest_table_over(seats, game):
            traps = players * needs.traps
            diagnostics.warn(WHOLE_FILE, "deck_small_codinca", players=players, traps=traps)
    for card, pattern in data["traps"].items():
        if set("".join(pattern)) == {"."}:
            diagnostics.warn(WHOLE_FILE, "deck_blank_trap", id=card)
