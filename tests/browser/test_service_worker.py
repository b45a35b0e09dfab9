"""The real service worker, on a site of a few files so that each case is cheap."""

import shutil

import pytest

from cobblekey.server.pages.assets import STATIC
from cobblekey.site.layout import ASSETS
from cobblekey.site.offline import write_offline
from tests.browser.static_site import Site, look_for_new_version, offline_outcome
from tests.site.harness import PATH, FileServer

PAGE = """<!doctype html><html data-site><title>{version}</title><link rel="icon" href="data:,">
<script type="module" src="{assets}/main.js"></script>"""
SCRIPT = """import { keepOffline } from "./static/js/offline/service-worker-client.js";
window.readLater = async () => (await fetch(new URL("later.txt", import.meta.url))).text();
document.documentElement.dataset.offline = await keepOffline();"""
LARGE = 2_000_000


@pytest.fixture
def build(tmp_path):
    def write(version):
        folder = tmp_path / version
        for script in ("lib/urls.js", "offline/service-worker-client.js"):
            copy = folder / ASSETS / "static" / "js" / script
            copy.parent.mkdir(parents=True)
            shutil.copyfile(STATIC / "js" / script, copy)
        files = {
            "index.html": PAGE.format(version=version, assets=ASSETS),
            f"{ASSETS}/main.js": SCRIPT,
            f"{ASSETS}/later.txt": version,
            f"{ASSETS}/large.txt": "x" * LARGE,
        }
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")
        write_offline(folder)
        return folder

    return write


@pytest.fixture
def app(build):
    """Its host lets any cache keep a file for ten minutes, as GitHub Pages does."""
    files = FileServer({PATH: build("one")}).start()
    files.headers["Cache-Control"] = "max-age=600"
    yield Site(files)
    files.stop()


def visit(page, site, outcome="kept"):
    """The version of the page, which must be that of a file that it loads later."""
    page.goto(site.url)
    assert offline_outcome(page) == outcome
    assert page.evaluate("readLater()") == page.title()
    return page.title()


def cache_count(page):
    return len(page.evaluate("caches.keys()"))


def test_an_open_page_keeps_its_build_and_the_next_page_gets_the_new_one(person, app, build):
    old = person()
    assert visit(old, app) == "one"
    app.files.folders[PATH] = build("two")
    assert look_for_new_version(old) == "activated"
    assert sum("large.txt" in path for path in app.files.requests) == 1
    app.files.stop()
    new = old.context.new_page()
    assert visit(new, app) == "two"
    assert (old.evaluate("readLater()"), cache_count(old)) == ("one", 2)
    old.close()
    assert visit(new, app) == "two"
    assert cache_count(new) == 1


@pytest.mark.parametrize("fault", ["old page", "missing file"])
def test_a_new_version_waits_until_the_host_has_all_of_it(person, app, build, tmp_path, fault):
    page, whole = person(), build("two")
    visit(page, app)
    partial = shutil.copytree(whole, tmp_path / "partial")
    if fault == "old page":
        shutil.copy(app.files.folders[PATH] / "index.html", partial)
    else:
        next(partial.rglob("later.txt")).unlink()
    app.files.folders[PATH] = partial
    assert look_for_new_version(page) == "redundant"
    assert visit(page, app) == "one"
    app.files.folders[PATH] = whole
    assert look_for_new_version(page) == "activated"
    assert visit(page, app) == "two"


def test_an_interrupted_visit_is_finished_by_the_next(person, app):
    page = person()
    app.files.missing = ("large.txt",)
    visit(page, app, "interrupted")
    app.files.missing = ()
    visit(page, app)
    app.files.stop()
    assert visit(page, app) == "one"


def test_a_site_that_does_not_fit_still_works_and_gives_the_room_back(person, app):
    page = person()
    quota = {"origin": app.files.origin, "quotaSize": LARGE // 2}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    assert visit(page, app, "full") == "one"
    assert page.evaluate("caches.match([...document.scripts][0].src)") is None


def test_sites_on_one_origin_leave_each_other_alone(person, app, build):
    """One is even inside the other."""
    inner, page = Site(app.files, f"{PATH}year-8/"), person()
    app.files.folders = {inner.path: build("inner"), **app.files.folders}
    assert (visit(page, app), visit(page, inner), visit(page, app)) == ("one", "inner", "one")
    page.evaluate("caches.open('another program').then(() => {})")
    app.files.folders[PATH] = build("two")
    assert look_for_new_version(page) == "activated"
    app.files.stop()
    assert (visit(page, app), visit(page, inner)) == ("two", "inner")
    assert cache_count(page) == 3
