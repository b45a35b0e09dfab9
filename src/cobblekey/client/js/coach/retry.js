/** Requests for pages with no live table. One that fails says so, and waits to be tried again. */

import { ApiError, request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";

/**
 * Requests that fail together share one question.
 * @type {Promise<void> | null}
 */
let asking = null;

/**
 * Like `request`, but it throws only if the server refuses. The request must be safe to repeat.
 * @type {typeof request}
 */
export async function requestWithRetry(method, route, ...options) {
  for (let again = false; ; again = true) {
    try {
      return await request(method, route, ...options);
    } catch (error) {
      if (!(error instanceof ApiError && (error.transient || error.status >= 500))) throw error;
      await askToRetry(again ? `${say("coach.retry.still")} ${error.message}` : error.message);
    }
  }
}

/**
 * Wait for scripts or styles. A browser never fetches a failed module twice, so a retry reloads.
 * @template Loaded
 * @param {Promise<Loaded>} loading
 * @returns {Promise<Loaded>}
 */
export async function loadWithRetry(loading) {
  try {
    return await loading;
  } catch {
    await askToRetry(say("link.unreachable"));
    // A reload with no connection would swap the page for the browser's own error.
    await requestWithRetry("GET", "/health");
    location.reload();
    return new Promise(() => {});
  }
}

/**
 * The dialog is modal, so that nothing else is begun while a request is held up.
 * @param {string} reason
 */
function askToRetry(reason) {
  asking ??= new Promise((resolve) => {
    const retry = () => dialog.close();
    function onclose() {
      removeEventListener("online", retry);
      dialog.remove();
      asking = null;
      resolve();
    }
    const aria = { "aria-labelledby": "retry-title", "aria-describedby": "retry-reason" };
    const dialog = h(
      "dialog",
      { class: "retry panel", role: "alertdialog", ...aria, onclose },
      h("h2", { id: "retry-title" }, say("coach.retry.title")),
      h("p", { id: "retry-reason" }, reason),
      h(
        "button",
        { type: "button", class: "button button--main", onclick: retry },
        say("coach.retry.button"),
      ),
    );
    addEventListener("online", retry);
    document.body.append(dialog);
    dialog.showModal();
  });
  return asking;
}
