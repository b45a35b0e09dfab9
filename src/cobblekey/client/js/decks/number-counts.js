/** How many of each Number Card a deck has, and what they are worth. */

import { h, symbol } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { numberOrText } from "./widgets.js";

const CARDS = [..."bgry"].flatMap((colour) => [..."01234567"].map((value) => colour + value));
const SETTINGS = /** @type {const} */ (["copies", "asterisks", "points", "asterisk_points"]);

/**
 * @param {import("../lib/schema.js").CardDeckDraft} deck It is changed in place.
 * @param {() => void} changed
 */
export function numberCounts({ numbers }, changed) {
  /**
   * @param {unknown} value
   * @param {(count: number | string) => void} onInput
   */
  function numberField(value, onInput) {
    const input = h("input", { class: "field", inputmode: "numeric", maxlength: 4, value });
    input.oninput = () => {
      onInput(numberOrText(input.value));
      changed();
    };
    return input;
  }

  const counts = CARDS.map((card) =>
    numberField(numbers.counts[card] ?? numbers.copies, (count) => {
      if (count === numbers.copies) delete numbers.counts[card];
      else numbers.counts[card] = count;
    }),
  );

  const settings = SETTINGS.map((name) => {
    const input = numberField(numbers[name], (count) => {
      numbers[name] = count;
      CARDS.forEach((card, at) => {
        counts[at].value = String(numbers.counts[card] ?? numbers.copies);
      });
    });
    return h("label", { class: "entry" }, say(`decks.numbers.${name}`), input);
  });

  const each = CARDS.map((card, at) =>
    h("label", null, symbol(`card-${card}`, { "aria-label": say(`card.${card}`) }), counts[at]),
  );
  return h(
    "section",
    { class: "panel decks__part" },
    h("h2", null, say("decks.numbers.heading")),
    h("div", { class: "number-settings" }, settings),
    h(
      "details",
      { open: Object.keys(numbers.counts).length > 0 },
      h("summary", null, say("decks.numbers.each")),
      h("div", { class: "number-counts" }, each),
    ),
  );
}
