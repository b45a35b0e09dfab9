/** A step's expression, worked out one part at each press. */

import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { inCodeOrder } from "./code.js";

/** @import { Reduction, ReductionPiece, TraceStep } from "../../lib/schema.js" */

/**
 * The button, and the lines that it has shown so far.
 * @param {TraceStep} step
 * @param {number} count
 * @param {(count: number) => void} show
 */
export function working({ reductions }, count, show) {
  if (reductions.length === 0) return null;
  const done = count === reductions.length;
  let label = say("cards.inspector.work_next");
  if (count === 0) label = say("cards.inspector.work_out");
  if (done) label = say("cards.inspector.work_done");
  const button = { type: "button", class: "button working__button", "data-key": "work" };
  const list = { class: "working", tabindex: 0, "aria-label": say("cards.inspector.working") };
  return [
    h("button", { ...button, onclick: () => show(done ? 0 : count + 1) }, label),
    count > 0 && h("ol", list, reductions.slice(0, count).map(line)),
  ];
}

/** @param {Reduction} reduction */
export function describeReduction({ pieces, value }) {
  const code = workedPart(pieces)
    .map(({ text }) => text)
    .join("");
  const sentence = say("cards.inspector.reduction_aloud", { code, value });
  const skipped = pieces.find(({ role }) => role === "skipped");
  if (!skipped) return sentence;
  return `${sentence} ${say("cards.inspector.skipped_aloud", { code: skipped.text })}`;
}

/** @param {ReductionPiece[]} pieces */
function workedPart(pieces) {
  return pieces.filter(({ role }) => role !== "plain");
}

/** @param {Reduction} reduction */
function line({ pieces, value }) {
  const part = workedPart(pieces);
  const start = pieces.indexOf(part[0]);
  const before = pieces.slice(0, start).map(piece);
  const after = pieces.slice(start + part.length).map(piece);
  return h(
    "li",
    null,
    h("code", null, before, h("mark", null, part.map(piece)), after),
    h("code", { class: "working__value" }, `→ ${inCodeOrder(value)}`),
  );
}

/** @param {ReductionPiece} piece */
function piece({ text, role }) {
  if (role !== "skipped") return inCodeOrder(text);
  const why = h("small", { class: "working__skipped" }, ` (${say("cards.inspector.skipped")})`);
  return [h("s", null, inCodeOrder(text)), why];
}
