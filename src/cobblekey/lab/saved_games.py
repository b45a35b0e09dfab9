"""Reading a file that holds one record, or the arena's records with one on each line."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from cobblekey.core.errors import BadSetup, excerpt

MAX_RECORD = 8 * 2**20


def saved_game(path: Path, number: int | None) -> dict[str, Any]:
    """The game with this number in the arena, or for None the first. Raises ``BadSetup``."""
    name = excerpt(str(path), 200)
    found = 0
    try:
        # Reading a pipe or a terminal would wait for ever.
        if path.exists() and not path.is_file():
            raise BadSetup("replay_no_games", file=name)
        with path.open("rb") as start:
            encoding = json.detect_encoding(start.read(4))
        with path.open(encoding=encoding, errors="replace") as file:
            for record in _records(file):
                if number in (None, _number(record, found)):
                    return record
                found += 1
    except OSError as error:
        raise BadSetup("unreadable_file", file=name, reason=error.strerror) from None
    if not found:
        raise BadSetup("replay_no_games", file=name)
    raise BadSetup("replay_no_such_game", file=name, number=number, count=found)


def _records(file: TextIO) -> Iterator[dict[str, Any]]:
    if whole := _record(file.read(MAX_RECORD)):
        yield whole
        return
    file.seek(0)
    # A run that was cut off leaves half a line, which should not hide the rest.
    yield from filter(None, map(_record, iter(partial(file.readline, MAX_RECORD), "")))


def _record(text: str) -> dict[str, Any] | None:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return data if isinstance(data, dict) and "moves" in data else None


def _number(record: dict[str, Any], place: int) -> int:
    match record:
        case {"arena": {"number": int(number)}}:
            return number
    return place
