"""A deck as far as it could be read. The editor shows a draft, and can save one with faults."""

from typing import Literal

from typing_extensions import TypedDict, TypeIs

from cobblekey.cards.deck import DeckJson
from cobblekey.games.codinca.material import CodincaDataJson

DeckKind = Literal["cards", "codinca"]


class ActionCardDraft(TypedDict):
    """As ``ActionCardJson``, but a value with a fault stays as the text that was written."""

    id: str
    kind: str
    points: int | str
    copies: int | str
    title: str
    face: list[str]
    concept: str
    level: int | str
    code: str


class NumberCardsDraft(TypedDict):
    copies: int | str
    asterisks: int | str
    points: int | str
    asterisk_points: int | str
    counts: dict[str, int | str]


class CardDeckDraft(TypedDict):
    format: int
    name: str
    numbers: NumberCardsDraft
    actions: list[ActionCardDraft]


Draft = CardDeckDraft | CodincaDataJson
ValidMaterial = DeckJson | CodincaDataJson


def is_codinca(material: Draft | ValidMaterial) -> TypeIs[CodincaDataJson]:
    """Narrows the union. Stored decks have no tag, so a field has to tell."""
    return "layout" in material
