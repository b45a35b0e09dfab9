"""Which kind of deck each game takes. A game that is not listed here takes no deck file."""

from typing import NamedTuple

from typing_extensions import TypedDict

from cobblekey.cards.deck import DeckJson
from cobblekey.cards.hands import FULL_HAND
from cobblekey.cards.standard import standard_file
from cobblekey.cards.translation import translated_material
from cobblekey.decks.drafts import DeckKind, is_codinca
from cobblekey.decks.reader import read_mapping
from cobblekey.games.cobble.rules import DEALT_OF_EACH
from cobblekey.games.codinca.dealing import SPIRITS_EACH
from cobblekey.games.codinca.material import CodincaDataJson, standard
from cobblekey.games.league.rules import OWN_ACTIONS


class DeckNeeds(NamedTuple):
    """A game's kind of deck, and how many cards of each sort it needs for each player."""

    kind: DeckKind
    numbers: int = 0
    actions: int = 0
    traps: int = 0


DECK_NEEDS = {
    "cobble": DeckNeeds("cards", numbers=DEALT_OF_EACH, actions=DEALT_OF_EACH),
    "league": DeckNeeds("cards", numbers=FULL_HAND, actions=OWN_ACTIONS + 1),
    "codinca": DeckNeeds("codinca", traps=SPIRITS_EACH),
}


class StandardDecks(TypedDict):
    """The standard deck of each kind."""

    cards: DeckJson
    codinca: CodincaDataJson


def games_taking(kind: DeckKind) -> dict[str, DeckNeeds]:
    return {game: needs for game, needs in DECK_NEEDS.items() if needs.kind == kind}


def standard_decks(language: str) -> StandardDecks:
    cards = read_mapping(translated_material(standard_file(), language)).valid_material()
    assert not is_codinca(cards)
    return {"cards": cards, "codinca": standard().to_json()}
