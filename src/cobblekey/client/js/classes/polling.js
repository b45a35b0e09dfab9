/** Polling, which is how a class's pages follow the server. */

import { ApiError } from "../lib/api.js";
import { fill } from "../lib/dom.js";

const INTERVAL_MS = 2000;

/**
 * Run `work` now, and again an interval after each time that it ends.
 * @param {() => Promise<unknown>} work
 */
export async function poll(work, interval = INTERVAL_MS) {
  try {
    await work();
  } finally {
    setTimeout(poll, interval, work, interval);
  }
}

/**
 * Like `poll`, and `problem` says why for as long as it fails.
 * @param {HTMLElement} problem
 * @param {() => Promise<unknown>} work
 */
export function pollWithErrorsIn(problem, work, interval = INTERVAL_MS) {
  let failing = false;
  poll(async () => {
    try {
      await work();
      if (failing) fill(problem);
      failing = false;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      // Filling an alert again would have a screen reader repeat it at every poll.
      if (!failing) fill(problem, error.message);
      failing = true;
    }
  }, interval);
}
