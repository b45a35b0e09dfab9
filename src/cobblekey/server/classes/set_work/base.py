"""``SetWork``: the interface that each kind of set work implements."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic, NamedTuple, Protocol, TypeVar

from cobblekey.learning.evidence import Reading
from cobblekey.server.classes.events import ItemAnswered, TaskKind
from cobblekey.server.classes.misreadings.events import CheckUpFinished
from cobblekey.server.workers.task_pool import TaskPool
from cobblekey.service.shared_work import SharedWork

Item_co = TypeVar("Item_co", bound=Mapping[str, object], covariant=True)


class Workers(Protocol):
    """The parts of the server that may run card code."""

    task_pool: TaskPool
    shared: SharedWork


class Marked(NamedTuple):
    """An answer as it is stored, and what it shows of the pupil's reading."""

    answer: ItemAnswered
    tries: Sequence[Reading] = ()
    """For the report by concept. Each is a question of its own."""
    readings: Sequence[Reading] = ()
    """For naming misreadings."""
    result: CheckUpFinished | None = None
    """With the answer that ends a check-up."""


class SetWork(ABC, Generic[Item_co]):
    """One piece of work, with each pupil's progress. It does not know when it is open."""

    kind: ClassVar[TaskKind]

    def __init__(self, number: int, count: int) -> None:
        self.number = number
        self.count = count
        """The most items that a pupil is given."""
        self.marks: dict[int, dict[int, bool]] = {}
        """By pupil and item, whether the first answer was right."""

    def is_for(self, pupil: int) -> bool:
        return True

    def done(self, pupil: int) -> int:
        return len(self.marks.get(pupil, ()))

    def right(self, pupil: int) -> int:
        return sum(self.marks.get(pupil, {}).values())

    def is_finished(self, pupil: int) -> bool:
        return self.done(pupil) >= self.count

    def would_lose(self, pupil: int, kind: TaskKind | None) -> bool:
        """Whether work of this kind in its place would cut the pupil off, or restart them."""
        return self.done(pupil) > 0 and (kind == self.kind or not self.is_finished(pupil))

    def takes_answer(self, pupil: int, item: int) -> bool:
        """Any other answer is ignored, so that a request can be repeated."""
        return item not in self.marks.get(pupil, ())

    def apply(self, event: ItemAnswered, at: float) -> None:
        self.marks.setdefault(event["pupil"], {}).setdefault(event["item"], event["right"])

    def answered(self, pupil: int, item: int, right: bool) -> ItemAnswered:
        return {"type": "answer", "task": self.number, "pupil": pupil, "item": item, "right": right}

    @abstractmethod
    def next_item(self, pupil: int) -> Item_co | None:
        """None once the pupil has finished. Every poll calls it, so it runs no card code."""

    @abstractmethod
    async def mark(self, workers: Workers, pupil: int, item: int, given: str | None) -> Marked:
        """It changes nothing, and is called without the class's lock."""
