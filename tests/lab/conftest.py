import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))


@pytest.fixture
def start():
    """Starts ``python -m`` a module, and ends it with the test."""
    started = []

    def begin(*arguments):
        command = [sys.executable, "-m", *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        started.append(subprocess.Popen(command, **pipes))
        return started[-1]

    yield begin
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def command(monkeypatch, capfd):
    """Runs a command line in this process, and gives its output. A refusal raises SystemExit."""
    from cobblekey.cli import main

    def run(line):
        monkeypatch.setattr(sys, "argv", ["cobblekey", *line.split()])
        try:
            main()
        except SystemExit as end:
            if end.code:
                raise
        return capfd.readouterr()

    return run
