"""Recording what pupils' plays, hints and answers show of their reading."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Literal

from cobblekey.core.errors import IllegalMove
from cobblekey.learning import lessons
from cobblekey.server.classes.events import AttemptMade, TaskKind
from cobblekey.server.classes.registry import ClassRegistry
from cobblekey.server.classes.state import ClassEvent, ClassState
from cobblekey.tables import commands
from cobblekey.tables.errors import Refusal
from cobblekey.tables.snapshot import TableSnapshot
from cobblekey.tables.subscription import Subscription
from cobblekey.tables.table import Table
from cobblekey.tables.tokens import digest


async def submit_move(
    classes: ClassRegistry,
    table: Table,
    seat: int,
    version: int,
    move: str,
    sender: Subscription | None = None,
) -> TableSnapshot:
    """Make a person's move at any table. At a class's, also record it, right or wrong."""
    if classroom := table.current.metadata.settings.classroom:
        # Finding the class brings the table up to date, should the lesson have ended meanwhile.
        await classes.find(classroom)
    asked = table.current
    try:
        after = await table.change(
            partial(commands.submit_move, seat=seat, version=version, text=move), sender
        )
    except IllegalMove as refusal:
        # Only a refusal that names a line of code is a fault of reading.
        if "line" in refusal.facts:
            await record_attempt(classes, table, asked, seat, move)
        raise
    await record_attempt(classes, table, asked, seat, move)
    return after


async def record_attempt(
    classes: ClassRegistry,
    table: Table,
    asked: TableSnapshot,
    seat: int,
    move: str,
    hinted: bool = False,
) -> None:
    """Record a pupil's play, accepted or refused, or the play that a hint pointed to."""
    settings, pupil = asked.metadata.settings, asked.metadata.seats[seat].pupil
    if settings.classroom is None or pupil is None or asked.answering:
        return
    # The move has its own answer, which a failure here must not change.
    with suppress(Refusal):
        readings = await table.compute(partial(_readings, asked, seat, move))
        if readings and (room := await classes.find(settings.classroom)):
            async with room.lock:
                events = attempt_events(
                    room.state,
                    readings,
                    pupil,
                    "game",
                    occasion(asked),
                    hinted=hinted,
                    aided=settings.help == "guided",
                )
                await room.record(*events)


def attempt_events(
    state: ClassState,
    readings: Iterable[lessons.Reading],
    pupil: int,
    source: TaskKind | Literal["game"],
    occasion: str,
    *,
    hinted: bool = False,
    aided: bool = False,
) -> Iterator[ClassEvent]:
    for card, cards, right in readings:
        key = _card_key(card)
        if key not in state.cards:
            yield {"type": "card", "key": key, "card": card}
        attempt: AttemptMade = {
            "type": "try",
            "pupil": pupil,
            "card": key,
            "cards": list(cards),
            "right": None if hinted else right,
            "source": source,
            "occasion": occasion,
        }
        if source == "game":
            attempt["aided"] = aided
        yield attempt


def occasion(snapshot: TableSnapshot) -> str:
    """An id for the turn that a table is waiting for."""
    return f"{snapshot.code}/{snapshot.metadata.last_move}"


def _readings(asked: TableSnapshot, seat: int, move: str) -> list[lessons.Reading]:
    return lessons.readings(asked.state.view(seat), move)


def _card_key(card: lessons.ReportCardJson) -> str:
    return "K" + digest(f"{card['concept']}/{card['kind']}/{card['code']}")[:12]
