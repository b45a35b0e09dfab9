"""Firefox and WebKit as Debian builds them, which Playwright cannot drive.

WebKit speaks classic WebDriver. Debian has no geckodriver, so Firefox is driven by WebDriver BiDi.
Motion is reduced, as in tests/browser: the players aim at a cell without waiting for the camera.
"""

import json
import os
import re
import socket
import subprocess
from contextlib import contextmanager, suppress
from itertools import count

import httpx
import psutil
from websockets.sync.client import connect

from tests.server.harness import PATIENCE, until

WIDTH, HEIGHT = 1366, 768


def _click(x, y):
    """Both protocols describe input alike."""
    steps = [
        {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


@contextmanager
def _running(command, **options):
    process = psutil.Popen(command, **options)
    try:
        yield process
    finally:
        for each in [*process.children(recursive=True), process]:
            with suppress(psutil.NoSuchProcess):
                each.terminate()
        process.wait()


class Firefox:
    def __init__(self, connection):
        self._connection = connection
        self._ids = count()
        self.version = self._call("session.new", capabilities={})["capabilities"]["browserVersion"]
        self._tab = self._call("browsingContext.create", type="tab")["context"]
        size = {"width": WIDTH, "height": HEIGHT}
        self._call("browsingContext.setViewport", context=self._tab, viewport=size)

    def goto(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        answer = self._call(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self._tab},
            awaitPromise=False,
        )
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def click(self, x, y):
        self._call("input.performActions", context=self._tab, actions=_click(x, y))

    def _call(self, method, **params):
        command = {"id": next(self._ids), "method": method, "params": params}
        self._connection.send(json.dumps(command))
        answer = json.loads(self._connection.recv(PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]


class WebKit:
    def __init__(self, http):
        self._http = http
        self._session = "/session"
        opened = self._call("", capabilities={})
        self._session += f"/{opened['sessionId']}"
        self.version = opened["capabilities"]["browserVersion"]
        self._call("/window/rect", width=WIDTH, height=HEIGHT)

    def goto(self, url):
        self._call("/url", url=url)

    def evaluate(self, expression):
        return self._call("/execute/sync", script=f"return ({expression})", args=[])

    def click(self, x, y):
        self._call("/actions", actions=_click(x, y))

    def _call(self, path, **body):
        answer = self._http.post(self._session + path, json=body)
        assert answer.is_success, answer.text
        return answer.json()["value"]


@contextmanager
def firefox(folder):
    (folder / "user.js").write_text('user_pref("ui.prefersReducedMotion", 1);', encoding="utf-8")
    log = folder / "firefox.txt"
    command = ["firefox", "--headless", "--profile", folder, "--remote-debugging-port", "0"]
    with log.open("wb") as output, _running(command, stdout=output, stderr=output):
        address = until(lambda: re.search(r"ws://\S+(?=\n)", log.read_text(encoding="utf-8")))[0]
        with connect(f"{address}/session", proxy=None) as connection:
            yield Firefox(connection)


@contextmanager
def webkit(folder):
    """It has no headless mode, so it gets a virtual screen."""
    gtk = folder / ".config" / "gtk-3.0"
    gtk.mkdir(parents=True)
    (gtk / "settings.ini").write_text("[Settings]\ngtk-enable-animations=0\n", encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with _running(screen, stdout=subprocess.PIPE, text=True) as display:
        settings = {"DISPLAY": f":{display.stdout.readline().strip()}", "HOME": str(folder)}
        # With no graphics card, compositing would be imitated, at several times the cost.
        settings["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
        with (
            _running(["WebKitWebDriver", f"--port={port}"], env=os.environ | settings) as driver,
            httpx.Client(
                base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False
            ) as http,
        ):
            until(driver.net_connections)
            yield WebKit(http)


BROWSERS = {"firefox": firefox, "webkit": webkit}
