"""Short text for the values in a trace. Looking at a card here does not count as reading it."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from cobblekey.cards.language.values import SCALARS, VIEWS, Card, Routine, Set

MAX_VALUE_TEXT = 60


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def display(value: Any) -> str:
    text = ""
    # Piece by piece, so that a huge value, or a list that holds itself, is never walked in full.
    for piece in _pieces(value):
        text += piece
        if len(text) > MAX_VALUE_TEXT:
            break
    return shorten(text, MAX_VALUE_TEXT)


def _pieces(value: Any) -> Iterator[str]:
    kind = type(value)
    if kind is str:
        text = repr(value[:MAX_VALUE_TEXT])
        yield text if '"' in text or "'" in value else f'"{text[1:-1]}"'
    elif kind in SCALARS or kind is range:
        yield repr(value)
    elif kind is Card:
        yield f"{value.face.colour} {value.face.value}"
    elif kind is tuple:
        yield from _listed("(", value, ",)" if len(value) == 1 else ")")
    elif isinstance(value, list) or kind in VIEWS:
        yield from _listed("[", value, "]")
    elif kind is Set:
        members = list(islice(value.members, MAX_VALUE_TEXT))
        if {type(member) for member in members} in ({int}, {str}):
            members.sort()
        if members:
            yield from _listed("{", members, "}")
        else:
            yield "set()"
    elif kind is dict:
        yield "{"
        for place, (key, item) in enumerate(value.items()):
            if place:
                yield ", "
            yield from _pieces(key)
            yield ": "
            yield from _pieces(item)
        yield "}"
    else:
        yield value.name if isinstance(value, Routine) else "…"


def _listed(opening: str, items: Iterable[Any], closing: str) -> Iterator[str]:
    yield opening
    for place, item in enumerate(items):
        if place:
            yield ", "
        yield from _pieces(item)
    yield closing
