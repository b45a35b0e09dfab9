/** A box for writing code, with numbered lines and a mark on the line that has a fault. */

import { fill, h } from "../lib/dom.js";
import { helpWithIndents } from "./typing.js";

const MIN_LINES = 6;

/**
 * The line whose body a card's code is.
 * @param {boolean} takesOne
 */
export function defLine(takesOne) {
  return `def solves(${takesOne ? "card" : "cards"}):`;
}

/**
 * @param {HTMLElement} heading
 * @param {number} [minLines]
 */
export function codeBox(heading, minLines = MIN_LINES) {
  const plain = { spellcheck: "false", autocapitalize: "off", autocorrect: "off" };
  const input = h("textarea", { class: "code-box__text", wrap: "off", dir: "ltr", ...plain });
  const gutter = h("div", { class: "code-box__lines", "aria-hidden": true });
  const page = h("div", { class: "code-box__page" }, gutter, input);
  /** @type {number | null} */
  let faulty = null;

  function redraw() {
    const count = input.value.split("\n").length;
    input.rows = Math.max(minLines, count + 1);
    const line = (/** @type {unknown} */ _, /** @type {number} */ at) =>
      h("span", { "data-fault": at + 1 === faulty }, at + 1);
    fill(gutter, Array.from({ length: count }, line));
  }

  input.addEventListener("input", redraw);
  helpWithIndents(input);

  return {
    element: h(
      "div",
      { class: "code-box" },
      heading,
      h("div", { class: "code-box__window" }, page),
    ),
    input,
    redraw,

    /** @param {number | null} line Counted from 1. */
    mark(line) {
      faulty = line;
      redraw();
    },
  };
}
