"""A real PostgreSQL server, on a free port and in a folder of its own."""

import os
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg


class PostgresServer:
    def __enter__(self):
        found = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
        self._pg_ctl, self._numbers = found, count()
        self._folder = Path(tempfile.mkdtemp())
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.name == "posix" and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self._control(
            "init", "-o", "--auth=trust --username=test --no-sync --encoding=UTF8 --no-locale"
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        options = f'-h 127.0.0.1 -p {self._port} -k "" -c shared_buffers=16MB'
        self._control("start", "-l", self._folder / "log", "-o", options)

    def crash(self):
        self._control("stop", "-m", "immediate")

    def new_database(self):
        base, name = (
            f"postgresql://test:hunter2@127.0.0.1:{self._port}",
            f"games{next(self._numbers)}",
        )
        with psycopg.connect(f"{base}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{base}/{name}"

    def _control(self, *arguments):
        command = [self._pg_ctl, "-D", self._folder / "data", "--silent", *arguments]
        subprocess.run(command, check=True, user=self._user, cwd=self._folder)
