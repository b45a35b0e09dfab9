"""Letting other devices in while the server runs, and noticing whether any has come."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from starlette.requests import HTTPConnection

from cobblekey.server import addresses
from cobblekey.server.settings import Settings
from cobblekey.tables.errors import CannotServe, Conflict

_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


def is_hosting_computer(connection: HTTPConnection, settings: Settings) -> bool:
    """A proxy connects from this computer too, and so can a page whose name was pointed at it.

    A proxy can hide every sign of itself, so with a public address nobody counts.
    """
    return (
        settings.public_url is None
        and connection.client is not None
        and addresses.only_here(connection.client.host)
        and addresses.only_here(connection.url.hostname or "?")
        and connection.scope.get("http_version") != "1.0"
        and not any(header in connection.headers for header in _PROXY_HEADERS)
    )


class Network:
    def __init__(self, settings: Settings, listen_at: Callable[[str], Awaitable[None]]) -> None:
        self._settings = settings
        self._listen_at = listen_at
        self._opened: set[str] = set()
        self._opening = asyncio.Lock()
        self.arrived = False

    def urls(self) -> list[str]:
        """Where other devices find the server, the likeliest first."""
        if self._settings.public_url or addresses.listens_to_network(self._settings):
            return addresses.network_urls(self._settings)
        hosts = addresses.lan_addresses() if self._opened else []
        return [addresses.url(host, self._settings.port) for host in hosts if host in self._opened]

    async def open(self) -> None:
        """Listen at each of the computer's addresses. It may have gained one since last time."""
        async with self._opening:
            if not addresses.listens_to_network(self._settings):
                for host in set(addresses.lan_addresses()) - self._opened:
                    with suppress(CannotServe):
                        await self._listen_at(host)
                        self._opened.add(host)
        if not self.urls():
            raise Conflict("no_network")

    def notice(self, client: str, server: str) -> None:
        """The host trying the address from this computer says nothing of a firewall."""
        self.arrived = self.arrived or (client != server and not addresses.only_here(client))
