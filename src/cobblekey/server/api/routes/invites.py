"""Routes that tell other devices how to reach this server and its tables."""

from typing import Any

import segno
from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from cobblekey.server.addresses import only_here
from cobblekey.server.api.auth import authenticate, bearer
from cobblekey.server.api.dependencies import services_of
from cobblekey.server.api.responses import reply
from cobblekey.server.network import Network, is_hosting_computer
from cobblekey.tables.errors import Forbidden

router = APIRouter()


@router.get("/tables/{code}/invite")
async def invite(request: Request, code: str) -> Response:
    """A link and a QR code that work on another device, if any can."""
    table, _ = await authenticate(request, code, bearer(request))
    return reply({"code": table.code} | await link_to(request, f"/t/{table.code}"))


@router.get("/network")
def network(request: Request) -> Response:
    """For the hosting computer: the addresses that others can use, and whether anyone has."""
    opened = _network(request)
    return reply({"urls": opened.urls(), "arrived": opened.arrived})


@router.post("/network")
async def open_network(request: Request) -> Response:
    """For the hosting computer: let in the other devices of its network."""
    await _network(request).open()
    return network(request)


async def link_to(request: Request, path: str) -> dict[str, Any]:
    """``url`` and ``qr`` are None while no other device can reach the server."""
    return await run_in_threadpool(_link_to, request, path)


def _link_to(request: Request, path: str) -> dict[str, Any]:
    asked = request.base_url
    if services_of(request).settings.public_url or only_here(asked.hostname or ""):
        bases = services_of(request).network.urls()
    else:
        bases = [str(asked).rstrip("/")]
    link = {
        "url": None,
        "qr": None,
        "hosting": is_hosting_computer(request, services_of(request).settings),
    }
    if not bases:
        return link
    url = bases[0] + path
    picture = segno.make_qr(url, error="m").svg_inline(omitsize=True, light="#fff", border=4)
    # With its namespace the same text works both inside a page and as an image.
    picture = picture.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    return link | {"url": url, "qr": picture}


def _network(request: Request) -> Network:
    if not is_hosting_computer(request, services_of(request).settings):
        raise Forbidden("hosting_computer_only")
    opened: Network = services_of(request).network
    return opened
