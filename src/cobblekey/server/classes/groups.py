"""A class's groups: their event, and who is in which. Pupils are never told of them."""

from typing import TYPE_CHECKING, Literal

from typing_extensions import TypedDict

from cobblekey.server.classes.events import PupilRemoved
from cobblekey.server.classes.parts import Part

if TYPE_CHECKING:
    from cobblekey.server.classes.state import ClassState

MAX_GROUPS = 3


class PupilsGrouped(TypedDict):
    """Groups count from 0. None takes the pupils out of theirs."""

    type: Literal["grouped"]
    pupils: list[int]
    group: int | None


class Groups(Part[PupilsGrouped | PupilRemoved]):
    def __init__(self) -> None:
        self.group_of: dict[int, int] = {}
        """By pupil."""

    def members(self, group: int) -> list[int]:
        return [pupil for pupil, own in self.group_of.items() if own == group]

    def apply(self, event: PupilsGrouped | PupilRemoved, at: float, state: "ClassState") -> None:
        if event["type"] == "remove":
            self.group_of.pop(event["pupil"], None)
            return
        for pupil in event["pupils"]:
            if event["group"] is None:
                self.group_of.pop(pupil, None)
            else:
                self.group_of[pupil] = event["group"]
