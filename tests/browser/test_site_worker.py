"""The static site's Python: its answers, its worker, and its tables in IndexedDB."""

import json

import httpx
import pytest
from playwright.sync_api import expect

import cobblekey
from cobblekey.core.messages import say
from cobblekey.local.app import KEEP_SECONDS
from cobblekey.local.table_store import BrowserTableStore
from tests.browser.conftest import NETWORK_NAME
from tests.browser.static_site import ADD_ROW, IMPORT, PlantedRows, TabTransport, end_shared_workers
from tests.server.harness import Table, plant_in, refusal, run_apart, until
from tests.service import test_dispatcher as tour
from tests.service.device import Device

# As a tab that has crashed or frozen: it says hello, and then answers nothing.
OPEN_DEAF_SOCKET = f"""async ([target, token]) => {{
  const {{ openCall }} = await ({IMPORT})("../local/connection.js");
  const {{ port }} = openCall({{ type: "socket", target, language: "en" }}, () => {{}});
  port.postMessage({{ type: "text", text: JSON.stringify({{ token }}) }});
  port.onmessage = ({{ data }}) => (window.lastHeard = data.type);
}}"""
UPGRADE_DATABASE = """() => new Promise((opened) => {
  indexedDB.open("cobblekey", 2).onsuccess = ({ target }) => opened(target.result.close());
})"""
HAS_SNAPSHOT = f"""async () => {{
  const {{ loadSnapshot }} = await ({IMPORT})("../local/snapshot.js");
  return Boolean(await loadSnapshot());
}}"""
FILL_STORAGE = """async () => {
  const request = indexedDB.open("ballast");
  request.onupgradeneeded = () => request.result.createObjectStore("s", { autoIncrement: true });
  await new Promise((opened) => (request.onsuccess = opened));
  for (let size = 65536; size >= 16; ) {
    const transaction = request.result.transaction("s", "readwrite");
    transaction.objectStore("s").add(crypto.getRandomValues(new Uint8Array(size)));
    await new Promise((ended) => (transaction.oncomplete = transaction.onabort = ended));
    if (transaction.error) size /= 4;
  }
  request.result.close();
}"""
BLOCK_DATABASE = """() => {
  IDBFactory.prototype.open = IDBDatabase.prototype.transaction = () => {
    throw new DOMException("Access is denied.", "SecurityError");
  };
}"""
# As a worker that is closing: it takes the connection, and never answers.
CONNECT_TO_CLOSING_WORKER = """{
  const Real = SharedWorker;
  window.SharedWorker = function () {
    window.SharedWorker = Real;
    return { port: new MessageChannel().port1 };
  };
}"""


class Tab:
    """The Python behind a page, with the interface of the tests' ``Server``."""

    def __init__(self, page):
        self.page = page
        self.http = httpx.Client(base_url="http://tab", transport=TabTransport(page))

    def plant(self, state, seats=None, age=0, **settings):
        rows = PlantedRows()
        made = run_apart(plant_in(BrowserTableStore(rows), state, seats, settings))
        row = json.loads(rows[0])
        self.page.evaluate(ADD_ROW, json.dumps(row | {"at": row["at"] - age}))
        return Table(self, **made)


@pytest.fixture
def app(site):
    return site


def test_pyodide_answers_as_this_python_does(person, tmp_path):
    page = person(locale="es")
    page.add_init_script(CONNECT_TO_CLOSING_WORKER)
    page.goto("/server")
    in_browser = tour.Transcript(Tab(page))
    with Device(tmp_path).running() as device:
        here = tour.Transcript(device)
        for script in (tour.play_a_game, tour.practise, tour.learn, strain_the_stack):
            script(here)
            script(in_browser)
    for expected, answer in zip(here.answers(), in_browser.answers(), strict=True):
        assert answer == expected


