"""Practice that the teacher sets for the pupils who have a misreading.

It makes their practices due and follows them. They are asked and marked in ``misreadings``, since
a pupil also practises unasked.
"""

from collections import defaultdict
from typing import TYPE_CHECKING, NamedTuple

from typing_extensions import TypedDict

from cobblekey.server.classes.events import TaskKind
from cobblekey.server.classes.misreadings.events import PracticeSet, PupilFinding
from cobblekey.server.classes.misreadings.records import Progress
from cobblekey.server.classes.set_work.base import Marked, SetWork, Workers
from cobblekey.tables.errors import Conflict

if TYPE_CHECKING:
    from cobblekey.server.classes.state import ClassState


class NextPractice(TypedDict):
    item: int
    misreading: str


class _Item(NamedTuple):
    progress: Progress
    practices_before: int

    @property
    def is_done(self) -> bool:
        return self.progress.practices_done > self.practices_before


class SetPractice(SetWork[NextPractice]):
    kind = "practice"

    def __init__(self, number: int, content: PracticeSet, state: "ClassState") -> None:
        self._items: dict[int, list[_Item]] = defaultdict(list)
        for one in content["items"]:
            progress = state.misreadings.pupils[one["pupil"]].make_due(one["finding"], state.lesson)
            self._items[one["pupil"]].append(_Item(progress, progress.practices_done))
        super().__init__(number, max(map(len, self._items.values())))

    def is_for(self, pupil: int) -> bool:
        return pupil in self._items

    def done(self, pupil: int) -> int:
        return sum(item.is_done for item in self._items.get(pupil, ()))

    def right(self, pupil: int) -> int:
        items = self._items.get(pupil, ())
        return sum(item.is_done and item.progress.stage != "found" for item in items)

    def is_finished(self, pupil: int) -> bool:
        return self.next_item(pupil) is None

    def would_lose(self, pupil: int, kind: TaskKind | None) -> bool:
        """A practice that is under way stays on the pupil's page."""
        return False

    def next_item(self, pupil: int) -> NextPractice | None:
        for at, item in enumerate(self._items.get(pupil, ())):
            if not item.is_done:
                return {"item": at, "misreading": item.progress.finding["misreading"]}
        return None

    def unfinished(self) -> list[PupilFinding]:
        return [
            {"pupil": pupil, "finding": item.progress.finding}
            for pupil, items in self._items.items()
            for item in items
            if not item.is_done
        ]

    async def mark(self, workers: Workers, pupil: int, item: int, given: str | None) -> Marked:
        raise Conflict("practice_has_own_route")
