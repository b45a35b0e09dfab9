/** The code of the Action Cards in the hand and on the table, in room that the inspector leaves. */

import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { memo, patch } from "../../lib/patch.js";
import { band, listing } from "../cards/code.js";

/** @import { Deck } from "../cards/deck.js" */
/** @import { CobbleContext } from "./types.js" */

/**
 * @param {CobbleContext} context
 * @param {Deck} deck
 */
export function createCodeList(context, deck) {
  const element = h("section", { class: "code-list", tabindex: 0 });
  element.ariaLabel = say("cobble.code_list");
  let shown = "";

  /**
   * @param {string} title
   * @param {string[]} cards
   */
  function group(title, cards) {
    const card = (/** @type {string} */ id) =>
      h(
        "div",
        { class: "panel code-list__card", "data-key": id },
        h("div", { class: "band" }, band(deck, id)),
        listing(deck, id),
      );
    // A card's name changes with the help level.
    const panels = cards.map((id) => memo("div", id, [deck.name(id)], () => card(id)));
    return cards.length > 0 && [h("h2", { class: "eyebrow" }, title), panels];
  }

  return {
    element,

    /**
     * @param {string[]} hand
     * @param {string | undefined} inspected It is left out, since its code is on show already.
     */
    update(hand, inspected) {
      const [held, laid] = [hand, Object.values(context.table.view.table)].map((cards) =>
        [...new Set(cards)].filter((card) => deck.isAction(card) && card !== inspected),
      );
      const key = JSON.stringify([held, laid, context.help]);
      if (key === shown) return;
      shown = key;
      element.hidden = held.length + laid.length === 0;
      patch(element, group(say("cards.hand"), held), group(say("cobble.table"), laid));
    },
  };
}
