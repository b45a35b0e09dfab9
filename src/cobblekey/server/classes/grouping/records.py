"""How the groups are seated, and what each is given: the events, and their part of the state."""

from typing import TYPE_CHECKING, Literal

from typing_extensions import TypedDict

from cobblekey.server.classes.groups import MAX_GROUPS
from cobblekey.server.classes.parts import Part
from cobblekey.tables.events import HelpLevel

if TYPE_CHECKING:
    from cobblekey.server.classes.state import ClassState

Seating = Literal["mixed", "by_group"]


class GroupSettings(TypedDict):
    """None leaves a thing as the lesson has it. At most one of the first three is set."""

    shift: int | None
    """The cards of the unit before the lesson's (-1), or of the one after it (1)."""
    unit: str | None
    deck_id: str | None
    help: HelpLevel | None
    hint_steps: int | None
    """0 for no hints."""


class GroupSet(TypedDict):
    type: Literal["group_set"]
    group: int
    settings: GroupSettings


class SeatingChosen(TypedDict):
    type: Literal["seating"]
    seating: Seating


GroupingEvent = GroupSet | SeatingChosen


class Grouping(Part[GroupingEvent]):
    def __init__(self) -> None:
        self.seating: Seating = "mixed"
        self.settings = [
            GroupSettings(shift=None, unit=None, deck_id=None, help=None, hint_steps=None)
            for _ in range(MAX_GROUPS)
        ]

    def apply(self, event: GroupingEvent, at: float, state: "ClassState") -> None:
        if event["type"] == "seating":
            self.seating = event["seating"]
        else:
            self.settings[event["group"]] = event["settings"]


def letter(group: int) -> str:
    """What the teacher's pages call a group."""
    return chr(ord("A") + group)
