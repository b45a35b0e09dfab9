/** The screens that a check-up and a practice share: a question, and what came of it. */

import { askRuns } from "../check-up/ask.js";
import { h } from "../lib/dom.js";
import { showPanel } from "./frame.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * @param {string} heading
 * @param {Child} body
 * @param {Child} foot
 */
export function showHeaded(heading, body, foot) {
  const title = h("h2", { class: "eyebrow", tabindex: -1 }, heading);
  showPanel([h("div", { class: "unit__heading" }, title), body], foot);
  title.focus({ preventScroll: true });
}

/** @param {...Child} buttons */
export const buttonRow = (...buttons) => h("div", { class: "unit__buttons" }, buttons);

/**
 * @param {string} heading
 * @param {Parameters<typeof askRuns>} question
 */
export function showRuns(heading, ...question) {
  const { element, send } = askRuns(...question);
  showHeaded(heading, element, buttonRow(send));
}
