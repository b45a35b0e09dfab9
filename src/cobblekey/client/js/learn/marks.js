/** Marks this browser's progress on whichever parts of it a page has room for. */

import { fill, find, h, icon } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { LADDER, nextOnPath, rungOf, solvedOf, wasSolved } from "./progress.js";

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

function mark() {
  const steps = all("[data-step]");
  const next = steps.find(({ dataset }) => rungOf(dataset.step ?? "") < LADDER.length);
  for (const element of steps) {
    const step = element.dataset.step ?? "";
    const done = rungOf(step);
    const pips = LADDER.map((_, rung) => h("i", { "data-climbed": rung < done }));
    const key = done === LADDER.length ? "learn.path.done" : "learn.path.progress";
    fill(find(".rungs", element), pips, h("span", null, say(key, { done, count: LADDER.length })));
    element.toggleAttribute("data-next", element === next);
    const link = element.querySelector("[data-climb]");
    link?.setAttribute("href", nextOnPath(step));
    if (link && done > 0) fill(link, say("learn.path.go_on"));
  }
  for (const element of all("[data-solved]")) {
    const count = solvedOf(element.dataset.solved ?? "");
    fill(element, count > 0 && say("puzzle.hub.solved", { count }));
  }
  for (const element of all("[data-daily]")) {
    if (wasSolved(element.dataset.daily ?? "")) {
      fill(element, icon("check"), " ", say("puzzle.hub.daily_done"));
    }
  }
}

mark();
// The back button can bring a page back just as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && mark());
