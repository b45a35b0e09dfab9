"""What every game shares of how a state or a view prints."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from cobblekey.core.messages import say


class Standing(Protocol):
    """A state or a view."""

    @property
    def game(self) -> str: ...
    @property
    def to_move(self) -> int: ...
    @property
    def scores(self) -> tuple[int, ...]: ...
    @property
    def winners(self) -> tuple[int, ...]: ...


def page(standing: Standing, board: Iterable[str]) -> str:
    """A heading, and under it the game's own lines."""
    facts = {"game": standing.game, "scores": standing.scores, "seat": standing.to_move}
    if winners := standing.winners:
        heading = say("text.over", {**facts, "winners": winners, "count": len(winners)})
    else:
        heading = say("text.to_move", facts)
    return "\n".join([heading, "", *board])


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Rows of equal length, as lines whose cells stand under one another."""
    width = max(len(cell) for row in rows for cell in row)
    return [" ".join(cell.rjust(width) for cell in row) for row in rows]


def listed(names: Iterable[str]) -> str:
    return " ".join(names) or say("text.none")
