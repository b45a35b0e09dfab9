/** Showing where a score came from. */

import { animate, flyPoints, pause } from "../../lib/motion.js";

const CARD_MS = 80;
const GLOW_MS = 700;
const GLOW = [
  { filter: "none" },
  { filter: "brightness(1.2) drop-shadow(0 0 10px #ffe9a8)", scale: 1.1, offset: 0.25 },
  { filter: "none" },
];

/**
 * Light a run card by card in reading order, and send its points on their way.
 * @param {(Element | null)[]} cards
 * @param {number} points
 * @param {Element | null} score
 * @param {AbortSignal} signal
 */
export async function lightUp(cards, points, score, signal) {
  for (const card of cards) {
    animate(card?.querySelector(".face"), GLOW, GLOW_MS, signal);
    await pause(CARD_MS, signal);
  }
  return { landed: flyPoints(`+${points}`, cards.at(-1), score, signal) };
}
