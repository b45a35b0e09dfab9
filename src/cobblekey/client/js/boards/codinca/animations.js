/** Animations of actions. The board is drawn first, and tiles animate from where they were. */

import { animate, FLIP_MS, PLACE_MS } from "../../lib/motion.js";
import { slidesOf, turnedBy } from "./tiles.js";

/** @import { LogEvent } from "../../table/board.js" */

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
 * @param {LogEvent} event
 * @param {{signal?: AbortSignal, dropped?: string}} [how] `dropped` is the cell that a drag has
 *   already brought its tile to.
 */
export function showAction(root, event, { signal, dropped } = {}) {
  /** @type {(cell: string, name: string) => Element | null} */
  const part = (cell, name) => tileAt(root, cell).querySelector(`.tile__${name}`);

  const slides = slidesOf(event).map(([from, to]) => {
    if (to === dropped) return null;
    const [start, end] = [tileAt(root, from), tileAt(root, to)];
    const offset = `${start.offsetLeft - end.offsetLeft}px ${start.offsetTop - end.offsetTop}px`;
    return animate(part(to, "body"), { translate: [offset, "0 0"] }, PLACE_MS, signal);
  });
  const flips = turnedBy(event).flatMap((cell) => [
    animate(
      part(cell, "back"),
      { scale: ["1 1", "0 1.1", "0 1"], opacity: [1, 1] },
      FLIP_MS,
      signal,
    ),
    animate(part(cell, "face"), { scale: ["0 1", "0 1.1", "1 1"] }, FLIP_MS, signal),
  ]);
  const glowing =
    event.verb === "claim"
      ? [
          ...event.cells.map((/** @type {string} */ cell) => part(cell, "body")),
          root.querySelector(`.key-card[data-key="${event.key}"]`),
        ]
      : [];
  const glows = glowing.map((element) => animate(element, GLOW, GLOW_MS, signal));
  return Promise.all([...slides, ...flips, ...glows]);
}
