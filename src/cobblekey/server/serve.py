"""Running the server: claim the database, take the port, and serve until told to stop."""

import asyncio
import errno
import gc
import logging
import signal
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

import uvicorn

from cobblekey.core.errors import excerpt
from cobblekey.server.acceptor import Acceptor, log_unless_reset
from cobblekey.server.api.schemas import MAX_MESSAGE
from cobblekey.server.app import create_app, stop_work
from cobblekey.server.errors import CannotServe
from cobblekey.server.network import Network
from cobblekey.server.network_choice import NetworkChoice
from cobblekey.server.settings import DEFAULT_PORT, Settings
from cobblekey.server.storage.database import locate, open_database, reason

OPEN_FILES = 10_000
UNREAD_SECONDS = 20
SWITCH_SECONDS = 0.001
GC_THRESHOLDS = 10_000, 2, 10


class _Server(uvicorn.Server):
    """Uvicorn, with an ``Acceptor`` for each listener."""

    def __init__(
        self,
        config: uvicorn.Config,
        on_ready: Callable[[], Awaitable[None]],
        on_stopping: Callable[[], None],
    ) -> None:
        super().__init__(config)
        self._on_ready = on_ready
        self._on_stopping = on_stopping
        self._acceptors: list[Acceptor] = []

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().set_exception_handler(log_unless_reset)
        await super().startup(sockets=[])
        if self.started:
            for listener in sockets or []:
                self.accept_from(listener)
            tune_interpreter()
            await self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._on_stopping()
        for acceptor in self._acceptors:
            await acceptor.close()
        await super().shutdown(sockets)

    def accept_from(self, listener: socket.socket) -> None:
        def protocol() -> asyncio.Protocol:
            make: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
            return make(self.config, self.server_state, self.lifespan.state)

        self._acceptors.append(Acceptor(listener, protocol))


def run(
    wanted: Settings,
    port: int | None,
    database: str | None,
    on_ready: Callable[[Settings, list[str]], None],
) -> None:
    """Serve until Ctrl+C. ``on_ready`` gets the URLs for other devices. Raises ``CannotServe``."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    # Uvicorn shuts down cleanly on a signal, and then raises the signal again.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    allow_many_sockets()
    with (
        suppress(KeyboardInterrupt),
        open_database(database) as engine,
        listen(wanted.host, port) as listener,
    ):
        host, port = listener.getsockname()[:2]
        settings = replace(wanted, host=host, port=port or 0)

        async def listen_at(address: str) -> None:
            server.accept_from(listen(address, settings.port))

        network = Network(settings, listen_at, NetworkChoice.for_database(locate(database).name))

        async def finish_starting() -> None:
            await network.restore()
            on_ready(settings, network.urls())

        app = create_app(engine, settings, network)
        config = uvicorn.Config(
            app,
            log_config=None,
            access_log=False,
            server_header=False,
            ws="websockets-sansio",
            # Compression would cost each socket about 100 KB.
            ws_per_message_deflate=False,
            ws_max_size=MAX_MESSAGE,
            timeout_keep_alive=30,
            timeout_graceful_shutdown=3,
        )
        server = _Server(config, finish_starting, lambda: stop_work(app))
        server.run([listener])


def tune_interpreter() -> None:
    # gc.freeze() keeps start-up objects out of collections, which pause every table.
    gc.freeze()
    gc.set_threshold(*GC_THRESHOLDS)
    # The event loop waits this long for the GIL while a thread runs slow card code.
    sys.setswitchinterval(SWITCH_SECONDS)


def allow_many_sockets() -> None:
    """macOS starts a process with room for 256 open files, and Linux with 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def listen(host: str, port: int | None, usual: int = DEFAULT_PORT) -> socket.socket:
    """A listening socket. With no port given it takes the usual one, or else any that is free."""
    if port is None:
        with suppress(CannotServe):
            return listen(host, usual)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server(
            (host.strip("[]"), port or 0),
            family=family,
            dualstack_ipv6=host.strip("[]") == "::" and socket.has_dualstack_ipv6(),
        )
    except (OSError, TypeError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CannotServe("serve_port_busy", port=port) from None
        cause = reason(error).partition(" (while")[0]
        raise CannotServe("serve_address", host=excerpt(host), reason=cause) from None
    # Connections inherit this. Without it each small reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if limit := getattr(socket, "TCP_USER_TIMEOUT", None):
        # Closing waits for what is queued to be read, which some clients never do.
        listener.setsockopt(socket.IPPROTO_TCP, limit, 1000 * UNREAD_SECONDS)
    return listener
