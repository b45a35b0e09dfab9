"""A link and a QR code that work on another device."""

import segno
from fastapi.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection

from cobblekey.server.addresses import is_loopback_host
from cobblekey.server.api.dependencies import services_of
from cobblekey.server.network import is_hosting_computer
from cobblekey.server.urls import url
from cobblekey.service.schemas import SharedLink


async def link_to(request: HTTPConnection, path: str) -> SharedLink:
    return await run_in_threadpool(_link_to, request, path)


def _link_to(request: HTTPConnection, path: str) -> SharedLink:
    services = services_of(request)
    hosting = is_hosting_computer(request, services.settings)
    if services.settings.public_url or is_loopback_host(request.base_url.hostname or ""):
        origins = services.network.urls()
    else:
        origins = [str(request.base_url).rstrip("/")]
    if not origins:
        return {"url": None, "qr": None, "hosting": hosting}
    link = origins[0] + url(path)
    return {"url": link, "qr": qr_code(link), "hosting": hosting}


def qr_code(link: str) -> str:
    """As SVG."""
    qr = segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff", border=4)
    # With its namespace the same text works both inside a page and as an image.
    return qr.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
