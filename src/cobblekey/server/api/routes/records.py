"""Routes for a finished game's record and replay."""

import json

from fastapi import APIRouter, Depends, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse
from typing_extensions import TypedDict

from cobblekey.core.json_types import RecordJson
from cobblekey.server.api.auth import AtTable, AtWholeTable, require_hosting_computer
from cobblekey.server.api.dependencies import ServicesDep, limit_creation
from cobblekey.server.api.responses import FILE_SCHEMA
from cobblekey.server.api.schemas import Body, Key
from cobblekey.tables import creation, player_view
from cobblekey.tables.errors import NotFound
from cobblekey.tables.messages import ReplayFrame
from cobblekey.tables.tokens import TokenRequest

router = APIRouter()


class RecordUpload(Body):
    record: dict[str, object]


class OpenedRecord(TypedDict):
    code: str


@router.get("/tables/{code}/record")
async def download_record(access: AtWholeTable, response: Response) -> RecordJson:
    """The whole game, secrets included. It holds no names."""
    snapshot = access.table.current
    record = player_view.record(snapshot)
    filename = f"{snapshot.rules.game}-{snapshot.code}.json"
    response.headers["Content-Disposition"] = f'attachment; filename="{filename}"'
    return record


@router.post("/records", status_code=201, dependencies=[Depends(limit_creation)])
async def open_record(
    body: RecordUpload, services: ServicesDep, idempotency_key: Key = None
) -> OpenedRecord:
    """Make a finished table from a record, to replay it. An unfinished game counts as stopped."""
    request = TokenRequest(idempotency_key, await run_in_threadpool(json.dumps, body.record))
    created = await creation.create_from_record(services.tables, body.record, request)
    return {"code": created["code"]}


@router.get(
    "/records/file",
    response_class=FileResponse,
    responses={200: {"content": {"application/octet-stream": FILE_SCHEMA}}},
    dependencies=[Depends(require_hosting_computer)],
)
def file_to_replay(services: ServicesDep) -> FileResponse:
    """The file that ``cobblekey replay`` was started with."""
    file = services.settings.saved_games
    if file is None or not file.is_file():
        raise NotFound("replay_no_file")
    return FileResponse(file, media_type="application/octet-stream")


@router.get("/tables/{code}/replay")
async def replay(access: AtTable, services: ServicesDep, move: int = 0) -> ReplayFrame:
    """The game after some number of moves, with what every seat was hiding."""
    states = await services.shared.history(access.table.current)
    return player_view.replay_frame(states, access.caller, move)
