"""The health check, for a monitor."""

from typing import Literal

from fastapi import APIRouter
from typing_extensions import TypedDict

from cobblekey.server.api.dependencies import ServicesDep

router = APIRouter()


class Health(TypedDict):
    status: Literal["ok"]


@router.get("/health")
@router.head("/health", include_in_schema=False)
async def health(services: ServicesDep) -> Health:
    """503 while the database cannot be read, or its last write failed."""
    await services.store.check_health()
    return {"status": "ok"}
