/** What the teacher's pages call a group. */

import { say } from "../../lib/i18n.js";

const LETTERS = "ABC";

/** @param {number | null} group */
export function groupName(group) {
  return group === null ? say("groups.none") : say("groups.name", { letter: LETTERS[group] });
}
