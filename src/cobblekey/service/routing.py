"""Declaring a route.

A route is an ``async`` function. Its docstring and return annotation describe it in the API's
schema, and its parameters are filled by name:

- ``host``: the ``Host``
- ``access``: the ``TableAccess`` for the path's ``{code}`` and the caller's token
- ``body``: the request's JSON, as the ``RequestBody`` that it is annotated with
- ``idempotency_key``: that header, or None
- any other: the part of the path with that name, or else the query's value
"""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")
Handler = Callable[..., Awaitable[object]]
H = TypeVar("H", bound=Handler)


class Route(NamedTuple):
    method: str
    path: str
    handler: Handler
    status: int = 200
    creates: bool = False
    """It makes a table, which a server counts against the caller's limit."""
    sends_deck: bool = False
    """Its answer holds the table's deck, which a server paces if it is large."""


@dataclass
class Written(Generic[T]):
    """An answer that is JSON already, of the shape ``T``. A worker writes one that may be large."""

    json: bytes
    headers: Mapping[str, str] = field(default_factory=dict)


class Router:
    """The routes of one module, whose paths all begin with ``prefix``."""

    def __init__(self, prefix: str = "") -> None:
        self.routes: list[Route] = []
        self._prefix = prefix

    def get(self, path: str, *, sends_deck: bool = False) -> Callable[[H], H]:
        return self._adding("GET", path, 200, False, sends_deck)

    def head(self, path: str) -> Callable[[H], H]:
        return self._adding("HEAD", path, 200, False, False)

    def post(
        self, path: str, *, status: int = 200, creates: bool = False, sends_deck: bool = False
    ) -> Callable[[H], H]:
        return self._adding("POST", path, status, creates, sends_deck)

    def _adding(
        self, method: str, path: str, status: int, creates: bool, sends_deck: bool
    ) -> Callable[[H], H]:
        def add(handler: H) -> H:
            route = Route(method, self._prefix + path, handler, status, creates, sends_deck)
            self.routes.append(route)
            return handler

        return add
