/** What a page of the site says about Python's loading, working offline, and storage that fails. */

import { h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { readStored, whenUnsaved, writeForTab } from "../lib/storage.js";
import { keepOffline, keepStorage } from "./service-worker-client.js";

/** @typedef {{state: "loading", fraction: number} | {state: "ready" | "failed"}} PythonStatus */

const DISMISSED = "offline.dismissed.";

const bar = h("progress", { max: 1 });
const loading = h("label", { class: "loading", hidden: true }, say("offline.loading"), bar);
const alerts = h("div", { role: "alert" });
const footnote = h("p", { class: "offline-note" });
document.body.prepend(h("aside", { class: "site-status" }, loading, alerts));
document.querySelector(".colophon")?.prepend(footnote);

whenUnsaved((cause) => warn(`offline.storage.${cause}`));

/** @param {PythonStatus} status */
export function showPython(status) {
  document.documentElement.dataset.python = status.state;
  loading.hidden = status.state !== "loading";
  if (status.state === "loading") bar.value = status.fraction;
  else if (status.state === "failed") showAlert("offline.failed", "offline.retry", reload);
  // The rest of the site waits for Python, which then has the network to itself.
  else storeSite();
}

async function storeSite() {
  keepStorage();
  const outcome = await keepOffline();
  document.documentElement.dataset.offline = outcome;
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
 * @param {() => void} action
 */
function showAlert(key, buttonKey, action) {
  if (alerts.querySelector(`[data-key="${key}"]`)) return;
  const onclick = () => {
    action();
    alert.remove();
  };
  const button = h("button", { class: "button", type: "button", onclick }, say(buttonKey));
  const alert = h("p", { class: "site-alert panel", "data-key": key }, say(key), button);
  alerts.append(alert);
}

function reload() {
  location.reload();
}
