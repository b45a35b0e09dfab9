/** Telling what happened at a Cobble table: in the log's words, and in motion. */

import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { arrive, pause } from "../../lib/motion.js";
import { lightUp } from "../cards/scoring.js";
import { describeShared, scored } from "../cards/wording.js";
import { cellName } from "./cells.js";

/** @import { BoardContext, LogEvent, Wording } from "../../table/board.js" */
/** @import { Run } from "../cards/advice.js" */
/** @import { Deck } from "../cards/deck.js" */

/** @param {LogEvent} event */
export const isPlay = ({ verb }) => verb === "lay" || verb === "replace";

/**
 * @param {BoardContext} context
 * @param {Deck} deck
 * @param {LogEvent} event
 * @returns {Wording | null}
 */
export function describe({ players, table }, deck, event) {
  const line = () => players.say(event.seat, `cobble.log.${event.verb}`);
  if (["redeal", "take_asterisk"].includes(event.verb)) return { text: line() };
  if (event.verb === "draw") {
    const text = players.say(event.seat, "cobble.log.draw", event);
    return { text, unlogged: true, told: event.seat === table.seat };
  }
  if (event.verb === "exchange") {
    if (!event.cards) return { text: line() };
    const [gave, took] = event.cards.map(deck.name);
    const detail = [deck.inline([event.cards[0]]), "→ ", deck.inline([event.cards[1]])];
    return { text: say("cobble.log.exchanged", { gave, took }), line: line(), detail };
  }
  if (!isPlay(event)) return describeShared(event, players, deck);
  const where = Object.entries(event.places).map(([cell, card]) =>
    say("cobble.log.at", { card: deck.name(card), cell: cellName(cell) }),
  );
  /** @type {Run[]} */
  const runs = event.runs;
  const points = runs.map((run) => run.points).join(" + ");
  const text = `${line()} ${where.join("; ")}.`;
  const sum =
    runs.length > 1 &&
    h("small", { class: "move__sum" }, say("cobble.log.sum", { points, count: runs.length }));
  const wording = { text, line: line(), detail: [deck.inline(event.cards), sum] };
  return table.options.referee === "strict" ? scored(wording, event.points) : wording;
}

/**
 * Another player's cards come from their seat, and each run that scores lights up.
 * @param {BoardContext} context
 * @param {LogEvent} event
 * @param {AbortSignal} signal
 */
export async function enact({ root, table }, event, signal) {
  const seat = root.querySelector(`[data-seat="${event.seat}"]`);
  /** @param {string} cell */
  const at = (cell) => root.querySelector(`.cell[data-place="${cell}"]`);
  if (isPlay(event) && event.seat !== table.seat) {
    await Promise.all(Object.keys(event.places).map((cell) => arrive(at(cell), seat, 350)));
  }
  if (event.verb === "stands" || (isPlay(event) && table.options.referee === "strict")) {
    /** @type {Run[]} */
    const runs = event.runs;
    const flights = [];
    for (const run of runs) {
      const cards = [run.at, ...run.cells].map(at);
      flights.push((await lightUp(cards, run.points, seat, signal)).landed);
      await pause(150, signal);
    }
    await Promise.all(flights);
  }
}
