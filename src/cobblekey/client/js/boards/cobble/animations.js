/** Animations of Cobble's log events. */

import { arrive, pause } from "../../lib/motion.js";
import { animateRun } from "../cards/animations.js";
import { isPlay } from "./descriptions.js";

/** @import { CobbleContext, CobbleEvent } from "./types.js" */

/**
 * Another player's cards come from their seat, and each run that scores lights up.
 * @param {CobbleContext} context
 * @param {CobbleEvent} event
 * @param {AbortSignal} signal
 */
export async function animateEvent({ root, table }, event, signal) {
  const seat = root.querySelector(`[data-seat="${event.seat}"]`);
  /** @param {string} cell */
  const at = (cell) => root.querySelector(`.cell[data-place="${cell}"]`);
  if (isPlay(event) && event.seat !== table.seat) {
    await Promise.all(Object.keys(event.places).map((cell) => arrive(at(cell), seat, 350)));
  }
  if (event.verb === "stands" || (isPlay(event) && table.view.options.referee === "strict")) {
    const flights = [];
    for (const run of event.runs) {
      const cards = [run.at, ...run.cells].map(at);
      const { landed } = await animateRun(cards, run.points, seat, signal);
      flights.push(landed);
      await pause(150, signal);
    }
    await Promise.all(flights);
  }
}
