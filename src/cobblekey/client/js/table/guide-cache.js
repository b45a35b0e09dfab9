/** A cache of the rules' guides for the current position. It discards stale responses. */

import { positionKey } from "./session.js";

/** @import { Table } from "./board.js" */

/**
 * @param {(draft: string[]) => Promise<any>} ask
 * @param {() => Table} currentTable
 * @param {(reason: string) => void} showRefusal
 * @returns {(draft: string[]) => Promise<any>} Null for an answer that is refused or out of date.
 */
export function createGuideCache(ask, currentTable, showRefusal) {
  /** @type {Map<string, Promise<any>>} */
  const cache = new Map();
  let position = "";
  let calls = 0;

  return async (draft) => {
    const call = ++calls;
    if (position !== positionKey(currentTable())) cache.clear();
    position = positionKey(currentTable());
    const isCurrent = () => call === calls && position === positionKey(currentTable());
    const key = JSON.stringify(draft);
    if (!cache.has(key)) cache.set(key, ask([...draft]));
    try {
      const answer = await cache.get(key);
      return isCurrent() ? answer : null;
    } catch (error) {
      cache.delete(key);
      if (isCurrent()) showRefusal(/** @type {Error} */ (error).message);
      return null;
    }
  };
}
