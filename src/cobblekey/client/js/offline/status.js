/** What a page of the site says about Python's loading, working offline, and storage that fails. */

import { h, set } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { isStorageBlocked, readStored, whenUnsaved, writeForTab } from "../lib/storage.js";
import { watchPython } from "../local/connection.js";
import { keepOffline, keepStorage } from "./service-worker-client.js";

/** @import { WorkerStatus } from "../local/messages.js" */

const DISMISSED = "offline.dismissed.";

/** It has `python` and `offline`, for tests and benchmarks to wait on. */
const marks = document.documentElement.dataset;
const bar = h("progress", { max: 1 });
const loading = h("label", { class: "loading" }, say("offline.loading"), bar);
const alerts = h("div", { class: "site-alerts", role: "alert" });
const footnote = h("p", { class: "offline-note" });
/** @type {WorkerStatus["storageProblem"]} */
let storageProblem = null;

document.body.append(h("aside", null, loading, alerts));
document.querySelector(".colophon")?.prepend(footnote);
whenUnsaved((cause) => warn(`offline.storage.${cause}`));
if (isStorageBlocked()) warn("offline.storage.blocked");
watchPython((status) => {
  // A worker that is busy starting Python cannot say how far it has got.
  set(bar, { value: status.fraction || null });
  if (status.state !== marks.python) showState(status.state);
  if (status.storageProblem !== storageProblem) showStorageProblem(status.storageProblem);
});

/** @param {WorkerStatus["state"]} state */
function showState(state) {
  marks.python = state;
  loading.hidden = state !== "loading";
  if (state === "failed") showAlert("offline.failed", "offline.retry", () => location.reload());
  else alertFor("offline.failed")?.remove();
  // The rest of the site has waited, so that Python had the network to itself.
  if (state === "ready") storeSite();
}

/** @param {WorkerStatus["storageProblem"]} problem Why a table's last change was not saved. */
function showStorageProblem(problem) {
  alertFor(`error.${storageProblem}`)?.remove();
  storageProblem = problem;
  if (problem) showAlert(`error.${problem}`, "offline.dismiss");
}

async function storeSite() {
  keepStorage();
  const outcome = await keepOffline();
  marks.offline = outcome;
  footnote.textContent = say(outcome === "kept" ? "offline.kept" : "offline.not_kept");
  if (outcome === "interrupted") addEventListener("online", storeSite, { once: true });
  if (outcome === "full" || outcome === "blocked") warn(`offline.cache.${outcome}`);
}

/** @param {string} key A warning that is dismissed stays away for as long as the tab lives. */
function warn(key) {
  if (!readStored(DISMISSED + key)) {
    showAlert(key, "offline.dismiss", () => writeForTab(DISMISSED + key, true));
  }
}

/**
 * @param {string} key
 * @param {string} buttonKey
 * @param {() => void} [action] What the button does before it closes the alert.
 */
function showAlert(key, buttonKey, action) {
  if (alertFor(key)) return;
  const onclick = () => {
    action?.();
    alertFor(key)?.remove();
  };
  const button = h("button", { class: "button", type: "button", onclick }, say(buttonKey));
  alerts.append(h("p", { class: "site-alert panel", "data-key": key }, say(key), button));
}

/** @param {string} key */
function alertFor(key) {
  return alerts.querySelector(`[data-key="${key}"]`);
}
