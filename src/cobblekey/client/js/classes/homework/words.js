/** How an assignment is named, for its teacher and its pupils. */

import { formatDay, say } from "../../lib/i18n.js";

/** @import { SetHomework } from "../../lib/schema.js" */

/** @param {Pick<SetHomework, "kind" | "unit">} assignment */
export function titleOf({ kind, unit }) {
  return say("homework.title", { kind, unit: say(`course.${unit}.title`) });
}

/** @param {Pick<SetHomework, "due">} assignment */
export const dueWords = ({ due }) => say("homework.due", { day: formatDay(due) });
