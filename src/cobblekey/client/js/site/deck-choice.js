/** The choice of deck for a new table: the standard one, or one saved in this browser. */

import { ownCards, withOwnCards } from "../invent/own-cards.js";
import { request } from "../lib/api.js";
import { decksFor } from "../lib/decks.js";
import { fill, find, h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";

/** @import { GameJson } from "../lib/schema.js" */

/** @param {() => void} onChange */
export function createDeckChoice(onChange) {
  const menu = /** @type {HTMLSelectElement} */ (find("#deck"));
  const invented = /** @type {HTMLInputElement} */ (find("#invented"));
  const inventedRow = find("#invented-row");
  const query = new URLSearchParams(location.search);
  const shufflesIn = () => invented.checked && !inventedRow.hidden;
  let wanted = query.get("deck") ?? "";
  invented.checked = query.has("invented");
  invented.onchange = onChange;
  menu.onchange = () => {
    wanted = menu.value;
    onChange();
  };

  return {
    /** The choice, for the page's address. */
    get query() {
      return { deck: menu.value || null, invented: shufflesIn() ? 1 : null };
    },

    /** @param {GameJson} game */
    show(game) {
      const saved = decksFor(game).map(({ id, name }) =>
        h("option", { value: id, selected: id === wanted }, name),
      );
      fill(menu, h("option", { value: "" }, say("decks.choice.standard")), saved);
      const count = game.has_card_code ? ownCards().length : 0;
      inventedRow.hidden = count === 0;
      fill(find("#invented-help"), say("invent.shuffle.help", { count }));
    },

    /**
     * The game option that carries the chosen deck. It is read afresh: another tab may edit it.
     * @param {GameJson} game
     */
    async read(game) {
      const deck = decksFor(game).find(({ id }) => id === menu.value);
      if (shufflesIn()) {
        const cards =
          deck?.kind === "cards"
            ? deck.material
            : (await request("GET", "/api/decks/standard")).cards;
        return { [game.material_option]: withOwnCards(cards) };
      }
      return deck ? { [game.material_option]: deck.material } : {};
    },
  };
}
