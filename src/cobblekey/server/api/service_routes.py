"""Mounts the service's routes on FastAPI, which checks their requests and writes their schema."""

import inspect
from collections.abc import Iterable
from functools import wraps
from typing import Annotated, get_args, get_origin

from fastapi import APIRouter, Depends
from starlette.requests import HTTPConnection

from cobblekey.server.api.auth import bearer
from cobblekey.server.api.dependencies import limit_creation, services_of
from cobblekey.server.api.host import ServerHost
from cobblekey.server.api.responses import JsonResponse
from cobblekey.server.api.schemas import Key
from cobblekey.service.access import TableAccess, authenticate
from cobblekey.service.host import Host
from cobblekey.service.routing import Handler, Route, Written


def router(routes: Iterable[Route]) -> APIRouter:
    mounted = APIRouter()
    for route in routes:
        answer = inspect.signature(route.handler).return_annotation
        mounted.add_api_route(
            route.path,
            _endpoint(route),
            methods=[route.method],
            status_code=route.status,
            response_model=get_args(answer)[0] if get_origin(answer) is Written else answer,
            dependencies=[Depends(limit_creation)] if route.creates else [],
            include_in_schema=route.method != "HEAD",
        )
    return mounted


async def host_of(connection: HTTPConnection) -> Host:
    """A request has one, which its authentication and its route share."""
    return ServerHost(connection)


HostDep = Annotated[Host, Depends(host_of)]


async def _access(connection: HTTPConnection, host: HostDep, code: str) -> TableAccess:
    return await authenticate(host, code, bearer(connection))


async def _paced_access(connection: HTTPConnection, host: HostDep, code: str) -> TableAccess:
    access = await _access(connection, host, code)
    await services_of(connection).large_json.wait_to_send(access.table)
    return access


def _endpoint(route: Route) -> Handler:
    """The route's function, with a signature that tells FastAPI how to fill each parameter."""

    @wraps(route.handler)
    async def endpoint(**arguments: object) -> object:
        answer = await route.handler(**arguments)
        if isinstance(answer, Written):
            return JsonResponse(answer.json, route.status, answer.headers)
        return answer

    filled: dict[str, object] = {
        "host": HostDep,
        "access": Annotated[TableAccess, Depends(_paced_access if route.sends_deck else _access)],
        "idempotency_key": Key,
    }
    parameters = [
        parameter.replace(annotation=filled.get(name, parameter.annotation))
        for name, parameter in inspect.signature(route.handler).parameters.items()
    ]
    endpoint.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return endpoint
