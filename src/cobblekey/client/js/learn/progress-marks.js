/** Shows on the list of puzzles which of them this browser has solved. */

import { fill, icon } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { solvedCount, wasSolved } from "./progress.js";

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

function showProgress() {
  for (const element of all("[data-solved]")) {
    const count = solvedCount(element.dataset.solved ?? "");
    fill(element, count > 0 && say("puzzle.hub.solved", { count }));
  }
  for (const element of all("[data-daily]")) {
    if (wasSolved(element.dataset.daily ?? "")) {
      fill(element, icon("check"), " ", say("puzzle.hub.daily_done"));
    }
  }
}

showProgress();
// The Back button can restore this page from the browser's cache.
addEventListener("pageshow", (event) => {
  if (event.persisted) showProgress();
});
