"""Finding the pupils among a sheet's rows, and each one's first name."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.decks.diagnostics import Diagnostic, Location
from cobblekey.decks.grids import MAX_HEADER_ROW, Grid
from cobblekey.decks.values import as_written, is_blank, normalize_text
from cobblekey.server.classes.class_list.headings import Role, header_score, name_columns

Row = tuple[int, Sequence[object]]

_MAX_CELL = 200
# A bullet or a number in front, an email address, a remark in brackets, or a direction mark.
_DECORATION = re.compile(
    r"^(?:[-*•·]\s|\d+[.)]?\s|\d+[.)]|')|\S+@\S+|\(.*?\)|[\u202a-\u202e\u2066-\u2069]"
)
_NOT_A_NAME = re.compile(
    r"""[:=] | ^\# | \d[/.-]\d | ^[\d\s.,%-]*$
    | \b(?:totals?|class|year|list|register|page|printed|clase|curso|grupo|lista|listado)\ \d
    | ^totals?\b | ^(?:class|list|register|printed|generated|exported|clase|lista|listado)\ \w
    | \ (?:list|register|roster|pupils|students|alumnos)$""",
    re.IGNORECASE | re.VERBOSE,
)
_COMMA = re.compile("[,\u060c\u3001\uff0c]")


class Person(NamedTuple):
    given: str
    surname: str
    listed: str
    """The name as the list has it."""


class People(NamedTuple):
    found: list[Person]
    left_out: list[str]
    """The rows that seem to be titles, totals or notes."""
    surname_first: bool | None
    """How names were read whose order the list does not show. None if there were none."""


def find_people(grid: Grid, surname_first: bool | None) -> People:
    """Raises ``BadSetup`` for a spreadsheet's error in place of a name."""
    rows, columns = _below_header(grid.rows)
    in_two_columns = False
    if not columns:
        if len(rows) == 1 and _filled(rows[0][1]) > 2 and all(map(_is_word, rows[0][1][:3])):
            # Names typed on one line, with commas between them.
            rows = [(rows[0][0], [cell]) for cell in rows[0][1] if not is_blank(cell)]
        columns = _guess_columns(rows, surname_first is not False)
        in_two_columns = "surname" in columns
    if surname_first is None:
        surname_first = in_two_columns
    widths = Counter(_filled(cells) for _, cells in rows)
    is_table = sum(count for width, count in widths.items() if width > 2) > len(rows) / 2

    found, left_out, order_matters = [], [], in_two_columns
    for number, cells in rows:
        if name_columns(cells) == columns:
            # The header is repeated on each page.
            continue
        names = _names_in(cells, columns, Location(number, grid.sheet))
        person = _person(names, surname_first)
        if person is None or (is_table and _filled(cells) == 1):
            left_out.append(excerpt(" ".join(as_written(cell) for cell in cells).strip()))
            continue
        found.append(person)
        order_matters = order_matters or person != _person(names, not surname_first)
    return People(found, left_out, surname_first if order_matters else None)


def has_header(grid: Grid) -> bool:
    return any(header_score(cells) for _, cells in grid.rows[:MAX_HEADER_ROW])


def _below_header(rows: Sequence[Row]) -> tuple[Sequence[Row], dict[Role, int]]:
    scores = [(header_score(cells), _filled(cells)) for _, cells in rows[:MAX_HEADER_ROW]]
    if not scores or max(scores)[0] == 0:
        return rows, {}
    at = scores.index(max(scores))
    columns = name_columns(rows[at][1])
    if columns.keys() == {"surname"}:
        raise BadSetup("list_only_surnames")
    # A heading alone may be a title, or stand over names that their commas have split in two.
    is_alone = scores[at][1] == 1 and columns.keys() <= {"whole", "surname_first"}
    is_split = sum(_filled(cells) > 1 for _, cells in rows[at:]) > len(rows[at + 1 :]) / 2
    return rows[at + 1 :], {} if is_alone and is_split else columns


def _guess_columns(rows: Sequence[Row], surname_first: bool) -> dict[Role, int]:
    """With no header, names are in the first column or two that hold varied words."""
    wordy: dict[int, list[str]] = {}
    for at in range(max((len(cells) for _, cells in rows), default=0)):
        words = [str(cells[at]) for _, cells in rows if at < len(cells) and _is_word(cells[at])]
        if len(words) > len(rows) / 2 and len(set(words)) >= len(words) / 2:
            wordy[at] = words
    first = min(wordy, default=0)
    has_commas = any(_COMMA.search(word) for word in wordy.get(first, []))
    if first + 1 not in wordy or has_commas:
        return {"whole": first}
    roles: list[Role] = ["surname", "given"] if surname_first else ["given", "surname"]
    return {role: first + offset for offset, role in enumerate(roles)}


def _is_word(cell: object) -> bool:
    """Not a number, a date, an address, a form such as 7B, or M or F."""
    return isinstance(cell, str) and cell not in ("M", "F") and bool(re.fullmatch(r"[^\d@]+", cell))


def _filled(cells: Sequence[object]) -> int:
    return sum(not is_blank(cell) for cell in cells)


def _names_in(
    cells: Sequence[object], columns: Mapping[Role, int], location: Location
) -> dict[Role, str]:
    names: dict[Role, str] = {}
    for role, at in columns.items():
        cell = cells[at] if at < len(cells) else None
        if isinstance(cell, BadSetup):
            raise Diagnostic(location, cell).error()
        text = normalize_text(as_written(cell)[:_MAX_CELL])
        if name := normalize_text(_DECORATION.sub("", text)).strip(",;. "):
            names[role] = name
    return names


def _person(names: Mapping[Role, str], surname_first: bool) -> Person | None:
    whole = names.get("surname_first") or names.get("whole", "")
    given, surname = _split(whole, surname_first or "surname_first" in names)
    given, surname = names.get("given", given), names.get("surname", surname)
    listed = f"{given} {surname}".strip() if "given" in names or not whole else whole
    preferred = names.get("preferred", "")
    if not listed:
        listed = preferred
        given, surname = _split(preferred, surname_first)
    else:
        given = _without(preferred, surname) or _without(given, surname) or given
    if not given or any(_NOT_A_NAME.search(text) for text in names.values()):
        return None
    return Person(given, surname, listed)


def _without(name: str, surname: str) -> str:
    """A column headed "Name" or "Preferred name" may hold the surname too."""
    surnames = surname.casefold().split()
    return " ".join(
        word for word in _COMMA.sub(" ", name).split() if word.casefold() not in surnames
    )


def _split(whole: str, surname_first: bool) -> tuple[str, str]:
    """A name's first name and surname."""
    if len(parts := _COMMA.split(whole)) > 1:
        return parts[1].strip(), parts[0].strip()
    words = whole.split()
    # "Sam B" and "Player 2" are nicknames already.
    if len(words) < 2 or (len(words) == 2 and re.fullmatch(r"[A-Z]|\d+|\W+", words[1])):
        return whole, ""
    capitals = [word for word in words if word.isupper() and len(word.strip(".")) > 2]
    if capitals and (others := [word for word in words if not word.isupper()]):
        return others[0], capitals[0]
    return (words[-1], words[0]) if surname_first else (words[0], words[-1])
