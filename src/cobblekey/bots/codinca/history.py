"""The turns of a game so far, found by undoing its log from the board as it stands."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from cobblekey.core.log import Event
from cobblekey.core.move import Move
from cobblekey.games.codinca.actions import BASICS, SHIFTS
from cobblekey.games.codinca.board import CELLS, GOLD, mask_of
from cobblekey.games.codinca.position import BOTH_TAKEN, START, Position, Setup, with_seat

_OPPOSITES = {"left": "right", "up": "down", "cw": "ccw", "180": "180"}
_OPPOSITES |= {back: way for way, back in _OPPOSITES.items()}


class Turn(NamedTuple):
    seat: int | None
    before: int
    after: int
    events: list[Event]

    @property
    def claimed(self) -> str | None:
        key: str | None = self.events[-1].facts.get("key")
        return key

    @property
    def moves(self) -> list[Move]:
        """Only for the viewer's own unfinished turn, whose cards the log shows."""
        return [_move(event) for event in self.events]


def turns_back(board: int, log: Sequence[Event]) -> Iterator[Turn]:
    """The latest first, which may be unfinished."""
    for seat, latest_first in groupby(reversed(log), lambda event: event.seat):
        events = list(latest_first)
        after = board
        for event in events:
            board = _undone(board, event)
        yield Turn(seat, board, after, events[::-1])


def rewound(setup: Setup, position: Position, turn: Turn) -> Position | None:
    """The position as the mover's turn began. None if the log starts later than that."""
    basics = sum(move.parts in BASICS for move in turn.moves)
    if basics != {START: 0, BOTH_TAKEN: 2}.get(position.stage, 1):
        return None
    seat, cards = position.to_move, position.cards
    spent = [move.parts[0] for move in turn.moves if move.parts not in BASICS]
    hand = tuple(sorted([*cards.spirits[seat], *spent], key=setup.material.cards.index))
    cards = cards._replace(spirits=with_seat(cards.spirits, seat, hand))
    return position._replace(board=turn.before, cards=cards, stage=START, used=0, difference=0)


def _undone(board: int, event: Event) -> int:
    facts = event.facts
    if event.verb in ("switch", "flip"):
        return BASICS[tuple(facts["cells"])].on(board)
    if event.verb in ("push", "rotate"):
        return SHIFTS[event.verb, facts["place"], _OPPOSITES[facts["way"]]].on(board)
    if event.verb == "trap":
        return board ^ (mask_of(map(CELLS.index, facts["cells"])) << GOLD)
    return board


def _move(event: Event) -> Move:
    facts = event.facts
    if event.verb == "trap":
        return Move("trap", (facts["card"], facts["side"]))
    if event.verb in ("push", "rotate"):
        return Move(event.verb, (event.secrets["card"], facts["place"], facts["way"]))
    return Move(event.verb, tuple(facts["cells"]))
