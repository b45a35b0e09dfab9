/** Shows on the list of puzzles which of them this browser has solved. */

import { ApiError } from "../lib/api.js";
import { fill, find, icon, set } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { solvedCount, wasSolved } from "./progress.js";
import { findDaily } from "./puzzle-address.js";

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

function showProgress() {
  for (const element of all("[data-solved]")) {
    const count = solvedCount(element.dataset.solved ?? "");
    fill(element, count > 0 && say("puzzle.hub.solved", { count }));
  }
  // The link works as it is, so a failure needs no message.
  showDaily().catch((error) => {
    if (!(error instanceof ApiError)) throw error;
  });
}

async function showDaily() {
  const { kind, address } = await findDaily();
  const link = find("#daily");
  set(link, { href: address });
  fill(find("p", link), say("puzzle.hub.daily_text", { name: say(`puzzle.${kind}.name`) }));
  if (!wasSolved(address)) return;
  fill(find("strong", link), icon("check"), " ", say("puzzle.hub.daily_done"));
}

showProgress();
// The Back button can restore this page from the browser's cache.
addEventListener("pageshow", (event) => {
  if (event.persisted) showProgress();
});
