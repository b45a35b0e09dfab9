import io
import os
import socket
import subprocess
import sys

import pytest
import segno

from cobblekey.cli.welcome import welcome
from cobblekey.server.serve import listen
from cobblekey.server.settings import Settings
from cobblekey.server.storage.database import open_database
from tests.server.harness import PATIENCE, SERVE, Server, sql, until


@pytest.fixture
def refused(tmp_path):
    """Run the command, which must fail cleanly, and return what it said."""

    def run(*arguments, **environment):
        usual = ["--no-browser", "--port", "0", "--database", str(tmp_path / "games.db")]
        done = subprocess.run(
            [*SERVE, *usual, *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"PYTHONIOENCODING": "utf-8", **environment},
            timeout=PATIENCE,
        )
        assert (done.returncode != 0, done.stdout) == (True, "")
        assert "Traceback" not in done.stderr
        return done.stderr

    return run


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--port", "70000"], "--port"),
        (["--port", "eighty"], "--port"),
        (["--colour"], "colour"),
        (["--host", "::not::an::address"], "cannot listen"),
        (["--database", "."], "is a folder"),
        (["--database", "sqlite://"], "name of a file"),
        (["--database", "oracle://scott:tiger@/games"], "kind of database: oracle. Give"),
    ],
)
def test_bad_input_is_refused_with_its_cause(refused, arguments, cause):
    assert cause in refused(*arguments)


def test_a_bad_setting_is_refused(refused):
    assert "COBBLEKEY_BOT_PAUSE must be a number" in refused(COBBLEKEY_BOT_PAUSE="nan")


@pytest.mark.faults
def test_a_busy_port_is_refused(refused, server):
    assert f"Port {server.port} is already in use" in refused("--port", server.port)


def test_with_no_port_given_a_busy_usual_port_gives_way_to_a_free_one():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        usual = busy.getsockname()[1]
        with listen("127.0.0.1", None, usual) as listener:
            assert listener.getsockname()[1] != usual
    with listen("127.0.0.1", None, usual) as listener:
        assert listener.getsockname()[1] == usual


@pytest.mark.faults
def test_a_second_server_on_a_database_is_refused_however_it_is_named(refused, server):
    assert "already using" in refused("--database", f"sqlite:///{server.database}")
    assert server.table().play_any()["version"] == 2


@pytest.mark.faults
def test_a_database_from_a_newer_release_is_refused(refused, tmp_path):
    server = Server(tmp_path)
    with open_database(str(server.database)):
        sql(server, "UPDATE alembic_version SET version_num = 'cobblekey_999'")
    assert "newer Cobblekey" in refused()


def test_a_file_that_is_not_our_database_is_refused_and_left_alone(refused, tmp_path):
    server = Server(tmp_path)
    sql(server, "CREATE TABLE marks (pupil TEXT)")
    essay = tmp_path / "essay.txt"
    essay.write_text("Once upon a time. " * 100, encoding="utf-8")
    for file, cause in ((server.database, "another program"), (essay, "not a database")):
        before = file.read_bytes()
        assert cause in refused("--database", file)
        assert file.read_bytes() == before
    assert "cannot be opened" in refused("--database", essay / "games.db")


def test_the_browser_opens_on_a_listening_server_whose_games_are_in_the_data_folder(tmp_path):
    opened = tmp_path / "opened.txt"
    program = f"""
import pathlib, webbrowser, httpx, platformdirs
from cobblekey.cli import main
platformdirs.user_data_path = lambda name, **_: pathlib.Path({str(tmp_path)!r}, name)
def browse(url):
    status = httpx.get(url + "/openapi.json", trust_env=False, timeout={PATIENCE}).status_code
    pathlib.Path({str(opened)!r}).write_text(f"{{status}} {{url}}")
webbrowser.open = browse
main()
"""
    process = subprocess.Popen([sys.executable, "-c", program, "serve", "--port", "0"])
    try:
        seen = until(lambda: opened.exists() and opened.read_text(encoding="utf-8"))
    finally:
        process.kill()
        process.wait()
    assert seen.startswith("200 http://127.0.0.1:")
    assert (tmp_path / "cobblekey" / "cobblekey.db").exists()


def test_being_told_to_stop_is_no_error(start_server):
    server = start_server()
    table = server.table(seats=[{"bot": "random"}] * 2)
    with table.live():
        until(lambda: table.look()["version"] > 1)
        server.process.terminate()
        status = server.process.wait(PATIENCE)
    # Windows has no gentle way to terminate a process.
    assert status == (1 if sys.platform == "win32" else 0)
    assert server.output.rstrip().endswith("saved as you play.")


@pytest.mark.parametrize("encoding", ["utf-8", "cp437", "cp1252", "ascii"])
def test_the_address_and_its_qr_code_are_printed_on_any_console(encoding):
    url, console = "http://192.0.2.7:81", io.TextIOWrapper(io.BytesIO(), encoding)
    welcome(Settings("192.0.2.7", 81), [url], console)
    console.seek(0)
    _, invitation, *picture, _ = console.read().splitlines()
    assert url in invitation
    if "#" in "".join(picture):
        rows = [[mark == "#" for mark in line[::2]] for line in picture]
    else:
        rows = [[mark in half for mark in line] for line in picture for half in ("▀█", "▄█")][:-1]
    assert rows == [list(map(bool, row)) for row in segno.make_qr(url).matrix_iter(border=2)]
