"""The 404 page."""

from fastapi import Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Receive, Scope, Send

from cobblekey.server.pages.rendering import render


def not_found(request: Request) -> Response:
    return render(request, "missing.html", 404)


def with_not_found_page(fallback: ASGIApp) -> ASGIApp:
    """Answers an unknown address with the 404 page. The API and sockets get ``fallback``."""

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"].startswith("/api/"):
            await fallback(scope, receive, send)
        else:
            page = await run_in_threadpool(not_found, Request(scope))
            await page(scope, receive, send)

    return answer
