"""What a PostgreSQL URL sets is kept, beside the server's own settings."""

import socket
import struct
from concurrent.futures import ThreadPoolExecutor

import pytest

from cobblekey.server.errors import CannotServe
from cobblekey.server.storage.database import open_database


def settings(url, *names):
    with open_database(url) as engine, engine.connect() as connection:
        found = {name: connection.exec_driver_sql(f"SHOW {name}").scalar() for name in names}
        return found, connection.connection.driver_connection.info.get_parameters()


def test_a_urls_options_and_timeout_are_kept(postgres):
    query = "options=-c%20work_mem%3D7MB%20-c%20lock_timeout%3D9s&connect_timeout=17"
    names = "work_mem", "lock_timeout", "synchronous_commit"
    found, parameters = settings(f"{postgres.new_database()}?{query}", *names)
    assert found == {"work_mem": "7MB", "lock_timeout": "9s", "synchronous_commit": "on"}
    assert parameters["connect_timeout"] == "17"
    assert parameters["tcp_user_timeout"] == "5000"


def test_libpqs_own_variables_are_kept(postgres, monkeypatch):
    monkeypatch.setenv("PGOPTIONS", "-c work_mem=6MB")
    found, parameters = settings(postgres.new_database(), "work_mem", "lock_timeout")
    assert found["work_mem"] == "6MB"
    assert found["lock_timeout"] != "0"
    assert parameters["connect_timeout"] == "5"


def test_a_pooler_is_refused_by_name():
    def answer_as_pgbouncer(listener):
        fields = b"SFATAL\0C08P01\0Munsupported startup parameter: options\0\0"
        with listener.accept()[0] as client:
            client.recv(1000)
            client.sendall(b"E" + struct.pack("!i", 4 + len(fields)) + fields)

    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as thread:
        listener.settimeout(30)
        thread.submit(answer_as_pgbouncer, listener)
        where = f"127.0.0.1:{listener.getsockname()[1]}/games?sslmode=disable&gssencmode=disable"
        with pytest.raises(CannotServe, match="pooler"):
            settings(f"postgresql://ada@{where}")
