"""The 404 page."""

from fastapi import Request, Response

from cobblekey.server.pages.rendering import render


def not_found(request: Request) -> Response:
    return render(request, "missing.html", 404)
