"""The built site: a first visit, a new version, and what it says when something fails."""

import gzip
import re
import shutil
from itertools import takewhile
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import expect

import cobblekey
from cobblekey.core.messages import say
from cobblekey.site.layout import ASSETS
from cobblekey.site.offline import SERVICE_WORKER, write_offline
from tests.browser.accessibility import assert_accessible
from tests.browser.card_player import CobblePlayer, play_steps
from tests.browser.codinca_player import greedy_game
from tests.browser.course_pupil import Pupil
from tests.browser.static_site import look_for_new_version, offline_outcome
from tests.browser.test_blocked_storage import blocking
from tests.browser.visibility import assert_in_sight
from tests.site.harness import PATH

MAX_FIRST_VISIT_BYTES = 8_000_000
NOTE_PERSIST = """if (navigator.storage) {
  const persist = navigator.storage.persist.bind(navigator.storage);
  navigator.storage.persist = () => (window.askedToPersist = true) && persist();
}"""
FILL_LOCAL_STORAGE = """() => {
  for (let size = 2 ** 23, n = 0; size >= 1; n++) {
    try { localStorage[n] = "x".repeat(size) } catch { size /= 2 }
  }
}"""
# A browser that blocks site data refuses these too. Headless Chromium has no such setting.
BLOCK_WORKERS = """const refusal = new DOMException("The operation is insecure.", "SecurityError");
ServiceWorkerContainer.prototype.getRegistration = () => Promise.reject(refusal);
window.SharedWorker = function () { throw refusal };"""


@pytest.fixture
def app(site):
    return site


def file_of(folder, address):
    file = folder / urlsplit(address).path.removeprefix(PATH)
    return file / "index.html" if file.is_dir() else file


def assets_of(folder):
    return next(folder.glob("assets-*"))


def next_version(folder, copy):
    """The same site with one script changed."""
    shutil.copytree(folder, copy, ignore=shutil.ignore_patterns("icons", SERVICE_WORKER))
    assets = assets_of(copy)
    for page in copy.rglob("*.html"):
        page.write_bytes(page.read_bytes().replace(assets.name.encode(), ASSETS.encode()))
    with (assets / "static/js/lib/dom.js").open("a", encoding="utf-8") as script:
        script.write("window.isNewVersion = true;")
    assets.rename(copy / ASSETS)
    write_offline(copy)
    return copy


def test_one_visit_to_a_units_link_stores_the_whole_site(person, site, site_folder):
    site.files.headers["Cache-Control"] = "no-store"
    # The file server is the proxy too, since Playwright cannot see a shared worker's requests.
    page = person("tablet", proxy={"server": site.files.origin})
    page.add_init_script(NOTE_PERSIST)
    page.goto(f"{site.url}course/equals/")
    page.wait_for_url("**/en/course/equals/")
    assert offline_outcome(page) == "kept"
    assert page.evaluate("window.askedToPersist")

    asked = list(site.files.requests)
    assert [address for address in asked if not address.startswith(site.url)] == []
    sent = [file_of(site_folder, address) for address in asked]
    assert set(sent) == {file for file in site_folder.rglob("[!.]*") if file.is_file()}
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in sent) < MAX_FIRST_VISIT_BYTES

    site.files.stop()
    page.goto(f"{site.url}es/rules/codinca")
    expect(page.get_by_text(say("offline.kept", language="es"))).to_be_visible()
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], site.url)
    icons = {icon["url"]: icon["sizes"] for icon in manifest["manifest"]["icons"]}
    ipad = page.locator("[rel=apple-touch-icon]").get_attribute("href")
    icons[urljoin(page.url, ipad)] = "180x180"
    measure = """async src => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      return `${image.width}x${image.height}`;
    }"""
    assert {address: page.evaluate(measure, address) for address in icons} == icons
    assert {"192x192", "512x512"} < set(icons.values())


def test_a_game_and_progress_survive_a_reload_two_tabs_and_a_new_version(
    site, site_folder, sit, tmp_path
):
    site.files.headers["Cache-Control"] = "max-age=600"
    state = cobblekey.new_game("cobble", players=2, seed=4, rounds=4)
    table, steps = site.plant(state), list(greedy_game(state))
    old = sit(table, state.to_move)
    new = old.context.new_page()

    def play_round(page):
        own = list(takewhile(lambda step: step[0].to_move == state.to_move, steps))
        other = list(takewhile(lambda step: step[0].to_move != state.to_move, steps[len(own) :]))
        del steps[: len(own + other)]
        return play_steps(table, {state.to_move: CobblePlayer(page)}, own + other)

    after = play_round(old)
    old.reload()
    old.locator(".board").wait_for()
    CobblePlayer(old).sees(after)
    pupil = Pupil(new, "equals")
    new.goto("/course/equals")
    pupil.choose(True)
    new.goto(f"/t/{table.code}")
    new.locator(".board").wait_for()
    CobblePlayer(old).sees(play_round(new))

    assert offline_outcome(old) == "kept"
    site.files.folders[PATH] = next_version(site_folder, tmp_path / "next")
    site.files.requests.clear()
    assert look_for_new_version(old) == "activated"
    assets = [path.rpartition("/")[2] for path in site.files.requests if "/assets-" in path]
    assert assets == ["dom.js"]
    site.files.stop()

    new.goto("/course/equals")
    expect(pupil.verdict).to_contain_text("Right!")
    new.goto(f"/t/{table.code}")
    new.locator(".board").wait_for()
    assert [page.evaluate("window.isNewVersion") for page in (old, new)] == [None, True]
    CobblePlayer(new).sees(play_round(old))
    play_round(new)
    for page in (old, new):
        expect(page.locator(".dialog--ending")).to_be_visible()


def test_a_failed_download_and_full_or_blocked_storage_are_each_explained(person, site):
    def dismiss(page, key):
        alert = page.locator(".site-alert", has_text=say(key))
        assert_in_sight(alert)
        alert.get_by_role("button").click()
        expect(alert).to_have_count(0)

    page = person("short phone", tolerate=re.escape("packages.bin"))
    quota = {"origin": site.files.origin, "quotaSize": 1_000_000}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    site.files.missing = ("packages.bin",)
    page.goto("/")
    retry = page.get_by_role("button", name=say("offline.retry"))
    retry.wait_for()
    assert_accessible(page)
    page.goto("/course/equals")
    expect(page.get_by_role("alertdialog")).to_contain_text(say("offline.failed"))
    site.files.missing = ()
    site.files.python_allowed.clear()
    retry.click()
    progress = page.get_by_role("progressbar", name=say("offline.loading"))
    expect(progress).to_be_visible()
    site.files.python_allowed.set()
    expect(progress).to_be_hidden()
    dismiss(page, "offline.cache.full")
    page.goto("/")
    expect(page.get_by_text(say("offline.not_kept"))).to_be_visible()

    page.evaluate(FILL_LOCAL_STORAGE)
    page.locator("#theme").click()
    dismiss(page, "offline.storage.full")
    page.locator("#theme").click()
    expect(page.locator(".site-alert")).to_have_count(0)

    blocked = blocking(page.context.new_page(), "localStorage")
    blocked.add_init_script(BLOCK_WORKERS)
    blocked.goto("/course/equals")
    dismiss(blocked, "offline.storage.blocked")
    dismiss(blocked, "offline.cache.blocked")
    Pupil(blocked, "equals").choose(True)
