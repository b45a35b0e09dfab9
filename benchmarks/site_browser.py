"""Chromium and its CPU clock, for ``benchmarks.site``."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from playwright.sync_api import Page, Playwright

from tests.browser.conftest import BROWSERS, DEVICES, FLAGS
from tests.browser.static_site import Site

SLOWDOWN = 4
QUIET_SECONDS = 4
IDLE_SHARE = 0.01

# Keeps a page's requests for its guide back until `answerGuides`, so that their cost is seen apart.
HOLD_GUIDES = """
const post = MessagePort.prototype.postMessage;
const held = [];
MessagePort.prototype.postMessage = function (call, ports) {
  if (!call.request?.target.endsWith("/guide")) return post.call(this, call, ports);
  held.push((answered) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => answered(ports[0].postMessage(data));
    post.call(this, call, [port2]);
  });
};
const frame = () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
window.answerGuides = async () => {
  while (held.length) await new Promise(held.shift()).then(frame);
};
window.guideIsAsked = () => held.length > 0;
window.nextFrame = frame;
"""


class Stopwatch:
    """Slowed CPU seconds of the Chromium that this process has started."""

    def __init__(self) -> None:
        self._start = self._clocks()

    def read(self) -> float:
        now = self._clocks()
        return SLOWDOWN * sum(now[pid] - self._start.get(pid, 0) for pid in now)

    @staticmethod
    def _clocks() -> dict[int, float]:
        clocks = {}
        for process in psutil.Process().children(recursive=True):
            try:
                if "chrom" in process.name():
                    # Linux's clock for another process. psutil counts only in steps of 10 ms.
                    clocks[process.pid] = time.clock_gettime((~process.pid << 3) | 2)
            except (psutil.NoSuchProcess, OSError):
                continue
        return clocks


def wait_until_idle() -> None:
    """A real visit lasts long enough for the browser to finish compiling, and to store the code."""
    while True:
        watch = Stopwatch()
        time.sleep(QUIET_SECONDS)
        if watch.read() / SLOWDOWN < QUIET_SECONDS * IDLE_SHARE:
            return


@contextmanager
def new_browser(playwright: Playwright, site: Site, profile: Path) -> Iterator[Page]:
    """A blank tab of a browser that has just started. Its storage is in ``profile``."""
    context = playwright.chromium.launch_persistent_context(
        profile,
        executable_path=next(filter(None, map(shutil.which, BROWSERS)), None),
        args=FLAGS,
        base_url=site.url,
        reduced_motion="reduce",
        locale="en-GB",
        **DEVICES["tablet"],
    )
    context.set_default_timeout(120_000)
    site.prepare(context, "en")
    yield context.new_page()
    context.close()
