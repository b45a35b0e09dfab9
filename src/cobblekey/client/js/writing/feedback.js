/** What a marked program is told: the sentence and, if it is wrong, a run with its trace. */

import { markedText } from "../course/prose.js";
import { createCardReader } from "../learn/card-reader.js";
import { h, icon, symbol } from "../lib/dom.js";
import { say } from "../lib/i18n.js";

/** @import { DrawnMarkJson } from "../lib/schema.js" */

const ACTION = "yours";

/** @param {string[]} run */
export function runPictures(run) {
  const picture = (/** @type {string} */ card) =>
    symbol(`card-${card}`, { "aria-label": say(`card.${card}`) });
  return h("span", { class: "exercise__run" }, run.map(picture));
}

/** @param {DrawnMarkJson} marked */
export function verdict({ outcome, message, counterexample }) {
  const right = outcome === "right";
  return h(
    "p",
    { class: ["verdict exercise__verdict", `verdict--${right ? "good" : "bad"}`], tabindex: -1 },
    icon(right ? "check" : "cross"),
    h("span", null, markedText(message)),
    counterexample && runPictures(counterexample.run),
  );
}

/**
 * The pupil's own code, to step through on the run that it gets wrong.
 * @param {DrawnMarkJson} marked
 */
export async function tracer({ card, counterexample }) {
  if (!card || !counterexample) return null;
  const queries = {
    cards: async () => ({ actions: { [ACTION]: card } }),
    trace: async () => counterexample.trace,
  };
  const inspector = (await createCardReader(queries, "read")).inspector(say("writing.trace"));
  inspector.show([{ action: ACTION, cards: counterexample.run, judged: true }]);
  await inspector.traced();
  return inspector.element;
}
