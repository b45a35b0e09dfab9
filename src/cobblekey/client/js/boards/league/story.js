/** Telling what happened at a League table: in the log's words, and in motion. */

import { say } from "../../lib/i18n.js";
import { arrive, flyPoints } from "../../lib/motion.js";
import { lightUp } from "../cards/scoring.js";
import { describeShared, scored } from "../cards/wording.js";
import { teamOf } from "./offer.js";

/** @import { BoardContext, LogEvent, Wording } from "../../table/board.js" */
/** @import { Deck } from "../cards/deck.js" */

/**
 * @param {BoardContext} context
 * @param {Deck} deck
 * @param {LogEvent} event
 * @returns {Wording | null}
 */
export function describe({ players, table }, deck, event) {
  const { seat, verb, count, cards } = event;
  /** @type {(key: string, facts: Record<string, unknown>) => Wording} */
  const withCards = (key, facts) => {
    const line = players.say(seat, `league.log.${key}`, facts);
    if (!cards) return { text: line };
    const text = say("league.log.with", { line, cards: cards.map(deck.name) });
    return { text, line: [`${line}: `, deck.inline(cards)] };
  };
  if (verb === "solve") {
    const card = deck.mention(event.action);
    if (table.options.referee !== "strict") return withCards("offer", { card });
    return scored(withCards("solve", { card }), event.points);
  }
  if (verb === "give") {
    const key = event.to === table.seat ? "given" : "give";
    return withCards(key, { count, to: players.name(event.to) });
  }
  if (verb === "refill") {
    return { text: say("league.log.refill", { card: deck.label(event.action) }), unlogged: true };
  }
  if (verb === "discard") return withCards("discard", { count });
  return describeShared(event, players, deck);
}

/**
 * @param {BoardContext} context
 * @param {LogEvent} event
 * @param {AbortSignal} signal
 */
export async function enact({ root, table }, event, signal) {
  if (event.seat === null) return;
  const seat = root.querySelector(`[data-seat="${event.seat}"]`);
  const shown = [...root.querySelectorAll(".slots .slot")];
  if (event.verb === "solve" && event.seat !== table.seat && root.querySelector(".slots--shown")) {
    await Promise.all(shown.map((slot) => arrive(slot, seat, 350)));
  }
  if (event.verb === "refill") {
    const card = root.querySelector(`[data-place="action:${event.action}"]`);
    await arrive(card, root.querySelector('[data-pile="action"]'), 300);
  }
  if (event.verb === "stands" || (event.verb === "solve" && table.options.referee === "strict")) {
    const score = document.querySelector(`[data-team="${teamOf(table.view, event.seat)}"]`);
    if (root.querySelector(".slots--shown")) {
      await (await lightUp(shown, event.points, score, signal)).landed;
    } else {
      await flyPoints(`+${event.points}`, seat ?? root.querySelector(".slots"), score, signal);
    }
  }
}
