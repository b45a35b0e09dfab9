/** What solves the card that is being written, how often, and the points that this suggests. */

import { h, parseMarkup, symbol } from "../lib/dom.js";
import { language, say } from "../lib/i18n.js";
import { takesOne } from "./card-form.js";
import { button, diagnosticList } from "./widgets.js";

/** @import { ActionCardDraft, CardStudy, DeckDiagnosticJson } from "../lib/schema.js" */

const percent = new Intl.NumberFormat(language, { style: "percent", maximumSignificantDigits: 3 });

/**
 * @param {CardStudy | null} study
 * @param {ActionCardDraft} card
 * @param {DeckDiagnosticJson[]} warnings
 * @param {(points: number) => void} setPoints
 */
export function cardAnalysis(study, card, warnings, setPoints) {
  if (!study) return h("p", { class: "decks__note" }, say("decks.mend_first"));
  const face = study.svg
    ? h("div", { class: "analysis__face", "aria-hidden": true }, parseMarkup(study.svg))
    : null;
  const single = takesOne(card.kind);
  return [
    h("div", { class: "analysis__top" }, face, odds(study, card, setPoints)),
    diagnosticList({ faults: [], warnings }, (warning) => warning.reason),
    runs(say(single ? "decks.solving_one" : "decks.solving"), study.solving),
    !single && runs(say("decks.failing"), study.failing),
  ];
}

/**
 * @param {CardStudy} study
 * @param {ActionCardDraft} card
 * @param {(points: number) => void} setPoints
 */
function odds({ chance, exact, suggested_points: count }, card, setPoints) {
  if (typeof chance !== "number" || !count) return h("p", null, say("decks.unmeasured"));
  const share = percent.format(exact ? chance : Math.round(chance * 100) / 100);
  return h(
    "div",
    null,
    h("strong", { class: "analysis__chance" }, exact ? share : say("decks.about", { share })),
    h("p", null, say("decks.of_hands")),
    count === card.points
      ? h("p", { class: "analysis__fair" }, say("decks.fair", { count }))
      : button("check", say("decks.suggest", { count }), () => setPoints(count)),
  );
}

/**
 * @param {string} heading
 * @param {string[][]} found
 */
function runs(heading, found) {
  const picture = (/** @type {string} */ card) =>
    symbol(`card-${card}`, { "aria-label": say(`card.${card}`) });
  const items = found.map((run) => h("li", null, run.map(picture)));
  return items.length > 0 && [h("h2", null, heading), h("ul", { class: "analysis__runs" }, items)];
}
