"""What crosses a real network, tried between two network namespaces."""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="network namespaces are Linux's")
def test_a_friend_who_was_let_in_reconnects_after_a_restart(tmp_path):
    isolated = ["unshare", "--user", "--map-root-user", "--net"]
    done = subprocess.run(
        [*isolated, sys.executable, "-m", "tests.browser.two_hosts", tmp_path],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
