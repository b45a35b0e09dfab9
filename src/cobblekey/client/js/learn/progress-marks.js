/** Shows this browser's progress in whichever of its slots a page has. */

import { fill, find, h, icon } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { nextPuzzleUrl, STEP_PUZZLES, solvedCount, stepProgress, wasSolved } from "./progress.js";

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

function showProgress() {
  const steps = all("[data-step]");
  const next = steps.find(({ dataset }) => stepProgress(dataset.step ?? "") < STEP_PUZZLES.length);
  for (const element of steps) {
    const step = element.dataset.step ?? "";
    const done = stepProgress(step);
    const pips = STEP_PUZZLES.map((_, index) => h("i", { "data-done": index < done }));
    const key = done === STEP_PUZZLES.length ? "learn.path.done" : "learn.path.progress";
    fill(
      find(".step-progress", element),
      pips,
      h("span", null, say(key, { done, count: STEP_PUZZLES.length })),
    );
    element.toggleAttribute("data-next", element === next);
    const link = element.querySelector("[data-next-puzzle]");
    link?.setAttribute("href", nextPuzzleUrl(step));
    if (link && done > 0) fill(link, say("learn.path.go_on"));
  }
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
