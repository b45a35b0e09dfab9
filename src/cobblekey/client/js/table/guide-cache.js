/** A cache of the rules' guides for the current position. It discards stale responses. */

import { positionKey } from "./session.js";

/** @import { AnyGuide, Table } from "./types.js" */

/**
 * @param {(draft: string[]) => Promise<AnyGuide>} fetchGuide
 * @param {() => Table} currentTable
 * @param {(reason: string) => void} showRefusal
 * @returns {(draft: string[]) => Promise<AnyGuide | null>} Null if it is refused or stale.
 */
export function createGuideCache(fetchGuide, currentTable, showRefusal) {
  /** @type {Map<string, Promise<AnyGuide>>} */
  const cache = new Map();
  let position = "";
  let calls = 0;

  return async (draft) => {
    const call = ++calls;
    if (position !== positionKey(currentTable())) cache.clear();
    position = positionKey(currentTable());
    const isCurrent = () => call === calls && position === positionKey(currentTable());
    const key = JSON.stringify(draft);
    const response = cache.get(key) ?? fetchGuide([...draft]);
    cache.set(key, response);
    try {
      const answer = await response;
      return isCurrent() ? answer : null;
    } catch (error) {
      cache.delete(key);
      if (isCurrent()) showRefusal(/** @type {Error} */ (error).message);
      return null;
    }
  };
}
