"""A host and a friend on a network of their own. Run it in a new network namespace.

The friend's browser is in a second namespace, joined to this one by a virtual cable.
"""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import BROWSERS, FLAGS, TIMEOUT_MS
from tests.server.harness import Server, until

HOST, FRIEND = "192.168.77.1", "192.168.77.2"


def connect(pid):
    """Cable this namespace to a process's, and return the prefix that runs a command there."""
    until(lambda: Path(f"/proc/{pid}/ns/net").readlink() != Path("/proc/self/ns/net").readlink())
    there = f"nsenter --target {pid} --net"
    for command in (
        "ip link set lo up",
        f"ip link add name host0 type veth peer name friend0 netns {pid}",
        f"ip address add {HOST}/24 dev host0",
        "ip link set host0 up",
        f"{there} ip address add {FRIEND}/24 dev friend0",
        f"{there} ip link set friend0 up",
    ):
        subprocess.run(command.split(), check=True)
    return there


def friend_rejoins_after_a_restart(server, page):
    table = server.table(seats=[{"name": "Ada"}, {}])
    [url] = server.http.post("/api/network").json()["urls"]
    page.goto(f"{url}/t/{table.code}")
    page.locator("#nickname").fill("Bashir")
    page.locator("#nickname").press("Enter")
    expect(page.locator(".board")).to_be_visible()
    assert server.http.get("/api/network").json()["arrived"]

    server.kill()
    expect(page.locator(".connection-lost")).to_be_visible()
    server.start()
    expect(page.locator(".connection-lost")).to_be_hidden()
    assert url in server.output
    table.ask("/stop", 0, {"agree": True})
    expect(page.locator(".banner")).to_contain_text("Ada")


def main(folder):
    expect.set_options(timeout=TIMEOUT_MS)
    # It holds the friend's namespace open, and ends when this process does.
    with subprocess.Popen(["unshare", "--net", "cat"], stdin=subprocess.PIPE) as friend:
        there = connect(friend.pid)
        server = Server(folder).start()
        try:
            with sync_playwright() as playwright:
                found = next(filter(None, map(shutil.which, BROWSERS)), None)
                launcher = folder / "chromium"
                chromium = found or playwright.chromium.executable_path
                launcher.write_text(
                    f'#!/bin/sh\nexec {there} "{chromium}" "$@"\n', encoding="utf-8"
                )
                launcher.chmod(0o755)
                flags = [flag for flag in FLAGS if "resolver" not in flag]
                browser = playwright.chromium.launch(executable_path=launcher, args=flags)
                friend_rejoins_after_a_restart(server, browser.new_page(locale="en-GB"))
        finally:
            server.kill()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
