/** A table of figures, which scrolls sideways inside its own frame. */

import { h } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * @param {string} label
 * @param {Child[]} columns
 * @param {Child[][]} rows The first cell of each is its heading.
 */
export function dataTable(label, columns, rows) {
  const line = (/** @type {Child[]} */ [heading, ...cells]) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, heading),
      cells.map((cell) => h("td", null, cell)),
    );
  return h(
    "div",
    { class: "data-table", role: "group", tabindex: 0, "aria-label": label },
    h(
      "table",
      null,
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          columns.map((column) => h("th", { scope: "col" }, column)),
        ),
      ),
      h("tbody", null, rows.map(line)),
    ),
  );
}
