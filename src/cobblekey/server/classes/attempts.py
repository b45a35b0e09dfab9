"""Keeping what pupils' plays, hints and answers show of their reading."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from cobblekey.learning import lessons
from cobblekey.server.classes.registry import ClassRegistry, Classroom, News
from cobblekey.tables.errors import NotFound, StorageDown
from cobblekey.tables.snapshot import TableSnapshot
from cobblekey.tables.table import Table
from cobblekey.tables.tokens import digest


def tries(room: Classroom, readings: Iterable[lessons.Reading], **facts: Any) -> Iterator[News]:
    """The events for some readings. A card's code is stored once, however often it is tried."""
    for card, cards, right in readings:
        key = key_of(card)
        if key not in room.state.cards:
            yield "card", {"key": key, "card": card}
        yield "try", {"card": key, "cards": list(cards), "right": right} | facts


def key_of(card: Mapping[str, Any]) -> str:
    return "K" + digest(f"{card['concept']}/{card['kind']}/{card['code']}")[:12]


async def record_attempt(
    school: ClassRegistry,
    table: Table,
    asked: TableSnapshot,
    seat: int,
    move: str,
    hinted: bool = False,
) -> None:
    """Note a pupil's play, accepted or refused, or the play that a hint pointed to."""
    code, pupil = asked.metadata.settings.classroom, asked.metadata.seats[seat].pupil
    if code is None or pupil is None or asked.answering:
        return
    readings = await table.compute(lambda: lessons.readings(asked.state.view(seat), move))
    facts: dict[str, Any] = {"right": None} if hinted else {}
    facts |= {"pupil": pupil, "source": "game", "occasion": occasion(table.code, asked)}
    facts["aided"] = asked.metadata.settings.help == "guided"
    # The move has its own answer, which a failure here must not change.
    with suppress(StorageDown, NotFound):
        if readings and (room := await school.find(code)):
            async with room.lock:
                await room.record(*tries(room, readings, **facts))


def occasion(code: str, now: TableSnapshot) -> str:
    return f"{code}/{now.metadata.last_move}"
