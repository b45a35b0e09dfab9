"""Routes by which the hosting computer lets other devices in."""

from fastapi import APIRouter, Depends
from fastapi.concurrency import run_in_threadpool
from typing_extensions import TypedDict

from cobblekey.server.api.auth import require_hosting_computer
from cobblekey.server.api.dependencies import ServicesDep

router = APIRouter(prefix="/network", dependencies=[Depends(require_hosting_computer)])


class NetworkStatus(TypedDict):
    urls: list[str]
    arrived: bool


@router.get("")
async def read_network(services: ServicesDep) -> NetworkStatus:
    """The addresses that others can use, and whether anyone has."""
    network = services.network
    return {"urls": await run_in_threadpool(network.urls), "arrived": network.arrived}


@router.post("")
async def open_network(services: ServicesDep) -> NetworkStatus:
    """Let in the other devices of this computer's network."""
    await services.network.open()
    return await read_network(services)
