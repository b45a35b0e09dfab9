"""Routes for a finished game's record and replay."""

import json
from functools import partial

from typing_extensions import TypedDict

from cobblekey.core.json_types import RecordJson
from cobblekey.service.access import TableAccess
from cobblekey.service.host import Host
from cobblekey.service.json_text import to_text
from cobblekey.service.routing import Router, Written
from cobblekey.service.schemas import RequestBody
from cobblekey.tables import creation, player_view
from cobblekey.tables.messages import ReplayFrame
from cobblekey.tables.tokens import TokenRequest

router = Router("/api")


class RecordUpload(RequestBody):
    record: dict[str, object]


class OpenedRecord(TypedDict):
    code: str


@router.get("/tables/{code}/record", sends_deck=True)
async def download_record(access: TableAccess) -> Written[RecordJson]:
    """The whole game, secrets included. It holds no names."""
    snapshot = access.table.current
    record = player_view.record(snapshot)
    filename = f"{snapshot.rules.game}-{snapshot.code}.json"
    headers = {"Content-Disposition": f'attachment; filename="{filename}"'}
    return Written(to_text(record).encode(), headers)


@router.post("/records", status=201, creates=True)
async def open_record(
    host: Host, body: RecordUpload, idempotency_key: str | None = None
) -> OpenedRecord:
    """Make a finished table from a record, to replay it. An unfinished game counts as stopped."""
    content = await host.executor.in_thread(partial(json.dumps, body.record))
    request = TokenRequest(idempotency_key, content)
    created = await creation.create_from_record(host.tables, body.record, request)
    return {"code": created["code"]}


@router.get("/tables/{code}/replay")
async def replay(host: Host, access: TableAccess, move: int = 0) -> ReplayFrame:
    """The game after some number of moves, with what every seat was hiding."""
    states = await host.shared.history(access.table.current)
    return player_view.replay_frame(states, access.caller, move)
