/** Shows tables one at a time, so that quick moves can be followed, but never holds up a player. */

import { pause, reducedMotion } from "../lib/motion.js";

/** @import { LogEvent, Table } from "./board.js" */

/** The least time for which another player's move is on show. */
const DWELL_MS = 550;
/** Further behind than this, the page jumps to the newest table. */
const MAX_WAITING = 8;
const MAX_NEWS = 12;

/**
 * @param {object} stage
 * @param {(table: Table) => LogEvent[]} stage.show Draws a table, and returns its news.
 * @param {(event: LogEvent, signal: AbortSignal) => unknown} stage.animate
 * @param {(table: Table) => void} stage.settle The newest table is on show, and is still.
 */
export function createPacer({ show, animate, settle }) {
  /** @type {Table[]} */
  let waiting = [];
  /** @type {AbortController | null} */
  let showing = null;

  /** @param {Table} table */
  async function present(table) {
    showing?.abort();
    const mine = new AbortController();
    showing = mine;
    try {
      const news = show(table);
      const watched = !reducedMotion() && !document.hidden;
      if (watched && news.length > 0 && news.length <= MAX_NEWS) {
        const dwell = news.some(({ seat }) => seat !== table.seat) && pause(DWELL_MS, mine.signal);
        for (const event of news) if (!mine.signal.aborted) await animate(event, mine.signal);
        await dwell;
      }
    } finally {
      if (showing === mine) {
        showing = null;
        const next = waiting.shift();
        if (next) present(next);
        else settle(table);
      }
    }
  }

  /** Cut any animation short, and show the newest table now. */
  function hurry() {
    const newest = waiting.at(-1);
    waiting = [];
    if (newest) present(newest);
    else showing?.abort();
  }

  return {
    hurry,
    /**
     * @param {Table} table
     * @param {boolean} atOnce
     */
    offer(table, atOnce) {
      waiting.push(table);
      if (atOnce || !showing || waiting.length > MAX_WAITING) hurry();
    },
    close() {
      waiting = [];
      showing?.abort();
      showing = null;
    },
  };
}
