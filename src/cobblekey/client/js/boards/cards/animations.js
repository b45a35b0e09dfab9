/** The scoring animation that both card games use. */

import { animate, flyPoints, pause } from "../../lib/motion.js";

const CARD_MS = 80;
const GLOW_MS = 700;
const GLOW = [
  { filter: "none" },
  { filter: "brightness(1.2) drop-shadow(0 0 10px #ffe9a8)", scale: 1.1, offset: 0.25 },
  { filter: "none" },
];

/**
 * Light a run card by card in reading order, then fly its points to the score. It resolves as the
 * flight starts, so that the next run can begin; `landed` resolves as the flight ends.
 * @param {(Element | null)[]} cards
 * @param {number} points
 * @param {Element | null} score
 * @param {AbortSignal} signal
 */
export async function animateRun(cards, points, score, signal) {
  for (const card of cards) {
    animate(card?.querySelector(".face"), GLOW, GLOW_MS, signal);
    await pause(CARD_MS, signal);
  }
  return { landed: flyPoints(`+${points}`, cards.at(-1), score, signal) };
}
