"""The built site, standing in for the server in a browser test."""

import httpx
import pytest

from cobblekey.local.table_store import BrowserTableStore
from cobblekey.server.urls import site_address
from tests.server.harness import Table, plant_in, run_apart
from tests.site.harness import PATH, FileServer

APPS = ("server", "plain_http_site", "offline_site")
"""For the ``app`` fixture. The site gets every file from its host, or none."""
everywhere = pytest.mark.parametrize("app", APPS, indirect=True)

IMPORT = """path => import(new URL(path, document.querySelector("[src$='status.js']").src))"""
ADD_ROW = f"""async row => {{
  const {{ openRows }} = await ({IMPORT})("../local/rows.js");
  await openRows({{ onAdded() {{}}, onProblem() {{}} }}).add(row);
}}"""
SEND = f"""async request => {{
  const {{ sendRequest }} = await ({IMPORT})("../local/transport.js");
  const response = await sendRequest(request);
  return [response.status, [...response.headers], await response.text()];
}}"""


def cases_by_app(names, on_server, on_site):
    """Like ``parametrize``, with several cases for the server and one for the site."""
    rows = [("server", *case) for case in on_server] + [(app, *on_site) for app in APPS[1:]]
    return pytest.mark.parametrize(("app", *names), rows, indirect=["app"])


class Site:
    """Given to ``person(at=...)``, it makes ``page.goto`` take the server's paths."""

    def __init__(self, files, path=PATH):
        self.files, self.path, self.port = files, path, files.port
        self.url = files.origin + path
        self.planted = PlantedRows()

    @classmethod
    def serve(cls, folder):
        return cls(FileServer({PATH: folder}).start())

    def plant(self, state, seats=None, **settings):
        """Like the server's. The table is in the next browser that opens the site."""
        store = BrowserTableStore(self.planted)
        return Table(self, **run_apart(plant_in(store, state, seats, settings)))

    def prepare(self, context, language):
        def map_paths(page):
            goto = page.goto

            def mapped(address, **options):
                if address.startswith("/"):
                    address = self.path + site_address(address, language)
                return goto(address, **options)

            page.goto = mapped

        context.on("page", map_paths)
        self._visit_beforehand(context)
        if self.planted:
            tab = context.new_page()
            tab.goto("/server")
            while self.planted:
                tab.evaluate(ADD_ROW, self.planted.pop())
            self.http = httpx.Client(base_url=self.files.origin, transport=TabTransport(tab))

    def _visit_beforehand(self, context):
        pass


class PlainHttpSite(Site):
    """As on a home network, where a browser allows no service worker."""


class OfflineSite(Site):
    """Someone saw the home page once and closed the browser, and the file server has stopped."""

    def _visit_beforehand(self, context):
        page = context.new_page()
        page.goto("/")
        assert offline_outcome(page) == "kept"
        self.files.stop()
        stop_workers(page)
        page.close()


class PlantedRows(list):
    async def add(self, row):
        self.append(row)

    async def of_table(self, code):
        return "[]"


class TabTransport(httpx.BaseTransport):
    """A test's own requests, such as the other seats' moves, reach Python from a second tab."""

    def __init__(self, tab):
        self._tab = tab

    def handle_request(self, request):
        sent = {
            "method": request.method,
            "target": request.url.raw_path.decode(),
            "body": request.read().decode() or None,
            "token": request.headers.get("Authorization", "").removeprefix("Bearer "),
            "idempotencyKey": request.headers.get("Idempotency-Key"),
        }
        status, headers, text = self._tab.evaluate(SEND, sent)
        return httpx.Response(status, headers=headers, text=text)


def offline_outcome(page):
    """Waits until the page has tried to store the site."""
    return page.locator("html[data-offline]").get_attribute("data-offline")


def look_for_new_version(page):
    """As the browser does after each visit. Gives "activated", or "redundant" if it is refused."""
    return page.evaluate("""async () => {
      const registration = await navigator.serviceWorker.getRegistration();
      const { installing, waiting, active } = await registration.update();
      const worker = installing ?? waiting ?? active;
      while (worker.state !== "activated" && worker.state !== "redundant") {
        await new Promise((changed) => { worker.onstatechange = changed });
      }
      return worker.state;
    }""")


def stop_workers(page):
    """Leave the page, and end Python and the service worker, as closing the browser does."""
    page.goto("about:blank")
    end_shared_workers(page)
    devtools = page.context.new_cdp_session(page)
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")


def end_shared_workers(page):
    devtools = page.context.new_cdp_session(page)
    own = devtools.send("Target.getTargetInfo")["targetInfo"]["browserContextId"]
    for target in devtools.send("Target.getTargets")["targetInfos"]:
        if target["type"] == "shared_worker" and target["browserContextId"] == own:
            devtools.send("Target.closeTarget", {"targetId": target["targetId"]})
