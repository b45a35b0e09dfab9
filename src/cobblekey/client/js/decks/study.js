/** What solves the card that is being written, how often, and the points that this suggests. */

import { h, parseMarkup, symbol } from "../lib/dom.js";
import { language, say } from "../lib/i18n.js";
import { takesOne } from "./card-form.js";
import { button, findingList } from "./parts.js";

/** @import { Finding, Study } from "./parts.js" */

const percent = new Intl.NumberFormat(language, { style: "percent", maximumSignificantDigits: 3 });

/**
 * @param {Study | null | undefined} study
 * @param {any} card
 * @param {Finding[]} warnings
 * @param {(points: number) => void} setPoints
 */
export function studyOf(study, card, warnings, setPoints) {
  if (!study) return h("p", { class: "decks__note" }, say("decks.mend_first"));
  const face =
    study.svg && h("div", { class: "study__face", "aria-hidden": true }, parseMarkup(study.svg));
  const single = takesOne(card.kind);
  return [
    h("div", { class: "study__top" }, face, odds(study, card, setPoints)),
    findingList({ faults: [], warnings }, (warning) => warning.reason),
    runs(say(single ? "decks.solving_one" : "decks.solving"), study.solving),
    !single && runs(say("decks.failing"), study.failing),
  ];
}

/**
 * @param {Study} study
 * @param {any} card
 * @param {(points: number) => void} setPoints
 */
function odds({ chance, exact, suggested_points: count }, card, setPoints) {
  if (typeof chance !== "number" || !count) return h("p", null, say("decks.unmeasured"));
  const share = percent.format(exact ? chance : Math.round(chance * 100) / 100);
  return h(
    "div",
    null,
    h("strong", { class: "study__chance" }, exact ? share : say("decks.about", { share })),
    h("p", null, say("decks.of_hands")),
    count === card.points
      ? h("p", { class: "study__fair" }, say("decks.fair", { count }))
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
  return items.length > 0 && [h("h2", null, heading), h("ul", { class: "study__runs" }, items)];
}
