/** An invented card as the server has tried it: its face, its warnings, and runs to step through. */

import { takesOne } from "../decks/card-form.js";
import { createCardReader } from "../learn/card-reader.js";
import { request } from "../lib/api.js";
import { fill, h, icon, parseMarkup, symbol } from "../lib/dom.js";
import { say } from "../lib/i18n.js";

/** @import { ActionCardArt, InventedCheck } from "../lib/schema.js" */

const ACTION = "invented";

/** @param {InventedCheck} check */
export function cardPreview({ card, warnings, solving, failing }) {
  if (!card) return h("p", { class: "muted" }, say("invent.mend_first"));
  const trace = h("div", { class: "preview__trace" });

  /** @param {string[]} run */
  const runButton = (run) => {
    const onclick = async () => {
      fill(trace, await tracer(card, run));
      trace.scrollIntoView({ block: "nearest" });
    };
    const label = run.map((one) => say(`card.${one}`)).join(", ");
    return h(
      "button",
      { type: "button", class: "button preview__run", "aria-label": label, onclick },
      run.map((one) => symbol(`card-${one}`)),
    );
  };
  /** @type {(name: string, picture: string, runs: string[][]) => HTMLElement | false} */
  const list = (name, picture, runs) =>
    runs.length > 0 &&
    h(
      "div",
      { class: `preview__runs preview__runs--${name}` },
      h("h3", null, icon(picture), say(`invent.${name}`)),
      runs.map(runButton),
    );
  const warning = (/** @type {string} */ text) =>
    h("p", { class: "preview__warning" }, h("b", null, say("invent.warning")), " ", text);
  return h(
    "div",
    { class: "preview" },
    h(
      "div",
      { class: "preview__top" },
      h("div", { class: "preview__face", "aria-hidden": true }, parseMarkup(card.svg)),
      h(
        "p",
        null,
        h("b", null, say("invent.points", { count: card.points })),
        h("small", null, say(takesOne(card.kind) ? "invent.tap_card" : "invent.tap_run")),
      ),
    ),
    warnings.map(warning),
    list("solving", "check", solving),
    list("failing", "cross", failing),
    trace,
  );
}

/**
 * @param {ActionCardArt} card
 * @param {string[]} cards
 */
async function tracer(card, cards) {
  const body = { kind: card.kind, code: card.code, cards };
  const queries = {
    cards: async () => ({ actions: { [ACTION]: card } }),
    trace: () => request("POST", "/api/invented/trace", { body }),
  };
  const inspector = (await createCardReader(queries, "guided")).inspector();
  inspector.show([{ action: ACTION, cards, judged: true }]);
  await inspector.traced();
  return inspector.element;
}
