/** Keys and Traps as small grids of marks, and in words. */

import { svg } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { CELLS } from "./tiles.js";

/**
 * The one place in which each group's key is pictured, in the order that its faces are read.
 * @type {Record<string, string[]>}
 */
const PICTURED = {
  line: ["a3", "b3", "c3", "d3"],
  diagonal: ["a4", "b3", "c2", "d1"],
  block: ["b3", "c3", "c2", "b2"],
  corners: ["a4", "d4", "d1", "a1"],
};
export const GROUPS = Object.keys(PICTURED);

export const KEYHOLE = "M6 1a4.6 4.6 0 0 1 2.4 8.5L10 17H2L3.6 9.5A4.6 4.6 0 0 1 6 1Z";

/** @type {Record<string, string>} */
const FACES = { G: "gold", S: "stone", ".": "blank" };

/** @param {string} key Such as "line:GGSS". */
export function groupOf(key) {
  return key.split(":")[0];
}

/** @param {string} key */
export function facesOf(key) {
  return inWords(key.split(":")[1]);
}

/** @param {string} marks */
export function inWords(marks) {
  return [...marks].map((mark) => say(`codinca.face.${FACES[mark]}`)).join(", ");
}

/** @param {string} key */
export function keyPattern(key) {
  const [group, faces] = key.split(":");
  return pattern(CELLS.map((cell) => faces[PICTURED[group].indexOf(cell)] ?? "."));
}

/** The back of a Key Card. */
export function keyBack() {
  return svg(
    "svg",
    { class: "pattern key-back", viewBox: "0 0 79 79", "aria-hidden": true },
    svg("rect", { width: 79, height: 79, rx: 10 }),
    svg("path", { d: KEYHOLE, transform: "translate(23.3 15) scale(2.7)" }),
  );
}

/** @param {string[]} marks Sixteen of "G", "S" and ".", the top row first. */
export function pattern(marks) {
  const cells = marks.map((mark, index) => {
    const place = { x: (index % 4) * 20, y: Math.floor(index / 4) * 20, width: 19, height: 19 };
    return svg("use", { href: `#mark-${FACES[mark]}`, ...place });
  });
  return svg("svg", { class: "pattern", viewBox: "0 0 79 79", "aria-hidden": true }, cells);
}