def strain_the_stack(asked):
    """A worker's stack is small, and overflowing it would end Python."""
    for code in (
        "def f(): return f()\nreturn f()",
        "f = lambda n: max([n], key=f)\nreturn f(1)",
        "def f(n): return any(f(k) for k in [n])\nreturn f(1)",
        "return " + "1+" * 900 + "1",
        "return " + "-" * 1500 + "1",
        "return " + "[" * 150 + "]" * 150,
        "return cards" + ".a" * 900,
    ):
        asked.ask(
            "/api/referee/trace", {"action": "K", "kind": "for", "code": code, "cards": ["b1"]}
        )


def test_a_game_outlives_its_worker_and_saves_as_a_record(site, sit):
    start = cobblekey.new_game("codinca", players=2, seed=1, first=0)
    planted = site.plant(start, [{"name": "Ada"}, {"bot": "master"}])
    page = sit(planted, 0)
    tab = Tab(page)
    table = Table(tab, planted.code, planted.host_token, planted.tokens)
    forgotten = tab.plant(start, age=KEEP_SECONDS + 60)
    played_since = tab.plant(start, age=KEEP_SECONDS + 60)
    played_since.play_any()
    version = table.play_any()["version"]

    until(lambda: page.evaluate(HAS_SNAPSHOT))
    end_shared_workers(page)
    # A request that was sent to the dead worker fails as an unanswered one does.
    with pytest.raises(Exception, match="did not answer"):
        table.look()
    assert table.look()["version"] == version
    assert page.evaluate(HAS_SNAPSHOT)
    assert refusal(forgotten.ask()) == (404, "no_such_table")
    assert played_since.look()["version"] == 2
    page.evaluate(OPEN_DEAF_SOCKET, [f"/api/tables/{table.code}/live", table.tokens[0]])

    while not any(event.get("seat") == 1 for event in table.look()["view"]["log"]):
        until(lambda: table.look()["to_move"] == 0)
        table.play_any()

    until(lambda: table.look()["to_move"] == 0)
    table.ask("/stop", 0, {"agree": True})
    page.get_by_role("button", name=say("table.end.look")).click()
    page.get_by_role("button", name=say("table.menu")).click()
    with page.expect_download() as download:
        page.get_by_text(say("table.replay.download")).click()
    saved = cobblekey.from_record(json.loads(download.value.path().read_bytes()))
    assert saved.view(None).to_json()["board"] == table.look()["view"]["board"]
    page.wait_for_function("() => window.lastHeard === 'close'")
    page.goto("/")
    page.locator("#record").set_input_files(download.value.path())
    page.wait_for_url("**#replay")
    expect(page.locator(".board .tile")).to_have_count(16)

    page.evaluate(UPGRADE_DATABASE)
    assert refusal(played_since.send(0, played_since.look(0)["legal"][0])) == (507, "site_updated")


def test_a_full_or_blocked_store_says_so_and_loses_nothing(person, site):
    """With no shared workers, as on Android, and over plain HTTP."""
    page = person(secure=False)
    page.add_init_script("delete window.SharedWorker")
    devtools = page.context.new_cdp_session(page)
    origin = {"origin": f"http://{NETWORK_NAME}:{site.port}"}
    devtools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 300_000})
    with page.expect_worker() as started:
        page.goto("/")
    table = Tab(page).plant(cobblekey.new_game("codinca", players=2, seed=1, first=0))
    before = table.play_any()

    page.evaluate(FILL_STORAGE)
    assert refusal(table.send(0, before["legal"][0])) == (507, "device_full")
    warning = page.locator(".site-alert", has_text=say("error.device_full"))
    expect(warning).to_be_visible()
    assert table.look(0)["view"] == before["view"]
    devtools.send("Storage.overrideQuotaForOrigin", origin)
    assert table.play_any()["version"] == before["version"] + 1
    expect(warning).to_have_count(0)

    started.value.evaluate(BLOCK_DATABASE)
    page.get_by_role("region", name=say("game.codinca")).get_by_role("button").click()
    expect(page.get_by_role("main").get_by_text(say("error.device_blocked"))).to_be_visible()
    assert Tab(page).http.get("/api/course/equals").status_code == 200
