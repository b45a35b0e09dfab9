/** Animations of League's log events. */

import { arrive, flyPoints } from "../../lib/motion.js";
import { animateRun } from "../cards/animations.js";
import { teamOf } from "./action-cards.js";

/** @import { LeagueContext, LeagueEvent } from "./types.js" */

/**
 * @param {LeagueContext} context
 * @param {LeagueEvent} event
 * @param {AbortSignal} signal
 */
export async function animateEvent({ root, table }, event, signal) {
  const seat = root.querySelector(`[data-seat="${event.seat}"]`);
  const shown = [...root.querySelectorAll(".slots .slot")];
  if (event.verb === "solve" && event.seat !== table.seat && root.querySelector(".slots--shown")) {
    await Promise.all(shown.map((slot) => arrive(slot, seat, 350)));
  }
  if (event.verb === "refill") {
    const card = root.querySelector(`[data-place="action:${event.action}"]`);
    await arrive(card, root.querySelector('[data-pile="action"]'), 300);
  }
  if (
    event.verb === "stands" ||
    (event.verb === "solve" && table.view.options.referee === "strict")
  ) {
    const score = document.querySelector(`[data-team="${teamOf(table.view, event.seat)}"]`);
    if (root.querySelector(".slots--shown")) {
      const { landed } = await animateRun(shown, event.points, score, signal);
      await landed;
    } else {
      await flyPoints(`+${event.points}`, seat ?? root.querySelector(".slots"), score, signal);
    }
  }
}
