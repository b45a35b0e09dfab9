"""The route that gives the hosting computer a file of games to replay."""

from fastapi import APIRouter, Depends
from fastapi.responses import FileResponse

from cobblekey.server.api.auth import require_hosting_computer
from cobblekey.server.api.dependencies import ServicesDep
from cobblekey.server.api.responses import FILE_SCHEMA
from cobblekey.tables.errors import NotFound

router = APIRouter()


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
