/** A run that was judged wrongly: the pupil's reading beside Python's, or else Python's alone. */

import { inCodeOrder } from "../boards/cards/code.js";
import { markedText } from "../course/prose.js";
import { h, icon } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { codeBox, runView } from "./parts.js";

/** @import { ExampleJson, ReadingJson, ReadingRowJson } from "../lib/schema.js" */

/**
 * @param {ExampleJson} example
 * @param {{large?: boolean}} [options] `large` is for a projector, and speaks of nobody's answer.
 */
export function refutationView(example, { large = false } = {}) {
  const { python, misreading } = example.refutation;
  const said = say(python.solves ? "refutation.you_said_no" : "refutation.you_said_yes");
  return h(
    "div",
    { class: ["refutation", large && "refutation--large"] },
    h(
      "p",
      { class: "refutation__sentence" },
      markedText(misreading?.sentence ?? `${said} ${say("refutation.plain")}`),
    ),
    h(
      "div",
      { class: "refutation__example" },
      codeBox(example, misreading?.line),
      runView(example.run, example.takes_one),
    ),
    h(
      "div",
      { class: "refutation__readings" },
      misreading && column(large ? "theirs" : "yours", misreading.reading, true),
      column("python", python, misreading !== null),
    ),
    misreading &&
      h(
        "p",
        { class: "refutation__rule" },
        icon("bulb"),
        h("span", null, markedText(misreading.rule)),
      ),
  );
}

/**
 * @param {"yours" | "theirs" | "python"} whose
 * @param {ReadingJson} reading
 * @param {boolean} isCompared
 */
function column(whose, { rows, left_out, solves, error }, isCompared) {
  const items = rows.map(row);
  if (left_out) items.splice(-1, 0, h("li", { class: "muted" }, `… ${say("refutation.left_out")}`));
  const isPython = whose === "python";
  const ending = error ? "breaks" : solves ? "solves" : "fails";
  const title = say(`refutation.${whose}`);
  return h(
    "div",
    {
      class: ["reading", isPython ? "reading--python" : "reading--misread"],
      role: "group",
      "aria-label": title,
    },
    h("b", { class: "reading__title" }, isCompared && icon(isPython ? "check" : "cross"), title),
    h("ol", null, items),
    h("p", { class: "reading__ending" }, markedText(say(`refutation.${ending}`))),
  );
}

/** @param {ReadingRowJson} row */
function row({ line, shown, result }) {
  const outcome = result === null ? say("refutation.error") : inCodeOrder(result);
  return h(
    "li",
    null,
    h("small", { class: "muted" }, say("cards.inspector.line", { line })),
    " ",
    h("code", null, inCodeOrder(shown)),
    " ",
    result !== "" && result !== shown && h("code", { class: "reading__result" }, `→ ${outcome}`),
  );
}
