"""The decks that a class keeps: adding and removing them, and finding one by its id."""

from collections.abc import Mapping
from functools import partial
from itertools import count

from typing_extensions import TypedDict

from cobblekey.decks.drafts import DeckKind, ValidMaterial, is_codinca
from cobblekey.printing.typesetter import one_line
from cobblekey.server.classes import class_deck
from cobblekey.server.classes.classroom import Classroom
from cobblekey.server.storage.deck_store import DeckStore, DeckSummary
from cobblekey.server.storage.store import Store
from cobblekey.server.workers import deck_tasks
from cobblekey.server.workers.task_pool import TaskPool
from cobblekey.tables.errors import Conflict, NotFound, Refusal
from cobblekey.tables.names import name_key
from cobblekey.tables.tokens import digest

CLASS_DECK = "class"
"""The id of the deck of approved cards."""
MAX_DECKS = 30


class ClassDecks(TypedDict):
    decks: list[DeckSummary]
    approved: int
    """How many cards the class deck has."""


class DeckAdded(ClassDecks):
    added: DeckSummary


class ClassDeck(TypedDict):
    material: ValidMaterial


async def listing(store: Store, room: Classroom) -> ClassDecks:
    decks = await DeckStore(store, room.code).summaries()
    return {"decks": decks, "approved": len(room.state.handed.with_status("approved"))}


async def add(
    store: Store, pool: TaskPool, room: Classroom, name: str, source: Mapping[str, object]
) -> DeckAdded:
    """The same deck under the same name is kept once. Another of that name gets a number."""
    if not name_key(name := one_line(name)):
        raise Refusal("class_deck_unnamed")
    material, fingerprint = await pool.run(partial(deck_tasks.valid_deck, source), "deck check")
    deck_id = digest(f"{fingerprint}/{name}")[:16]
    decks = DeckStore(store, room.code)
    async with room.lock:
        if room.erased:
            raise NotFound("no_such_class")
        known = await decks.summaries()
        summary = next((deck for deck in known if deck["id"] == deck_id), None)
        if summary is None:
            if len(known) >= MAX_DECKS:
                raise Conflict("class_decks_full", limit=MAX_DECKS)
            summary = DeckSummary(
                id=deck_id,
                name=_free_name(name, {name_key(deck["name"]) for deck in known}),
                kind=_kind(material),
                cards=len(material["traps"] if is_codinca(material) else material["actions"]),
            )
            await decks.add(summary, material)
    return {**await listing(store, room), "added": summary}


async def remove(store: Store, room: Classroom, deck_id: str) -> ClassDecks:
    """Games and tasks that use it go on, since each holds its own cards."""
    if deck_id.isalnum():
        await DeckStore(store, room.code).remove(deck_id)
    return await listing(store, room)


async def material(
    store: Store, room: Classroom, deck_id: str, kind: DeckKind | None = None
) -> ValidMaterial:
    """A stored deck or the class deck, as a game takes it. It must be of ``kind``, if given."""
    found: ValidMaterial | None = None
    if deck_id == CLASS_DECK:
        found = class_deck.playable(room.state)
    elif deck_id.isalnum():
        found = await DeckStore(store, room.code).material(deck_id)
    if found is None:
        raise NotFound("no_such_class_deck")
    if kind not in (None, _kind(found)):
        raise Refusal("class_deck_other_game")
    return found


def _kind(deck: ValidMaterial) -> DeckKind:
    return "codinca" if is_codinca(deck) else "cards"


def _free_name(name: str, taken: set[str]) -> str:
    names = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(one for one in names if name_key(one) not in taken)
