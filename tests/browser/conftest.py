"""Fixtures that open pages in a real browser.

Every test fails if one of its pages logs an error, throws, or asks another origin for anything.
"""

import json
import re
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.static_site import OfflineSite, PlainHttpSite, Site

TIMEOUT_MS = 30_000
# The browser takes this name to the loopback server, but does not count it as a secure context.
NETWORK_NAME = "classroom.test"
TOUCH = {"has_touch": True, "is_mobile": True}
DEVICES = {
    "desktop": {"viewport": {"width": 1366, "height": 768}},
    "tablet": {"viewport": {"width": 820, "height": 1180}, **TOUCH},
    "phone": {"viewport": {"width": 360, "height": 740}, **TOUCH},
    # What is left of real screens once the browser's own bars are drawn.
    "laptop": {"viewport": {"width": 1366, "height": 650}},
    "short phone": {"viewport": {"width": 360, "height": 560}, **TOUCH},
    "small phone": {"viewport": {"width": 375, "height": 553}, **TOUCH},
    "sideways phone": {"viewport": {"width": 667, "height": 331}, **TOUCH},
}
SHORT_SCREENS = ("short phone", "small phone", "sideways phone", "laptop")
# The headless shell is Chromium without its windows, and opens a page far faster.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser")
FLAGS = [
    f"--host-resolver-rules=MAP {NETWORK_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    # With no graphics card, Chromium would imitate one, at several times the cost.
    "--disable-gpu",
]


@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=TIMEOUT_MS)
    installed = next(filter(None, map(shutil.which, BROWSERS)), None)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=installed, args=FLAGS)
        yield launched
        launched.close()


@pytest.fixture
def plain_http_site(site):
    return PlainHttpSite(site.files)


@pytest.fixture
def offline_site(site):
    return OfflineSite(site.files)


@pytest.fixture
def app(request):
    """Where pages come from: the server, unless a mark from ``static_site.py`` says otherwise."""
    return request.getfixturevalue(getattr(request, "param", "server"))


@pytest.fixture
def person(browser, app):
    """Makes a blank page with its own storage, on which ``goto("/")`` opens the home page.

    ``device`` is a key of ``DEVICES``. Motion is reduced unless ``motion`` is true. ``at`` is
    another server or a ``Site``, and ``secure=False`` reaches it as a friend on the wifi would.
    ``tolerate`` is a pattern for console errors that the test means to cause. Other keywords are
    Playwright's.
    """
    contexts = []
    errors = []

    def open_page(
        device="desktop",
        *,
        theme="light",
        motion=False,
        at=app,
        secure=True,
        tolerate=None,
        **more,
    ):
        secure = secure and not isinstance(at, PlainHttpSite)
        origin = at.url if secure else f"http://{NETWORK_NAME}:{at.port}"
        settings = {
            "base_url": origin,
            "color_scheme": theme,
            "reduced_motion": "no-preference" if motion else "reduce",
            "locale": "en-GB",
        }
        context = browser.new_context(**(settings | DEVICES[device] | more))
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)

        def on_console(message):
            text = f"{message.text} ({message.location.get('url')})"
            # Chromium logs every refusal by the API, though refusals are a part of play.
            refusal = re.search(r"status of 4\d\d .*/api/", text)
            # axe copies style sheets into the page. Its script, unlike ours, has no address.
            by_axe = "inline style" in text and not message.location.get("url")
            tolerated = tolerate is not None and re.search(tolerate, text)
            expected = refusal or by_axe or tolerated
            if message.type == "error" and not expected:
                errors.append(f"console: {text}")

        def on_request(request):
            if urlsplit(request.url).netloc not in ("", urlsplit(origin).netloc):
                errors.append(f"another origin: {request.url}")

        context.on("console", on_console)
        context.on("weberror", lambda thrown: errors.append(f"thrown: {thrown.error.stack}"))
        context.on("request", on_request)
        context.on("page", lambda page: page.on("websocket", on_request))
        if isinstance(at, Site):
            at.prepare(context, (settings | more)["locale"][:2])
        return context.new_page()

    yield open_page
    found = list(errors)
    for context in contexts:
        context.close()
    assert not found, "\n".join(found)


@pytest.fixture
def sit(person):
    """Opens a table from ``server.table`` or ``server.plant`` in a seat, or with None to watch.

    A list of seats shares the device, and ``host`` gives it the host's token too.
    It returns the page once the board or lobby is drawn. Further arguments are ``person``'s, and
    ``prepare`` is given the page before it loads, to set routes on it.
    """

    def sit_down(table, seat, *arguments, prepare=None, host=False, **keywords):
        page = person(*arguments, at=table.server, **keywords)
        if seat is not None:
            seats = seat if isinstance(seat, list) else [seat]
            tokens = [token if n in seats else None for n, token in enumerate(table.tokens)]
            held = {"tokens": tokens, "hostToken": table.host_token if host else None}
            known = [{"code": table.code, "game": table.look()["game"], **held}]
            page.context.add_init_script(
                f"if (location.host) localStorage['cobblekey.tables'] ??= '{json.dumps(known)}'"
            )
        if prepare:
            prepare(page)
        page.goto(f"/t/{table.code}")
        page.locator(".status:not([hidden])").wait_for(state="attached")
        return page

    return sit_down


@pytest.fixture
def gather(server, sit):
    """Makes a table by the API, and returns it with a list of pages, one for each named seat."""

    def make(game="codinca", seats=None, options=None, **keywords):
        table = keywords.pop("at", server).table(game, seats, options=options or {})
        taken = [seat for seat, token in enumerate(table.tokens) if token]
        return table, [sit(table, seat, **keywords) for seat in taken]

    return make
