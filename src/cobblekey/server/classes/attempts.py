"""Recording what pupils' plays, hints and answers show of their reading."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import dropwhile, groupby

from cobblekey.cards.numbers import ASTERISK
from cobblekey.core.move import ACCEPT
from cobblekey.learning.evidence import Reading, answer_readings, play_readings
from cobblekey.learning.lessons import ReportCardJson
from cobblekey.server.classes.events import AttemptMade, RunsJudged, TrySource
from cobblekey.server.classes.registry import ClassRegistry
from cobblekey.server.classes.state import ClassEvent, ClassState
from cobblekey.tables.errors import Refusal
from cobblekey.tables.snapshot import TableSnapshot
from cobblekey.tables.table import Table
from cobblekey.tables.tokens import digest


async def record_attempt(
    classes: ClassRegistry,
    table: Table,
    asked: TableSnapshot,
    seat: int,
    move: str,
    hinted: bool = False,
) -> None:
    """Record a pupil's play, their answer to another's, or the play that a hint pointed to."""
    settings, pupil = asked.metadata.settings_for(seat), asked.metadata.seats[seat].pupil
    aided = settings.help == "guided"
    if settings.classroom is None or pupil is None or (asked.answering and (hinted or aided)):
        return
    # The move has its own answer, which a failure here must not change.
    with suppress(Refusal):
        readings = await table.compute(partial(_readings, asked, seat, move))
        if readings and (room := await classes.find(settings.classroom)):
            async with room.lock:
                evidence = Evidence(room.state, pupil)
                if asked.answering:
                    evidence.add_readings(readings)
                else:
                    for reading in readings:
                        evidence.add_try(
                            reading, "game", occasion(asked), hinted=hinted, aided=aided
                        )
                if evidence.events:
                    await room.record(*evidence.events)


class Evidence:
    """Builds the events that record one pupil's readings."""

    def __init__(self, state: ClassState, pupil: int, *, is_homework: bool = False) -> None:
        self.events: list[ClassEvent] = []
        self._state = state
        self._pupil = pupil
        self._is_homework = is_homework
        self._new_cards: set[str] = set()

    def add_try(
        self,
        reading: Reading,
        source: TrySource,
        occasion: str,
        *,
        hinted: bool = False,
        aided: bool = False,
    ) -> None:
        attempt: AttemptMade = {
            "type": "try",
            "pupil": self._pupil,
            "card": self._key_of(reading.card),
            "cards": list(reading.cards),
            "right": None if hinted else reading.right,
            "source": source,
            "occasion": occasion,
        }
        if source == "game":
            attempt["aided"] = aided
        elif reading.took is not None:
            attempt["took"] = reading.took
        if self._is_homework:
            attempt["homework"] = True
        self.events.append(attempt)

    def add_readings(self, readings: Iterable[Reading]) -> None:
        """A run with an Asterisk says too little of how the code was read."""
        plain = (one for one in readings if ASTERISK not in one.cards)
        for (card, chosen), group in groupby(plain, lambda one: (one.card, one.is_chosen)):
            alike = list(group)
            judged: RunsJudged = {
                "type": "judged",
                "pupil": self._pupil,
                "card": self._key_of(card),
                "runs": [list(one.cards) for one in alike],
                "took": [bool(one.took) for one in alike],
                "chosen": chosen,
            }
            self.events.append(judged)

    def _key_of(self, card: ReportCardJson) -> str:
        key = "K" + digest(f"{card['concept']}/{card['kind']}/{card['code']}")[:12]
        if key not in self._state.cards and key not in self._new_cards:
            self._new_cards.add(key)
            self.events.append({"type": "card", "key": key, "card": card})
        return key


def occasion(snapshot: TableSnapshot) -> str:
    """An id for the turn that a table is waiting for."""
    return f"{snapshot.code}/{snapshot.metadata.last_move}"


def _readings(asked: TableSnapshot, seat: int, move: str) -> list[Reading]:
    view = asked.state.view(seat)
    if not asked.answering:
        return play_readings(view, move)
    since_play = len([*dropwhile(lambda event: event.verb == ACCEPT.verb, reversed(view.log))])
    hints = (note for note in asked.metadata.notes if note["kind"] == "hint")
    was_hinted = any(note["seat"] == seat and note["at"] >= since_play for note in hints)
    return [] if was_hinted else answer_readings(view, move)
