"""The standard and family cards' titles and faces in a reader's language.

The rules only ever hold the English, so a record or a deck file is the same for everyone.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar, cast

from cobblekey.cards.deck import ActionCardJson, action_entries
from cobblekey.cards.families import extra_cards, family_cards
from cobblekey.cards.standard import standard_file
from cobblekey.core.errors import CobblekeyError
from cobblekey.core.messages import DEFAULT_LANGUAGE, say

Material = TypeVar("Material", bound=Mapping[str, object])


@cache
def _own_cards(language: str) -> dict[tuple[str, str], ActionCardJson]:
    """By English title and code, since each copy of a card has an id of its own."""
    found = {
        (card.to_json()["title"], card.code): card.to_json(language)
        for card in (*family_cards().values(), *extra_cards().values())
    }
    for card in standard_file()["actions"]:
        key = f"standard_deck.{card['id']}"
        found[card["title"], card["code"].rstrip()] = {
            **card,
            "title": say(f"{key}.title", language=language),
            "face": say(f"{key}.face", language=language).split("|"),
        }
    return found


def translated_card(card: ActionCardJson, language: str) -> ActionCardJson:
    """One entry of a deck's ``actions``. Whatever a teacher wrote is left as it is."""
    key = card.get("title", ""), card["code"].rstrip()
    own = _own_cards(language).get(key)
    if own is None:
        return card
    translated = card.copy()
    translated["title"] = own["title"]
    if list(card.get("face", ())) == _own_cards(DEFAULT_LANGUAGE)[key]["face"]:
        translated["face"] = list(own["face"])
    return translated


def translated_title(title: str, code: str, language: str) -> str:
    own = _own_cards(language).get((title, code.rstrip()))
    return own["title"] if own else title


def translated_material(material: Material, language: str) -> Material:
    """A copy of what ``Rules.material`` gave, with Cobblekey's own Action Cards translated."""
    cards = [translated_card(card, language) for card in action_entries(material)]
    return cast(Material, {**material, "actions": cards})


def translated_refusal(error: CobblekeyError, material: Mapping[str, object], language: str) -> str:
    """An error's message, naming Action Cards as the reader sees them."""
    cards = [translated_card(card, language) for card in action_entries(material)]
    titles = {card["id"]: card.get("title") or card["id"] for card in cards}
    return CobblekeyError(error.code, **_retitled(error.facts, titles)).message(language)


def _retitled(facts: Mapping[str, Any], titles: Mapping[str, str]) -> dict[str, Any]:
    changed = dict(facts)
    if "title" in facts and facts.get("action") in titles:
        changed["title"] = titles[facts["action"]]
    if "titles" in facts:
        changed["titles"] = list(dict.fromkeys(titles.get(card, card) for card in facts["actions"]))
    if cause := facts.get("cause"):
        changed["cause"] = {**cause, "facts": _retitled(cause["facts"], titles)}
    return changed
