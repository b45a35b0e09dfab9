/** The marks in the course's text. */

import { h } from "../lib/dom.js";

const MARKED = /(`[^`]+`|\*\*.+?\*\*)/;

/**
 * Text with a name in backticks as code, and `**a new term**` in bold.
 * @param {string} text
 */
export function markedText(text) {
  return text.split(MARKED).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part.startsWith("`")) return h("code", null, part.slice(1, -1));
    return h("strong", null, part.slice(2, -2));
  });
}
