"""The health check, for a monitor."""

from typing import Literal

from typing_extensions import TypedDict

from cobblekey.service.host import Host
from cobblekey.service.routing import Router

router = Router()


class Health(TypedDict):
    status: Literal["ok"]


@router.get("/health")
@router.head("/health")
async def health(host: Host) -> Health:
    """503 while the database cannot be read, or its last write failed."""
    await host.check_health()
    return {"status": "ok"}
