/** What a unit's screens share: the header, the progress bar, and a body above a row of buttons. */

import { fill, find, h, icon, set } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { url } from "../lib/urls.js";
import { showCoach } from "../table/coach.js";

/** @import { Child } from "../lib/dom.js" */

/** @type {string[]} */
let stages = [];

const progress = h("ol", { class: "unit-progress", "aria-label": say("unit.progress") });

/**
 * @param {string} title
 * @param {string[]} names Those of its stages, in order.
 */
export function showUnitHeader(title, names) {
  stages = names;
  fill(find(".top__game"), title);
  set(find(".top__home"), { href: url("/learn"), "aria-label": say("unit.map") });
  find(".strips").prepend(progress);
}

/**
 * @param {string} stage
 * @param {number} share How much of it is done, from 0 to 1.
 */
export function showProgress(stage, share) {
  const current = stages.indexOf(stage);
  const items = stages.map((name, index) => {
    const done = index === current ? share : Number(index < current);
    return h(
      "li",
      { "aria-current": index === current ? "step" : null },
      h("span", { class: "unit-progress__bar", style: { "--done": done } }),
      say(`unit.stage.${name}`),
      done === 1 && icon("check"),
    );
  });
  patch(progress, items);
}

/**
 * The board needs the progress bar's room, and only the board has a use for the header's tools.
 * @param {boolean} playing
 */
export function setPlaying(playing) {
  find(".frame").dataset.unit = playing ? "playing" : "reading";
  progress.hidden = playing;
  if (!playing) showCoach(null);
}

/**
 * Every screen is made of new elements, so that the double-tap guard knows its buttons as new.
 * @param {Child} body
 * @param {Child} foot It stays in sight while the body scrolls.
 */
export function showPanel(body, foot) {
  setPlaying(false);
  const main = find("main");
  const footer = h("div", { class: "unit__foot" }, h("div", { class: "unit__controls" }, foot));
  fill(main, h("div", { class: "unit" }, h("div", { class: "unit__body" }, body), footer));
  main.scrollTop = 0;
}

/** A server that has just started can take some seconds over its first unit. */
export function showLoading() {
  fill(find("main"), h("p", { class: "unit__loading muted", role: "status" }, say("unit.loading")));
}

/** The next screen may be slow to come, and a second press would open it twice. */
export function disablePanel() {
  for (const button of document.querySelectorAll(".unit__foot button")) {
    button.toggleAttribute("disabled", true);
  }
}

/**
 * @param {string} title
 * @param {Child} body
 * @param {Child} buttons
 */
export function showMessage(title, body, buttons) {
  const heading = h("h2", { class: "unit__title", tabindex: -1 }, title);
  showPanel([heading, body], h("div", { class: "unit__buttons" }, buttons));
  // With no control inside it, the body itself must take focus for the keyboard to scroll it.
  set(find(".unit__body"), { tabindex: 0, role: "group", "aria-label": title });
  heading.focus({ preventScroll: true });
}
