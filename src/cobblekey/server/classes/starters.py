"""With ``fair_start``, pupils take turns to start, whoever they sit with."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cobblekey.server.classes.events import TableOpened
from cobblekey.server.classes.parts import Part

if TYPE_CHECKING:
    from cobblekey.server.classes.state import ClassState


class Starters(Part[TableOpened]):
    def __init__(self) -> None:
        self._last_round: dict[int, int] = {}
        """By pupil, the number of the last round that they or their team started."""

    def apply(self, event: TableOpened, at: float, state: "ClassState") -> None:
        self._last_round |= dict.fromkeys(event.get("starters", ()), len(state.rounds))

    def next_to_start(self, pupils: Sequence[int], seats: int, sides: int, round_: int) -> int:
        """An index in a table's players, of whom the pupils come first and then the bots.

        It is the pupil who has waited longest. Bots take their turns too, or a pupil who often
        sits with them would start every game.
        """
        # Whoever has never started is due now, and ahead of anyone who has.
        waits = [round_ - self._last_round.get(pupil, -sides) for pupil in pupils]
        early = min(sides - max(waits), seats - len(pupils))
        return seats - early if early > 0 else waits.index(max(waits))
