"""Moves, and lists of them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, overload

from cobblekey.core.errors import IllegalMove

MAX_NOTATION = 1000


@dataclass(frozen=True, slots=True)
class Move:
    """A verb and its parts. ``str(move)`` is the notation, and ``points`` is what it scores."""

    verb: str
    parts: tuple[Any, ...] = ()
    points: int = field(default=0, compare=False)

    def __str__(self) -> str:
        return " ".join([self.verb, *map(str, self.parts)])

    def __repr__(self) -> str:
        return f"<Move {self}>"


PASS = Move("pass")
ACCEPT = Move("accept")
CHALLENGE = Move("challenge")


Parse = Callable[[str], Move]


def _as_move(wanted: object, parse: Parse) -> object:
    """The move that a notation stands for. Anything else is left as it is, and equals no move."""
    if isinstance(wanted, str) and len(wanted) <= MAX_NOTATION:
        with suppress(IllegalMove):
            return parse(wanted)
    return wanted


class ListedMoves(tuple[Move, ...]):
    """Moves, among which ``in`` also finds a notation. A tuple, so that playouts stay fast."""

    parse: Parse

    def __contains__(self, wanted: object) -> bool:
        return super().__contains__(_as_move(wanted, self.parse))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = tuple.__hash__


class LazyMoves(Sequence[Move]):
    """Moves generated on demand. ``len`` or an index generates them all, and caches the list.

    ``find`` adds to ``skipped`` anything whose moves it had to leave out.
    """

    __slots__ = ("_all", "_find", "_parse", "_skipped")

    def __init__(
        self, find: Callable[[], Iterator[Move]], parse: Parse, skipped: Collection[object] = ()
    ) -> None:
        self._find = find
        self._parse = parse
        self._skipped = skipped
        self._all: list[Move] | None = None

    def _listed(self) -> list[Move]:
        if self._all is None:
            self._all = list(self._find())
        return self._all

    def __iter__(self) -> Iterator[Move]:
        # A generator, so that this check runs late: list() calls len() after iter(), and the
        # moves would be found twice.
        if self._all is None:
            yield from self._find()
        else:
            yield from self._all

    def __contains__(self, wanted: object) -> bool:
        move = _as_move(wanted, self._parse)
        return isinstance(move, Move) and move in iter(self)

    def __bool__(self) -> bool:
        return next(iter(self), None) is not None

    def __len__(self) -> int:
        return len(self._listed())

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> list[Move]: ...
    def __getitem__(self, index: int | slice) -> Move | list[Move]:
        return self._listed()[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._listed() == list(other)

    def __repr__(self) -> str:
        return repr(self._listed())


def is_complete(moves: Sequence[Move]) -> bool:
    """Whether a list that has been read to its end left out no move as too complex to find."""
    return not (isinstance(moves, LazyMoves) and moves._skipped)
