/** The code and the run, as a check-up's question and its refutation both show them. */

import { codeView } from "../boards/cards/code.js";
import { h, symbol } from "../lib/dom.js";
import { say } from "../lib/i18n.js";

/**
 * @param {{takes_one: boolean, lines: string[]}} code
 * @param {number} [line] The line to mark.
 */
export function codeBox({ takes_one, lines }, line) {
  const labels = {
    "aria-label": say("cards.inspector.code"),
    "aria-description": say("glossary_hint.aloud"),
  };
  const box = { class: "check-code", tabindex: 0, role: "group", ...labels };
  return h("div", box, codeView(lines, takes_one, line));
}

/** @param {string[]} run */
export const runName = (run) => run.map((card) => say(`card.${card}`)).join(", ");

/**
 * @param {string[]} run
 * @param {boolean} takesOne
 */
export function runView(run, takesOne) {
  return h(
    "span",
    { class: "check-run", role: "img", "aria-label": runName(run) },
    h("code", null, takesOne ? "card =" : "cards ="),
    h(
      "span",
      null,
      run.map((card) => symbol(`card-${card}`)),
    ),
  );
}
