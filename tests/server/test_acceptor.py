"""The server goes on listening, whatever happens to a connection as it is accepted."""

import asyncio
import errno
import socket
import struct
import sys
from contextlib import ExitStack

import pytest

from cobblekey.server.acceptor import Acceptor, log_unless_reset
from cobblekey.server.serve import allow_many_sockets
from tests.server.harness import PATIENCE

LINGER_NO_TIME = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)


class Greeter(asyncio.Protocol):
    def connection_made(self, transport):
        transport.write(b"hello")
        transport.close()


@pytest.mark.parametrize("code", [errno.ECONNRESET, errno.EINVAL, errno.EMFILE])
def test_an_accept_that_fails_costs_no_other_connection(code):
    faults = [OSError(code, "the accept failed")] * 3

    class FailingListener(socket.socket):
        def accept(self):
            if faults:
                raise faults.pop()
            return super().accept()

    async def greeting():
        listener = FailingListener()
        listener.bind(("127.0.0.1", 0))
        acceptor = Acceptor(listener, Greeter)
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        heard = await asyncio.wait_for(reader.read(), PATIENCE)
        writer.close()
        await acceptor.close()
        assert listener.fileno() == -1
        return heard

    # The selector loop is the one that calls a listener's own accept().
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        assert runner.run(greeting()) == b"hello"
    assert not faults


def test_only_resets_are_kept_out_of_the_log(caplog):
    with asyncio.Runner() as runner:
        for error in (ConnectionResetError(), KeyError()):
            log_unless_reset(runner.get_loop(), {"message": repr(error), "exception": error})
    assert [record.message for record in caplog.records] == ["KeyError()"]


def test_after_many_resets_the_server_holds_more_than_512_connections(own_server):
    """Only on Windows does this meet the two faults: a closed listener, and ``select``'s limit."""
    address = "127.0.0.1", own_server.port
    for _ in range(300):
        with socket.create_connection(address, PATIENCE) as client:
            client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, LINGER_NO_TIME)
    allow_many_sockets()
    with ExitStack() as stack:
        clients = [
            stack.enter_context(socket.create_connection(address, PATIENCE)) for _ in range(600)
        ]
        for client in clients:
            client.sendall(b"GET /health HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        assert {client.recv(12) for client in clients} == {b"HTTP/1.1 200"}
    assert "Traceback" not in own_server.output
