"""The route that finds the page for a typed code."""

from fastapi import APIRouter, Request
from typing_extensions import TypedDict

from cobblekey.server.api.auth import find_class, visitor_access
from cobblekey.server.api.host import ServerHost
from cobblekey.server.urls import url
from cobblekey.service.access import authenticate

router = APIRouter()


class CodePage(TypedDict):
    path: str


@router.get("/codes/{code}")
async def find_page(request: Request, code: str) -> CodePage:
    """The page for a code, whether it is a class's or a table's."""
    if await find_class(request, code):
        room = await visitor_access(request, code)
        return {"path": url(f"/c/{room.code}")}
    table, _ = await authenticate(ServerHost(request), code, None)
    return {"path": url(f"/t/{table.code}")}
