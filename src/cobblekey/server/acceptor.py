"""Accepting connections, whatever happens to any one of them.

asyncio's own server on Windows closes its listener for good when a client resets a connection while
it is being accepted (CPython issue 93821). The selector loop does not, but is limited to 512
sockets there. So this accept loop takes the place of ``loop.create_server``, on every system.
"""

import asyncio
import socket
from collections.abc import Callable

BACKLOG = 2048
RETRY_SECONDS = 0.01
_WINDOWS_RESETS = (59, 64, 10057)
"""ERROR_UNEXP_NET_ERR, ERROR_NETNAME_DELETED and WSAENOTCONN: none is a ``ConnectionError``."""


class Acceptor:
    """Gives each of a listener's connections to a new protocol, until it is closed."""

    def __init__(self, listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
        listener.setblocking(False)
        listener.listen(BACKLOG)
        self._listener = listener
        self._protocol = protocol
        self._loop = asyncio.get_running_loop()
        self._attaching: set[asyncio.Task[None]] = set()
        self._accepting = self._loop.create_task(self._accept())

    async def close(self) -> None:
        """Stop listening. Connections that are open stay open."""
        self._accepting.cancel()
        await asyncio.wait([self._accepting, *self._attaching])
        self._listener.close()

    async def _accept(self) -> None:
        while True:
            try:
                connection, _ = await self._loop.sock_accept(self._listener)
            except OSError as error:
                # Any other cause, such as having no file descriptor left, needs time to pass.
                await asyncio.sleep(0 if _is_reset(error) else RETRY_SECONDS)
                continue
            task = self._loop.create_task(self._attach(connection))
            self._attaching.add(task)
            task.add_done_callback(self._attaching.discard)

    async def _attach(self, connection: socket.socket) -> None:
        try:
            await self._loop.connect_accepted_socket(self._protocol, connection)
        except OSError:
            connection.close()


def log_unless_reset(loop: asyncio.AbstractEventLoop, context: dict[str, object]) -> None:
    """A loop's exception handler. On Windows, asyncio logs a traceback for each client's reset."""
    if not _is_reset(context.get("exception")):
        loop.default_exception_handler(context)


def _is_reset(error: object) -> bool:
    if isinstance(error, ConnectionResetError | ConnectionAbortedError):
        return True
    return getattr(error, "winerror", None) in _WINDOWS_RESETS
