/** Polling, which is how a class's pages follow the server. */

const INTERVAL_MS = 2000;

/**
 * Run `work` now, and again two seconds after each time that it ends.
 * @param {() => Promise<unknown>} work
 */
export async function poll(work) {
  try {
    await work();
  } finally {
    setTimeout(poll, INTERVAL_MS, work);
  }
}
