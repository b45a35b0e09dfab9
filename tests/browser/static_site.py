"""The built site, standing in for the server in a browser test."""

import pytest

from cobblekey.server.urls import site_address
from tests.site.harness import PATH, FileServer

APPS = ("server", "site", "offline_site")
"""Values for the ``app`` fixture."""
everywhere = pytest.mark.parametrize("app", APPS, indirect=True)


def first_everywhere(names, cases):
    """Like ``parametrize``. Each case runs on the server, and the first also on the site."""
    rows = [("server", *case) for case in cases] + [(app, *cases[0]) for app in APPS[1:]]
    return pytest.mark.parametrize(("app", *names), rows, indirect=["app"])


class Site:
    """Given to ``person(at=...)``, it makes ``page.goto`` take the server's paths."""

    def __init__(self, files, path=PATH):
        self.files, self.path, self.port = files, path, files.port
        self.url = files.origin + path

    @classmethod
    def serve(cls, folder):
        return cls(FileServer({PATH: folder}).start())

    def prepare(self, context, language):
        def map_paths(page):
            goto = page.goto

            def mapped(address, **options):
                if address.startswith("/"):
                    address = self.path + site_address(address, language)
                return goto(address, **options)

            page.goto = mapped

        context.on("page", map_paths)


class OfflineSite(Site):
    """Someone saw the home page once and closed the browser, and the file server has stopped."""

    def prepare(self, context, language):
        super().prepare(context, language)
        page = context.new_page()
        page.goto("/")
        assert offline_outcome(page) == "kept"
        self.files.stop()
        stop_workers(page)
        page.close()


def offline_outcome(page):
    """Waits until the page has tried to store the site."""
    return page.locator("html[data-offline]").get_attribute("data-offline")


def stop_workers(page):
    """Leave the page, and end Python and the service worker, as closing the browser does."""
    page.goto("about:blank")
    devtools = page.context.new_cdp_session(page)
    own = devtools.send("Target.getTargetInfo")["targetInfo"]["browserContextId"]
    for target in devtools.send("Target.getTargets")["targetInfos"]:
        if target["type"] == "shared_worker" and target["browserContextId"] == own:
            devtools.send("Target.closeTarget", {"targetId": target["targetId"]})
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")
