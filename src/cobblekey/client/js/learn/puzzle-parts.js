/** What the answer modes share: buttons, verdicts and the display of errors. */

import { ApiError } from "../lib/api.js";
import { find, h } from "../lib/dom.js";
import { errorMessage } from "../lib/errors.js";
import { say } from "../lib/i18n.js";
import { showCoach } from "../table/coach.js";
import { classPage } from "./puzzle.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * @param {string} key Its label is the message `puzzle.<key>`.
 * @param {() => unknown} onclick
 */
export function button(key, onclick) {
  const attributes = { type: "button", class: "button", "data-key": key, onclick };
  return h("button", attributes, say(`puzzle.${key}`));
}

/** @param {boolean} right */
export function headline(right) {
  return say(right ? "puzzle.right" : "puzzle.wrong");
}

/**
 * Show the verdict on a puzzle that is played on a board.
 * @param {boolean} right
 * @param {string} text
 * @param {Child} buttons
 */
export function showBoardVerdict(right, text, buttons) {
  showCoach({ title: headline(right), text, tone: right ? "good" : "bad", buttons });
  find(".coach .button").focus();
}

/**
 * Show why a puzzle cannot go on. On a board, a button starts it again.
 * @param {Error} error
 */
export function showFailure(error) {
  const workspace = document.querySelector(".workspace");
  const back = classPage && h("a", { class: "button", href: classPage }, say("classes.table.back"));
  if (workspace) return workspace.append(h("div", null, errorMessage(error), back));
  if (!(error instanceof ApiError)) throw error;
  const buttons = back ?? button("again", () => location.reload());
  showCoach({ text: error.message, tone: "bad", buttons });
}

/**
 * Wrap an event handler so that its errors go to `showFailure`.
 * @template {unknown[]} Arguments
 * @param {(...args: Arguments) => Promise<unknown>} handler
 */
export function guarded(handler) {
  return (/** @type {Arguments} */ ...args) => handler(...args).catch(showFailure);
}
