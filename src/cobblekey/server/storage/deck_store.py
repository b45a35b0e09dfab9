"""A class's decks in the database. They are not events, so loading a class reads none of them."""

import time

import sqlalchemy as sa
from typing_extensions import TypedDict

from cobblekey.decks.drafts import DeckKind, ValidMaterial
from cobblekey.server.storage.schema import class_decks
from cobblekey.server.storage.store import Store


class DeckSummary(TypedDict):
    id: str
    name: str
    kind: DeckKind
    cards: int
    """How many different Action Cards it has, or for Codinca, traps."""


class DeckStore:
    """Every method raises ``StorageDown`` when the database fails."""

    def __init__(self, store: Store, code: str) -> None:
        self._store = store
        self._code = code

    async def summaries(self) -> list[DeckSummary]:
        query = sa.select(class_decks.c.summary).filter_by(code=self._code)
        rows = await self._store.read(query.order_by(class_decks.c.created_at))
        return [row.summary for row in rows]

    async def material(self, deck_id: str) -> ValidMaterial | None:
        query = sa.select(class_decks.c.material).filter_by(code=self._code, id=deck_id)
        found = await self._store.read(query)
        return found[0].material if found else None

    async def add(self, summary: DeckSummary, material: ValidMaterial) -> None:
        row = {"code": self._code, "id": summary["id"], "created_at": time.time()}
        row |= {"summary": summary, "material": material}
        await self._store.write([(class_decks.insert(), row)])

    async def remove(self, deck_id: str) -> None:
        await self._store.write([(class_decks.delete().filter_by(code=self._code, id=deck_id), {})])
