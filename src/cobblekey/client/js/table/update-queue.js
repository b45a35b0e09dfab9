/** The update queue: shows tables one at a time, so that quick moves can be followed. */

import { pause, reducedMotion } from "../lib/motion.js";

/** @import { LogEvent, Table } from "./types.js" */

/** The least time for which another player's move is on show. */
const DWELL_MS = 550;
/** Further behind than this, the page jumps to the newest table. */
const MAX_PENDING = 8;
const MAX_ANIMATED_EVENTS = 12;

/**
 * @param {object} callbacks
 * @param {(table: Table) => LogEvent[]} callbacks.show Draws a table, and returns its new events.
 * @param {(event: LogEvent, signal: AbortSignal) => unknown} callbacks.animate
 * @param {(table: Table) => void} callbacks.onIdle Called once the queue is empty.
 */
export function createUpdateQueue({ show, animate, onIdle }) {
  /** @type {Table[]} */
  let pending = [];
  /** @type {AbortController | null} */
  let animation = null;

  /** @param {Table} table */
  async function present(table) {
    animation?.abort();
    const controller = new AbortController();
    animation = controller;
    try {
      const newEvents = show(table);
      const animated = !reducedMotion() && !document.hidden;
      if (animated && newEvents.length > 0 && newEvents.length <= MAX_ANIMATED_EVENTS) {
        const byOthers = newEvents.some(({ seat }) => seat !== table.seat);
        const dwell = byOthers ? pause(DWELL_MS, controller.signal) : null;
        for (const event of newEvents) {
          if (controller.signal.aborted) break;
          await animate(event, controller.signal);
        }
        await dwell;
      }
    } finally {
      if (animation === controller) {
        animation = null;
        const next = pending.shift();
        if (next) present(next);
        else onIdle(table);
      }
    }
  }

  /** Cut any animation short, and show the newest table now. */
  function skipToNewest() {
    const newest = pending.at(-1);
    pending = [];
    if (newest) present(newest);
    else animation?.abort();
  }

  return {
    skipToNewest,
    /**
     * @param {Table} table
     * @param {boolean} immediately
     */
    enqueue(table, immediately) {
      pending.push(table);
      if (immediately || !animation || pending.length > MAX_PENDING) skipToNewest();
    },
    close() {
      pending = [];
      animation?.abort();
      animation = null;
    },
  };
}
