/** Animations of actions. The board is drawn first, and tiles animate from where they were. */

import { animate, FLIP_MS, PLACE_MS } from "../../lib/motion.js";
import { slidesOf, turnedBy } from "./tiles.js";

/** @import { ClaimEntry } from "../../lib/schema.js" */
/** @import { Action } from "./types.js" */

const FLIP_AWAY = { scale: ["1 1", "0 1.1", "0 1"], opacity: [1, 1] };
const FLIP_IN = { scale: ["0 1", "0 1.1", "1 1"] };
const GLOW_MS = 600;
const GLOW = { boxShadow: ["0 0 0 0 #ffe9a800", "0 0 28px 14px #ffe9a8", "0 0 0 0 #ffe9a800"] };

/**
 * @param {HTMLElement} root
 * @param {string} cell
 */
export function tileAt(root, cell) {
  return /** @type {HTMLElement} */ (root.querySelector(`.tile[data-piece="${cell}"]`));
}

/**
 * @param {HTMLElement} root
 * @param {Action} action
 * @param {{signal?: AbortSignal, dropped?: string}} [how] `dropped` is the cell that a drag has
 *   already brought its tile to.
 */
export function showAction(root, action, { signal, dropped } = {}) {
  const slides = slidesOf(action).map(([from, to]) => {
    if (to === dropped) return null;
    const [start, end] = [tileAt(root, from), tileAt(root, to)];
    const offset = `${start.offsetLeft - end.offsetLeft}px ${start.offsetTop - end.offsetTop}px`;
    return animate(tilePart(root, to, "body"), { translate: [offset, "0 0"] }, PLACE_MS, signal);
  });
  const flips = showFlips(root, turnedBy(action), signal);
  const glowing = action.verb === "claim" ? claimedElements(root, action) : [];
  const glows = glowing.map((element) => animate(element, GLOW, GLOW_MS, signal));
  return Promise.all([...slides, ...flips, ...glows]);
}

/**
 * @param {HTMLElement} root
 * @param {string[]} cells
 * @param {AbortSignal} [signal]
 */
export function showFlips(root, cells, signal) {
  return cells.flatMap((cell) => [
    animate(tilePart(root, cell, "back"), FLIP_AWAY, FLIP_MS, signal),
    animate(tilePart(root, cell, "face"), FLIP_IN, FLIP_MS, signal),
  ]);
}

/**
 * @param {HTMLElement} root
 * @param {ClaimEntry} claim
 */
function claimedElements(root, { cells, key }) {
  const tiles = cells.map((cell) => tilePart(root, cell, "body"));
  return [...tiles, root.querySelector(`.key-card[data-key="${key}"]`)];
}

/**
 * @param {HTMLElement} root
 * @param {string} cell
 * @param {"body" | "back" | "face"} name
 */
function tilePart(root, cell, name) {
  return tileAt(root, cell).querySelector(`.tile__${name}`);
}
