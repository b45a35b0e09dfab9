"""Tables in the browser's IndexedDB: a row for how each began, and a row for each event since."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NotRequired, Protocol

from typing_extensions import TypedDict

from cobblekey.tables.errors import AlreadyStored, StorageDown
from cobblekey.tables.events import TableEvent
from cobblekey.tables.metadata import FIRST_VERSION
from cobblekey.tables.ports import StoredTable, TableStore


class Row(TypedDict):
    """These keys are in users' browsers, so none may be renamed."""

    code: str
    version: int
    text: str
    """JSON: the setup and the start in a table's first row, and an event in each later one.

    It is text because a JavaScript number cannot hold every integer. An erased table's is empty.
    """
    at: NotRequired[float]
    request: NotRequired[str]


class Rows(Protocol):
    """``client/js/local/rows.js``. A failure is an exception whose ``name`` is an error code."""

    async def add(self, row: str, /) -> None:
        """A ``Row`` as JSON. A repeated code and version is ``already_stored``."""

    async def of_table(self, code: str, /) -> str:
        """A list of ``Row`` as JSON, by version."""

    async def code_made_by(self, request_id: str, /) -> str | None: ...

    async def erase_untouched(self, since: float, /) -> None: ...


class CannotSave(StorageDown):
    """The device's storage is full or blocked. Unlike a 503, a page shows it and does not retry."""

    status = 507


class BrowserTableStore(TableStore):
    """It does not note which tables are scheduled: one resumes when a page next opens it."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows

    async def add_table(
        self, code: str, table: StoredTable, request_id: str | None, scheduled: bool
    ) -> None:
        row = _row(code, FIRST_VERSION, {"setup": table.setup, "start": table.start})
        if request_id:
            row["request"] = request_id
        with _as_refusal():
            await self._rows.add(json.dumps(row))

    async def add_event(
        self, code: str, version: int, event: TableEvent, scheduled: bool | None
    ) -> None:
        row = _row(code, version, event)
        with _as_refusal():
            await self._rows.add(json.dumps(row))

    async def load(self, code: str) -> StoredTable | None:
        rows = await self._rows_of(code)
        if not rows or rows[0]["version"] != FIRST_VERSION or not rows[0]["text"]:
            return None
        if rows[-1]["version"] != FIRST_VERSION + len(rows) - 1:
            raise ValueError("an event is missing")
        first, *events = (json.loads(row["text"]) for row in rows)
        return StoredTable(first["setup"], first["start"], events)

    async def is_used(self, code: str) -> bool:
        return bool(await self._rows_of(code))

    async def code_made_by(self, request_id: str) -> str | None:
        with _as_refusal():
            return await self._rows.code_made_by(request_id)

    async def erase_untouched(self, since: float) -> None:
        with _as_refusal():
            await self._rows.erase_untouched(since)

    async def _rows_of(self, code: str) -> list[Row]:
        with _as_refusal():
            rows: list[Row] = json.loads(await self._rows.of_table(code))
        return rows


def _row(code: str, version: int, content: object) -> Row:
    text = json.dumps(content, separators=(",", ":"))
    return {"code": code, "version": version, "text": text, "at": time.time()}


@contextmanager
def _as_refusal() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        match getattr(error, "name", None):
            case "already_stored":
                raise AlreadyStored("storage_down") from None
            case "device_full" | "device_blocked" | "site_updated" as code:
                raise CannotSave(code) from None
        raise
