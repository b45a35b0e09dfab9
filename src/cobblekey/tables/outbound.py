"""What a caller may ask of a game besides its table: legal moves, the guide and the replay."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from cobblekey.core.errors import TooComplex
from cobblekey.core.move import ACCEPT, CHALLENGE
from cobblekey.core.state import State
from cobblekey.tables.snapshot import Caller, TableSnapshot

MAX_LEGAL = 2000


def legal_moves(now: TableSnapshot, caller: Caller) -> dict[str, Any]:
    found: list[str] = []
    complete = True
    moving = caller.seat in now.deciding and caller.seat in now.metadata.people
    if moving and now.answering:
        found = [str(ACCEPT), str(CHALLENGE)]
    elif moving:
        try:
            for move in islice(now.state.view(caller.seat).legal_moves(), MAX_LEGAL + 1):
                found.append(str(move))
        except TooComplex:
            complete = False
    return {"legal": found[:MAX_LEGAL], "legal_complete": complete and len(found) <= MAX_LEGAL}


def guide(now: TableSnapshot, seat: int, draft: Sequence[str]) -> dict[str, Any]:
    view = now.state.view(seat)
    return {"version": now.metadata.version, **view.rules.guide(view.observation, draft)}


def open_hands(state: State, caller: Caller) -> dict[str, Any]:
    """For a finished game's replay: a view, and what each seat saw that a spectator did not."""
    rules = state.view(None).rules
    public, *own = (
        rules.describe(state.view(seat).observation) for seat in (None, *range(state.players))
    )
    view = state.view(caller.seat).to_json()
    del view["material"]
    hidden = [{name: part for name, part in seen.items() if part != public[name]} for seen in own]
    return {"view": view, "hands": hidden}
