/** A box for writing code, with numbered lines and a mark on the line that has a fault. */

import { fill, h } from "../lib/dom.js";

const MIN_LINES = 6;
const INDENT = "    ";

/** @param {HTMLElement} heading */
export function codeBox(heading) {
  const plain = { spellcheck: "false", autocapitalize: "off", autocorrect: "off" };
  const input = h("textarea", { class: "code-box__text", wrap: "off", ...plain });
  const gutter = h("div", { class: "code-box__lines", "aria-hidden": true });
  /** @type {number | null} */
  let faulty = null;

  function redraw() {
    const count = input.value.split("\n").length;
    input.rows = Math.max(MIN_LINES, count + 1);
    const line = (/** @type {unknown} */ _, /** @type {number} */ at) =>
      h("span", { "data-fault": at + 1 === faulty }, at + 1);
    fill(gutter, Array.from({ length: count }, line));
  }

  input.addEventListener("input", redraw);
  // Enter keeps the indent. Tab is left alone, so that the keyboard can always leave the box.
  input.onbeforeinput = (event) => {
    if (event.inputType !== "insertLineBreak") return;
    const line = input.value.slice(0, input.selectionStart).split("\n").at(-1) ?? "";
    const indent = (line.match(/^ */)?.[0] ?? "") + (line.trimEnd().endsWith(":") ? INDENT : "");
    // Unlike setting the value, this can be undone.
    if (indent && document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
  };

  return {
    element: h("div", { class: "code-box" }, heading, h("div", null, gutter, input)),
    input,
    redraw,

    /** @param {number | null} line Counted from 1. */
    mark(line) {
      faulty = line;
      redraw();
    },
  };
}
