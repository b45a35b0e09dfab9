"""The addresses of the pages."""

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Receive, Scope, Send

from cobblekey.server.pages.rendering import render

router = APIRouter()


@router.get("/t/{code}")
def table(request: Request, code: str) -> Response:
    return render(request, "table.html", code=code.upper())


def missing(request: Request) -> Response:
    return render(request, "missing.html", 404)


def with_missing_page(refuse: ASGIApp) -> ASGIApp:
    """Answers an unknown address with a page, but leaves the API and sockets to ``refuse``."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"].startswith("/api/"):
            await refuse(scope, receive, send)
        else:
            page = await run_in_threadpool(missing, Request(scope))
            await page(scope, receive, send)

    return answer
