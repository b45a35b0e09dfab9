"""How a feature keeps its own events and its own part of a class's state."""

from abc import ABC, abstractmethod
from types import UnionType
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar, get_args, get_type_hints

if TYPE_CHECKING:
    from cobblekey.server.classes.state import ClassState

Event = TypeVar("Event")


class Part(ABC, Generic[Event]):
    """A fold over some of a class's events, as in ``class Plans(Part[PlanSaved | PupilRemoved])``.

    It is given the events that its type argument names, after the rest of the state has had them.
    """

    follows: ClassVar[frozenset[str]]

    def __init_subclass__(cls) -> None:
        [events] = get_args(vars(cls)["__orig_bases__"][0])
        cls.follows = event_types(events)

    @abstractmethod
    def apply(self, event: Event, at: float, state: "ClassState") -> None:
        """The event is already stored, so this must not raise. It runs again at every load."""


def event_types(events: object) -> frozenset[str]:
    """Each ``type`` that an event's class, or a union of them, can have."""
    members = get_args(events) if isinstance(events, UnionType) else (events,)
    return frozenset(name for one in members for name in get_args(get_type_hints(one)["type"]))
