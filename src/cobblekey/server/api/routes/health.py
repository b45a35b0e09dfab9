"""For a monitor: whether the server can reach its database."""

from fastapi import APIRouter, Request, Response

from cobblekey.server.api.dependencies import services_of
from cobblekey.server.api.responses import reply

router = APIRouter()


@router.get("/health")
@router.head("/health", include_in_schema=False)
async def health(request: Request) -> Response:
    """503 while the database cannot be read, or its last write failed."""
    await services_of(request).store.check()
    return reply({"status": "ok"})
