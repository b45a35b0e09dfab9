/** Asking the rules about a half-built play, with no answer ever arriving out of turn. */

import { momentOf } from "./session.js";

/** @import { Table } from "./board.js" */

/**
 * @param {(draft: string[]) => Promise<any>} ask
 * @param {() => Table} shown
 * @param {(reason: string) => void} refuse
 * @returns {(draft: string[]) => Promise<any>} Null for an answer that is refused or out of date.
 */
export function createGuide(ask, shown, refuse) {
  /** @type {Map<string, Promise<any>>} */
  const answers = new Map();
  let moment = "";
  let calls = 0;

  return async (draft) => {
    const call = ++calls;
    if (moment !== momentOf(shown())) answers.clear();
    moment = momentOf(shown());
    const wanted = () => call === calls && moment === momentOf(shown());
    const key = JSON.stringify(draft);
    if (!answers.has(key)) answers.set(key, ask([...draft]));
    try {
      const answer = await answers.get(key);
      return wanted() ? answer : null;
    } catch (error) {
      answers.delete(key);
      if (wanted()) refuse(/** @type {Error} */ (error).message);
      return null;
    }
  };
}
