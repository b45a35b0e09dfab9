"""Opening a running server to its local network, and noting whether any device gets through."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from starlette.requests import HTTPConnection

from cobblekey.server import addresses
from cobblekey.server.errors import CannotServe
from cobblekey.server.network_choice import NetworkChoice
from cobblekey.server.settings import Settings
from cobblekey.tables.errors import Conflict

RENEW_SECONDS = 600

_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-real-ip")


def is_hosting_computer(connection: HTTPConnection, settings: Settings) -> bool:
    """Whether the caller is a browser on the computer that runs the server.

    A loopback client is not enough: it may be a proxy, or a page that uses DNS rebinding. A proxy
    can hide every sign of itself, so with a public URL nobody counts.
    """
    return (
        settings.public_url is None
        and connection.client is not None
        and addresses.is_loopback_host(connection.client.host)
        and addresses.is_loopback_host(connection.url.hostname or "?")
        and connection.scope.get("http_version") != "1.0"
        and not any(header in connection.headers for header in _PROXY_HEADERS)
    )


class Network:
    def __init__(
        self,
        settings: Settings,
        listen_at: Callable[[str], Awaitable[None]],
        choice: NetworkChoice,
    ) -> None:
        self._settings = settings
        self._listen_at = listen_at
        self._choice = choice
        self._opened: set[str] = set()
        self._opening = asyncio.Lock()
        self._renew_at = 0.0
        self.arrived = False

    def urls(self) -> list[str]:
        """Where other devices find the server, the likeliest first."""
        if self._settings.public_url or addresses.listens_to_network(self._settings):
            return addresses.network_urls(self._settings)
        hosts = addresses.lan_addresses() if self._opened else []
        return [addresses.url(host, self._settings.port) for host in hosts if host in self._opened]

    async def open(self) -> None:
        """Listen at each of the computer's addresses. It may have gained one since last time."""
        await self._listen(addresses.lan_addresses())
        if not self.urls():
            raise Conflict("no_network")
        if self._opened:
            self._choice.save(self._opened)

    async def restore(self) -> None:
        """After a restart, listen again where the host had let other devices in."""
        if self._settings.public_url is None and (chosen := self._choice.load()):
            await self._listen(host for host in addresses.lan_addresses() if host in chosen)

    def note_request(self, client: str, server: str) -> None:
        """A request from this computer to its own address does not show that a firewall is open."""
        if client == server or addresses.is_loopback_host(client):
            return
        self.arrived = True
        if self._opened and time.monotonic() >= self._renew_at:
            self._renew_at = time.monotonic() + RENEW_SECONDS
            self._choice.save(self._opened)

    async def _listen(self, hosts: Iterable[str]) -> None:
        if addresses.listens_to_network(self._settings):
            return
        async with self._opening:
            for host in set(hosts) - self._opened:
                with suppress(CannotServe):
                    await self._listen_at(host)
                    self._opened.add(host)
