"""``python run.py check``: how it reports, and which tests it leaves out."""

import sys

import pytest

import run
from tests.conftest import SLOW_PATHS

PASSES = (sys.executable, "-c", "print('all is well')")
FAILS = (sys.executable, "-c", "raise SystemExit('line 3 is wrong')")


@pytest.fixture(autouse=True)
def nothing_is_installed(monkeypatch):
    monkeypatch.setattr(run, "install", lambda extras: None)
    monkeypatch.setattr(run, "install_node_tools", lambda: None)
    monkeypatch.setattr(run, "NPM", "npm")
    monkeypatch.setattr(run, "NODE_CHECKS", {"node": PASSES})


def test_checks_that_pass_are_only_named(capsys):
    assert run.check({"python": PASSES}) == 0
    printed = capsys.readouterr().out
    assert printed.count("passed") == 2
    assert "all is well" not in printed


def test_a_check_that_fails_is_shown_and_fails_the_command(capsys):
    with pytest.raises(SystemExit, match=r"^Failed: second\.$"):
        run.check({"first": PASSES, "second": FAILS})
    assert "line 3 is wrong" in capsys.readouterr().out


def test_without_node_the_rest_runs_and_the_command_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setattr(run, "NPM", None)
    with pytest.raises(SystemExit, match="Install Node"):
        run.check({"python": PASSES})
    assert capsys.readouterr().out.count("passed") == 1


def test_every_slow_path_exists():
    # A renamed file would otherwise join the quick tests unnoticed.
    assert [path for path in SLOW_PATHS if not (run.ROOT / path).exists()] == []
