"""A class's past lessons, written straight to the store."""

import asyncio
import random
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cobblekey.cards.numbers import FACES
from cobblekey.learning import lessons
from cobblekey.learning.concepts import CONCEPTS
from cobblekey.server.classes.state import ClassEvent
from cobblekey.server.storage.class_store import ClassStore
from cobblekey.server.storage.database import open_database
from cobblekey.server.storage.store import Store
from cobblekey.tables.codes import new_code
from cobblekey.tables.tokens import TokenRequest, digest

PUPILS = 30
TRIES_EACH = 20
SEATS = 4
CONCEPTS_A_LESSON = 3
RIGHT_SHARE = 0.75
TICKS = 80
DAY = 86400


class History(NamedTuple):
    code: str
    key: str
    tokens: list[str]


def plant(database: Path, count: int) -> History:
    """``count`` lessons, a day apart, of which the last was yesterday."""
    made = History(new_code(), new_code(), [new_code() for _ in range(PUPILS)])
    receipt, rng = TokenRequest(None, "").receipt, random.Random(1)
    first_day = time.time() - count * DAY

    async def write(store: Store) -> None:
        classes = ClassStore(store)
        setup = {"name": "Year 7", "key_hash": digest(made.key), "receipt": receipt.to_json()}
        await classes.add_class(made.code, setup, None)
        admitted = [
            {"type": "admit", "pupil": number, "name": f"Pupil {number}"}
            | {"token_hash": digest(token), "receipt": list(receipt)}
            for number, token in enumerate(made.tokens)
        ]
        await classes.add_events(made.code, 0, admitted, first_day)
        stored, seen = len(admitted), set()
        for day in range(count):
            events = list(_lesson(rng, seen))
            await classes.add_events(made.code, stored, events, first_day + day * DAY)
            stored += len(events)
        await store.close()

    with open_database(str(database)) as engine:
        asyncio.run(write(Store(engine)))
    return made


def _lesson(rng: random.Random, seen: set[str]) -> Iterator[ClassEvent]:
    deck = lessons.concept_deck(rng.sample(list(CONCEPTS), CONCEPTS_A_LESSON))
    cards = {f"K{digest(card['code'])[:12]}": card for card in deck["actions"]}
    for key in sorted(cards.keys() - seen):
        card = {name: cards[key][name] for name in ("kind", "points", "code", "title", "concept")}
        yield {"type": "card", "key": key, "card": card}
    seen.update(cards)
    plan = {"game": "league", "players": SEATS, "options": {"deck": deck}, "minutes": 20}
    yield {"type": "round", "help": "read", "hints": True, "bot": "easy", **plan}
    tables = [new_code() for _ in range(0, PUPILS, SEATS)]
    yield from ({"type": "table", "code": code} for code in tables)
    yield from ({"type": "tick", "lost": 0} for _ in range(TICKS))
    keys, faces = list(cards), [face for face in FACES if face != "*"]
    for turn in range(TRIES_EACH):
        for pupil in range(PUPILS):
            yield {
                "type": "try",
                "pupil": pupil,
                "card": rng.choice(keys),
                "cards": rng.choices(faces, k=rng.randint(1, 3)),
                "right": rng.random() < RIGHT_SHARE,
                "source": "game",
                "occasion": f"{tables[pupil // SEATS]}/{turn * SEATS + pupil % SEATS}",
                "aided": False,
            }
    for number, code in enumerate(tables):
        seated = range(PUPILS)[number * SEATS : (number + 1) * SEATS]
        seats = [{"pupil": one, "score": one + 1, "won": one == seated[-1]} for one in seated]
        yield {"type": "result", "code": code, "seats": seats}
