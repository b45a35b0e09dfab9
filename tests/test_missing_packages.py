"""On a computer with no build of Numba, orjson or Typst, the rest works and says what is gone."""

import os
import subprocess
import sys

import pytest

from tests.server.harness import refusal, until

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def hidden_from_new_processes(tmp_path, monkeypatch):
    hide = "import sys; sys.modules.update(numba=None, orjson=None, typst=None)"
    (tmp_path / "sitecustomize.py").write_text(hide, encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)


def test_the_server_plays_every_level_and_says_what_is_missing(own_server):
    assert "Numba is not installed" in own_server.output
    assert "Typst is not installed" in own_server.output
    table = own_server.table("codinca", [{"bot": "hard"}, {"bot": "medium"}])
    until(lambda: table.look()["is_over"])
    for page in ("/", "/new"):
        assert "Numba is not installed" in own_server.http.get(page).text
    assert "Typst, which is not installed" in own_server.http.get("/print").text
    refused = own_server.http.post("/api/print", json={"game": "codinca"})
    assert refusal(refused)[1] == "print_needs_typst"


@pytest.mark.parametrize(
    ("command", "missing"),
    [("print codinca -o tiles.pdf", "Typst"), ("arena codinca --bots hard,easy", "Numba")],
)
def test_a_command_names_the_package_that_it_needs(tmp_path, command, missing):
    arguments = [sys.executable, "-m", "cobblekey", *command.split()]
    done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, check=False)
    assert done.returncode == 1
    assert f"{missing}, which is not installed".encode() in done.stderr
    assert b"Traceback" not in done.stderr
