"""``serve --reload``, run on a copy of the package."""

import shutil
from pathlib import Path

import pytest

import cobblekey
from tests.server.harness import Server, until


@pytest.mark.slow
def test_a_change_to_the_source_restarts_the_server_with_its_games(tmp_path):
    package = shutil.copytree(Path(cobblekey.__file__).parent, tmp_path / "src" / "cobblekey")
    server = Server(tmp_path, "--reload", PYTHONPATH=str(package.parent)).start()
    try:
        table = server.table()
        health = package / "service" / "routes" / "health.py"
        source = health.read_text(encoding="utf-8").replace('"ok"', '"edited"')
        health.write_text(source, encoding="utf-8")
        until(lambda: server.output.count("Ctrl+C") > 1)
        assert server.http.get("/health").json() == {"status": "edited"}
        assert table.look()["status"] == "playing"
    finally:
        server.process.terminate()
        server.process.wait()
        server.http.close()
